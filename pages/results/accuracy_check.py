"""The Results page's accuracy check."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from pages.components.actions import safely, show_messages
from pages.components.answer_card import blind_card, keys_hint
from pages.components.corrections import answer_names
from pages.components.widgets import counted, hint, notice, when
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.checks import SKIP, Check
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope, overuse_warning, sample_of
from wtc_core.stats.check import FEWEST_FOR_A_CLASS, CheckResult, check_accuracy, margin
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.sentiment_check import SentimentResult, check_sentiment

_SIZES = (30, 50, 100, 150, 200, 300, 400, 600, 1000)
_SECONDS_PER_ANSWER = 8
_WIDTHS = {"No.": st.column_config.Column(width=40), "Text": st.column_config.Column(width=700)}


def accuracy_check(project: Question, labels: Labels, scope: Scope) -> None:
    unasked = labels.raw.reasons > 0  # the run gives these no label to check
    check = scope.check
    texts = int((project.rows().has_text & ~unasked & scope.inside).sum())
    if check is None:
        with st.container(border=True, width=760):
            st.subheader("How accurate are the labels?", anchor=False)
            hint(
                "Only you can tell. Label a random sample without seeing the model's answers, and you get an "
                "accuracy and class shares that you can defend. These answers never train the model, so they "
                "score every later run too."
            )
            size = _choose_size(texts, 0)
            st.button(
                "Start the check",
                on_click=safely(project.checks.draw),
                args=[size, scope.file_ids, None, unasked],
                type="primary",
            )
        return
    if outdated := sum(not unasked[row] for row in check.outdated):
        notice(
            f"The classes have changed since you answered, so {counted(outdated, 'text is', 'texts are')} asked again. "
            "Your earlier answers are kept, and count again if you undo that change.",
            "warning",
        )
    waiting, turn = _waiting(check, unasked), st.session_state.get(f"turn-{check.id}", _Turn())
    if turn.start is not None or (waiting and not turn.shows_result):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            hint(f"The model's answer is hidden. Skip only what you cannot judge. {keys_hint(project)}")
            label = "See the result" + " so far" * bool(waiting)
            st.button(label, "to-result", on_click=_turn, args=[check, _Turn(shows_result=True)])
        _blind_card(project, check.id, unasked, turn.start)
        return
    if waiting:
        st.button(f"Carry on: {len(waiting):,} to go", on_click=_turn, args=[check, _Turn()], type="primary")
    sample = scope.sample(labels)
    if sample and (result := check_accuracy(labels.raw.chosen, sample, labels.several)):
        _result(labels, result, project.checks.record_scoring(check, labels.run.id))
        if labels.raw.has_sentiment:
            _sentiment_result(check_sentiment(labels.raw, sample))
    else:
        notice("There are no answers to score yet.")
    _answers(project, check, unasked)
    _more(project, scope, check, texts, unasked)
    _past_checks(project, labels, scope, unasked)


@dataclass(frozen=True)
class _Turn:
    """Where the user has turned within a check. Left alone, it shows the card until no text is waiting."""

    shows_result: bool = False
    start: int | None = None  # the row whose answer is to be changed


def _turn(check: Check, turn: _Turn) -> None:
    st.session_state[f"turn-{check.id}"] = turn


@st.fragment
def _blind_card(project: Question, check_id: int, unasked: np.ndarray, start: int | None) -> None:
    check = next((each for each in project.checks.all() if each.id == check_id), None)
    if check is None or not ((waiting := _waiting(check, unasked)) or start is not None):
        st.rerun()
    show_messages()
    blind_card(
        project, project.checks.answers(check.id), check.asked(unasked), set(waiting), f"check-{check.id}", start
    )


def _answers(project: Question, check: Check, unasked: np.ndarray) -> None:
    """Only the person's own, so that a change is as blind as the first answer was."""
    rows, table = _answer_table(project, check, unasked)
    key = f"answers-{check.id}"

    def change() -> None:
        if (state := st.session_state.get(key)) and state.selection.cells:
            _turn(check, _Turn(start=rows[state.selection.cells[0][0]]))

    if rows:
        with st.expander("See or change your answers"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Go through them", on_click=_turn, args=[check, _Turn(start=rows[0])])
                hint("Or click one to change it.")
            st.dataframe(
                table,
                hide_index=True,
                column_config=_WIDTHS,
                key=key,
                on_select=change,
                selection_mode="single-cell",
            )


def _past_checks(project: Question, labels: Labels, scope: Scope, unasked: np.ndarray) -> None:
    past = [each for each in project.checks.all() if each.file_ids == scope.file_ids][:-1]
    if not past:
        return
    with st.expander(f"Past checks ({len(past)})"):
        titles = {f"Check {number}, drawn {when(each.drawn)}": each for number, each in enumerate(past, 1)}
        check = titles[st.selectbox("Past check", reversed(titles), width=380, label_visibility="collapsed")]
        result = check_accuracy(labels.raw.chosen, sample_of(labels, [check], scope.files), labels.several)
        if result:
            both = f"a precision of {result.overall_precision or '–'} and a recall of {result.overall_recall or '–'}"
            score = both if labels.several else result.accuracy
            hint(f"Run {labels.run.id} scores {score} on its {counted(result.answered, 'answer')}.")
        hint("Shares and the report use only the latest check.")
        st.dataframe(_answer_table(project, check, unasked)[1], hide_index=True, column_config=_WIDTHS)


def _answer_table(project: Question, check: Check, unasked: np.ndarray) -> tuple[list[int], pd.DataFrame]:
    """The rows that were answered or skipped, and a line for each."""
    texts, names = project.rows().texts, answer_names(project)
    given = dict.fromkeys(check.skipped, SKIP) | check.answers | check.outdated
    lines = {}
    for number, row in enumerate(check.asked(unasked), 1):
        if row in given:
            tones = {i: f" ({each.label})" for i, each in check.sentiments.get(row, {}).items()}
            named = ", ".join(names.get(i, "(a deleted class)") + tones.get(i, "") for i in given[row]) or "(skipped)"
            lines[row] = number, texts[row][:2000], named + " (before the classes changed)" * (row in check.outdated)
    return list(lines), pd.DataFrame(lines.values(), columns=["No.", "Text", "Your answer"])


def _waiting(check: Check, unasked: np.ndarray) -> list[int]:
    return [row for row in check.waiting if not unasked[row]]


def _choose_size(texts: int, drawn: int) -> int:
    sizes = sorted({min(size, texts) for size in _SIZES if size > drawn} or {texts})
    size = min(sizes, key=lambda size: abs(size - max(100, 2 * drawn)))
    if len(sizes) > 1:
        size = st.select_slider("Texts to label" + " in all" * bool(drawn), sizes, size, key=f"size-{drawn}")
    minutes = max(1, round((size - drawn) * _SECONDS_PER_ANSWER / 60))
    notice(
        f"{size:,} answers give the accuracy to about ±{100 * margin(size):.0f} points "
        f"(±{100 * margin(size, 0.5):.0f} at worst), for some {minutes} min of work."
    )
    return size


def _result(labels: Labels, result: CheckResult, runs_scored: int) -> None:
    summary, classes = st.columns([2, 3], gap="medium")
    with summary:
        with st.container(border=True, gap="xsmall"):
            if labels.several:
                _headline(f"Labels of run {labels.run.id} that are right (precision)", result.overall_precision)
                _headline("Your labels that it found (recall)", result.overall_recall)
            else:
                _headline(f"Accuracy of run {labels.run.id}", result.accuracy)
            hint(f"From {result.answered:,} blind answers; {result.skipped:,} skipped.")
            if labels.several:
                hint(f"A text is wholly right only if all its labels are: {result.accuracy} of them were.")
        if result.skipped > result.answered / 10:
            notice("Many texts were skipped. The figures hold only for texts that you could judge.", "warning")
        if warning := overuse_warning(runs_scored):
            notice(warning, "warning")
    with classes:
        scored = [
            (name, str(precision or "too few"), str(recall or "too few"))
            for name, precision, recall in zip(labels.names, result.precision, result.recall, strict=True)
            if precision or recall
        ]
        if scored:
            columns = ["Class", "Right when given (precision)", "Found (recall)"]
            st.dataframe(pd.DataFrame(scored, columns=columns), hide_index=True)
        if len(scored) < len(labels.names):
            hint(f"A class gets scores of its own once the sample has {FEWEST_FOR_A_CLASS} of its texts.")


def _sentiment_result(result: SentimentResult | None) -> None:
    if result is None:
        hint("To score sentiment too, give it in your answers: go through them below.")
        return
    summary, table = st.columns([2, 3], gap="medium")
    with summary, st.container(border=True, gap="xsmall"):
        _headline("Sentiments that are right", result.accuracy)
        hint(f"Of the {counted(int(result.counts.sum()), 'label')} that both you and the model gave.")
    names = [each.label for each in Sentiment]
    counts = pd.DataFrame(result.counts, columns=[f"The model: {name}" for name in names])
    counts.insert(0, "Your answer", list(map(str.capitalize, names)))
    table.dataframe(counts, hide_index=True)


def _headline(title: str, share: Estimate | None) -> None:
    st.metric(title, f"{share.value:.0%}" if share else "–")
    if share:
        st.markdown(f"95% interval: **{share.low:.0%} to {share.high:.0%}**")


def _more(project: Question, scope: Scope, check: Check, texts: int, unasked: np.ndarray) -> None:
    drawn = len(check.asked(unasked))
    with st.expander("Narrow the interval, or start afresh"):
        if drawn < texts:
            size = _choose_size(texts, drawn)
            st.button("Add to the sample", on_click=safely(project.checks.enlarge), args=[check, size, None, unasked])
        hint("After choosing among runs, answer a fresh sample of the same size. This one is kept as a past check.")
        st.button(
            "Draw a fresh sample", on_click=safely(project.checks.draw), args=[drawn, scope.file_ids, None, unasked]
        )
