"""Correcting the labels of some texts."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.classes import Palette, listed
from pages.components.widgets import counted
from wtc_core.labels.sentiment import Sentiment, Sentiments
from wtc_core.project.codebook import OTHER
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.classes import NO_CLASS


def answer_names(question: Question) -> dict[int, str]:
    """What a person can answer, by id: today's classes, and then that none of them fits."""
    book = question.classes.read()
    return book.label_names | {OTHER: book.other or NO_CLASS.capitalize()}


def new_corrections(question: Question, labels: Labels) -> int:
    """How many the next run would learn from that this one has not."""
    then, now = labels.run.recipe, question.recipe()
    return sum(
        then.corrections.get(row) != ids or (row in now.sentiments and then.sentiments.get(row) != now.sentiments[row])
        for row, ids in now.corrections.items()
    )


def correct_control(question: Question, labels: Labels, rows: Sequence[int], key: str) -> None:
    """A choice of class and a button, which give all these rows that label at once."""
    names, seen = listed(question.classes.read(), answer_names(question)), question.corrections.serial()
    options: dict[str, Any] = {
        "format_func": names.get,
        "label_visibility": "collapsed",
        "key": f"{key}-class",
    }
    # One text starts from its own labels, since most corrections add or drop just one, or change a sentiment.
    own = [i for k, i in enumerate(labels.class_ids) if len(rows) == 1 and labels.final.chosen[rows[0], k]]
    line, below = st.container(horizontal=True, wrap=False), st.container(gap="xxsmall")
    with line:
        if labels.book.several:
            options |= {"key": f"{key}-classes-{own and (rows, own)}", "placeholder": "The right classes"}
            chosen = st.multiselect("The right classes", names, [i for i in own if i in names], **options)
        else:
            start = next((list(names).index(i) for i in own if i in names and labels.final.has_sentiment), None)
            options |= {} if start is None else {"key": f"{key}-class-{rows}-{own}"}
            one = st.selectbox("The right class", names, start, placeholder="The right class", **options)
            chosen = [] if one is None else [one]
        chosen = [class_id for class_id in chosen if class_id != OTHER] or chosen
        with below:
            sentiments = _sentiment_choices(labels, rows, chosen, f"{key}-{seen}")
        save = safely(_correct)
        label = f"Correct {len(rows):,} texts" if len(rows) > 1 else "Correct it"
        st.button(
            label,
            f"{key}-save",
            on_click=save,
            args=[question, rows, chosen, seen, sentiments],
            type="primary",
            disabled=not (chosen and rows),
        )
    corrected = [row for row in rows if row in labels.corrections]
    last, undone = question.corrections.last_change(), question.corrections.undone_change()
    with st.container(horizontal=True):
        if corrected:
            label = f"Remove {counted(len(corrected), 'correction')}"
            st.button(label, f"{key}-remove", on_click=save, args=[question, corrected, None, seen], type="tertiary")
        if last:
            st.button("Undo last change", f"{key}-undo", on_click=_undo, args=[question, last], type="tertiary")
        if undone:
            st.button("Redo", f"{key}-redo", on_click=_redo, args=[question, undone], type="tertiary")


def _sentiment_choices(labels: Labels, rows: Sequence[int], chosen: Sequence[int], key: str) -> Sentiments:
    """A choice for each class. Many texts start from none, which leaves each text the sentiment that it has."""
    given, palette = {}, Palette(labels.book)
    for class_id in chosen if rows and labels.final.has_sentiment else ():
        if class_id not in labels.class_ids:
            continue
        column = labels.class_ids.index(class_id)
        now = labels.final.sentiment[rows[0], column] if len(rows) == 1 else 0
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.html(palette.tag(labels.names[column], class_id))
            picked = st.segmented_control(
                f"Sentiment of class {column + 1}",
                list(Sentiment),
                default=Sentiment(now) if now else None,
                required=bool(now),
                format_func=lambda each: each.label.capitalize(),
                label_visibility="collapsed",
                key=f"{key}-sentiment-{class_id}-{now and (rows[0], labels.run.id)}",
            )
        if picked:
            given[class_id] = picked
    return given


def _correct(
    question: Question,
    rows: Sequence[int],
    class_ids: list[int] | None,
    seen: int,
    sentiments: Sentiments | None = None,
) -> None:
    question.corrections.give(rows, class_ids, seen, sentiments)
    what = counted(len(rows), "correction")
    tell(f"Saved {what}. Train again for the model to learn." if class_ids else f"Removed {what}.")


@safely
def _undo(question: Question, change: int) -> None:
    question.corrections.undo(change)
    tell("The last change of corrections is undone.")


@safely
def _redo(question: Question, change: int) -> None:
    question.corrections.redo(change)
    tell("The change of corrections is back.")
