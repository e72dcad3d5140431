"""Earlier runs: going back to one, and what changed between two."""

from itertools import pairwise

import pandas as pd
import streamlit as st

from pages.components.jobs import watch
from pages.components.run_summary import texts_table
from pages.components.widgets import hint, notice, safely, tell, when
from wtc_core.insights.check import check_accuracy
from wtc_core.insights.compare import NO_LABEL, Comparison, Move, compare_runs
from wtc_core.project.codebook import Codebook
from wtc_core.project.labels import NONE_OF_THESE, Labels
from wtc_core.project.project import Project
from wtc_core.project.runs import Run
from wtc_core.project.samples import overuse_warning, scopes


def run_history(project: Project) -> None:
    runs, pinned, in_use = project.runs.all(), project.runs.pinned(), project.runs.in_use()
    changes = ["first run", *(", ".join(b.recipe.differences(a.recipe)) for a, b in pairwise(runs))]
    listed = [
        {
            "Run": str(run.id) + (" (pinned)" if run.id == pinned else " (in use)" if run == in_use else ""),
            "When": when(run.created),
            "What changed": (change or "all texts") + ", on a sample" * run.is_sample,
            "Classes": len(run.recipe.class_ids),
            "Corrections": len(run.recipe.corrections),
        }
        for run, change in zip(runs, changes, strict=True)
    ]
    left, right = st.columns([3, 2], gap="large")
    left.dataframe(pd.DataFrame(listed[::-1]), hide_index=True)
    with right:
        run = project.runs.get(pick_run("Run", runs, runs[-1]))
        with st.container(horizontal=True):
            is_pinned = run.id == pinned
            st.button(
                "Unpin" if is_pinned else "Pin this run",
                help="It then serves every page, the export and new files, however often you train.",
                on_click=safely(project.runs.pin),
                args=[None if is_pinned else run.id],
                icon=":material/keep:",
                disabled=run.is_sample,
            )
            book = project.classes.read()
            is_same = book.by_id == run.codebook.by_id
            st.button("Go back to its words", on_click=_restore, args=[project, run, book], disabled=is_same)
        words = [(each.name, ", ".join(each.words)) for each in run.codebook.classes]
        st.dataframe(pd.DataFrame(words, columns=["Class", "Words"]), hide_index=True)


def pick_run(label: str, runs: list[Run], default: Run) -> int:
    names = {run.id: f"Run {run.id}, {when(run.created)}" for run in reversed(runs)}
    return st.selectbox(label, names, list(names).index(default.id), names.__getitem__, width=300)


def compare_two_runs(project: Project) -> None:
    runs = [run for run in project.runs.all() if not run.is_sample]
    if len(runs) < 2:
        hint("Change some words and train again. This tab then shows what the change did.")
        return
    top = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with top:
        pair = [project.runs.get(pick_run(*each)) for each in (("From", runs, runs[-2]), ("To", runs, runs[-1]))]
    for run in pair:
        if project.runs.unlabelled(run):
            job = project.work.label_batches_job(run)
            watch(project, job if job and job.state == "failed" else project.work.label_batches(run))
            return
    before, after = (labels for run in pair if (labels := project.labels(run)))
    book = project.classes.read()
    comparison = compare_runs(
        pair[0].codebook.renamed_as(book), before.raw, pair[1].codebook.renamed_as(book), after.raw
    )
    with top:
        st.metric("Texts that moved", f"{len(comparison.moved_rows):,}", width="content")
        warning = _scores(project, before, after)
    if warning:
        notice(warning, "warning")
    left, right = st.columns(2, gap="large")
    with left:
        _class_changes(comparison)
    with right:
        _moves(project, comparison)


def _scores(project: Project, before: Labels, after: Labels) -> str | None:
    """Shows each score that is known, and returns a warning if the check has been leant on too often."""
    if (known := project.known.read()) and (old := known.scores(before)) and (new := known.scores(after)):
        _change("Accuracy on known labels", old.accuracy, new.accuracy)
    scope = next((scope for scope in scopes(project) if scope.check and scope.check.answers), None)
    if scope is None or scope.check is None:
        return None
    accuracies, scored = [], 0
    for labels in (before, after):
        sample = scope.sample(labels)
        if sample and (result := check_accuracy(labels.raw.chosen, sample, labels.run.settings.multi_label)):
            accuracies.append(float(result.accuracy.value))
            scored = project.checks.record_scoring(scope.check, labels.run.id)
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
        if each.texts_before or each.texts_after or each.name != NONE_OF_THESE
    ]
    table = pd.DataFrame(changes)
    st.dataframe(table.loc[:, table.ne("").any()], hide_index=True)


def _moves(project: Project, comparison: Comparison) -> None:
    st.subheader("Which texts moved where", anchor=False)
    if not comparison.moves:
        hint("Every text kept its label.")
        return
    moves = {f"{_title(move)} ({len(move.rows):,})": move.rows for move in comparison.moves}
    texts_table(project, moves[st.selectbox("Move", moves, label_visibility="collapsed")][:500], {})


def _title(move: Move) -> str:
    """With several labels, a text can gain or lose a class and keep its others."""
    if move.source == NO_LABEL:
        return f"Gained {move.target}"
    return f"Lost {move.source}" if move.target == NO_LABEL else f"{move.source} → {move.target}"


@safely
def _restore(project: Project, run: Run, book: Codebook) -> None:
    project.classes.restore(run.codebook, f"go back to the words of run {run.id}", book)
    tell(f"The words are those of run {run.id} again.")
