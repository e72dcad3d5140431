"""What changed between two runs."""

import pandas as pd
import streamlit as st

from pages.components.jobs import watch
from pages.components.run_history import pick_run
from pages.components.run_summary import accuracy_title, texts_table
from pages.components.widgets import hint, notice
from wtc_core.jobs.work import work
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import overuse_warning, scopes
from wtc_core.stats.check import check_accuracy
from wtc_core.stats.compare import NO_LABEL, Comparison, Move, compare_runs


def compare_two_runs(question: Question) -> None:
    runs = [run for run in question.runs.all() if not run.is_sample]
    if len(runs) < 2:
        hint("Change some words and train again. This tab then shows what the change did.")
        return
    top = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with top:
        pair = [question.runs.get(pick_run(*each)) for each in (("From", runs, runs[-2]), ("To", runs, runs[-1]))]
    for run in pair:
        if question.runs.unlabelled(run):
            job = work(question).label_added_files_job(run)
            watch(question, job if job and job.state == "failed" else work(question).label_added_files(run))
            return
    before, after = (labels for run in pair if (labels := question.labels(run, as_trained=True)))
    book = question.classes.read()
    comparison = compare_runs(
        pair[0].codebook.renamed_as(book), before.raw, pair[1].codebook.renamed_as(book), after.raw
    )
    with top:
        st.metric("Texts that moved", f"{len(comparison.moved_rows):,}", width="content")
        warning = _scores(question, before, after)
    if warning:
        notice(warning, "warning")
    left, right = st.columns(2, gap="large")
    with left:
        _class_changes(comparison)
    with right:
        _moves(question, comparison)


def _scores(question: Question, before: Labels, after: Labels) -> str | None:
    """Shows each score that is known, and returns a warning if the check has been leant on too often."""
    if (known := question.known.read()) and (old := before.scores(known)) and (new := after.scores(known)):
        _change(f"{accuracy_title(after)}, by the known labels", old.accuracy, new.accuracy)
    scope = next((scope for scope in scopes(question) if scope.check and scope.check.answers), None)
    if scope is None or scope.check is None:
        return None
    accuracies, scored = [], 0
    for labels in (before, after):
        sample = scope.sample(labels)
        if sample and (result := check_accuracy(labels.raw.chosen, sample, labels.several)):
            accuracies.append(float(result.accuracy.value))
            scored = question.checks.record_scoring(scope.check, labels.run.id)
    if len(accuracies) == 2:
        _change(f"On your {len(scope.check.answers):,} checked texts", *accuracies)
    return overuse_warning(scored)


def _change(label: str, old: float, new: float) -> None:
    st.metric(label, f"{old:.1%} → {new:.1%}", width="content")


def _class_changes(comparison: Comparison) -> None:
    st.subheader("Classes", anchor=False)
    changes = [
        {
            "Class": each.name,
            "Before": each.texts_before,
            "After": each.texts_after,
            "Words added": ", ".join(each.added_words),
            "Words removed": ", ".join(each.removed_words),
        }
        for each in sorted(comparison.classes, key=lambda each: not (each.added_words or each.removed_words))
    ]
    table = pd.DataFrame(changes)
    st.dataframe(table.loc[:, table.ne("").any()], hide_index=True)


def _moves(question: Question, comparison: Comparison) -> None:
    st.subheader("Which texts moved where", anchor=False)
    if not comparison.moves:
        hint("Every text kept its label.")
        return
    moves = {f"{_title(move)} ({len(move.rows):,})": move.rows for move in comparison.moves}
    texts_table(question, moves[st.selectbox("Move", moves, label_visibility="collapsed")][:500], {})


def _title(move: Move) -> str:
    """With several labels, a text can gain or lose a class and keep its others."""
    if move.source == NO_LABEL:
        return f"Gained {move.target}"
    return f"Lost {move.source}" if move.target == NO_LABEL else f"{move.source} → {move.target}"
