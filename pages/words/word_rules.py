"""The parts of a class's card that make its words do what is meant: rules, other forms, and doubts."""

from dataclasses import replace
from html import escape

import streamlit as st

from pages.components.actions import bound, safely
from wtc_core.project.question import Question
from wtc_core.words.classes import LabelClass, split_words
from wtc_core.words.coverage import ClassCoverage
from wtc_core.words.doubts import Doubt


def rule_fields(question: Question, class_id: int, seen: LabelClass, covered: ClassCoverage) -> None:
    def save_unless(typed: str) -> None:
        question.classes.change(class_id, replace(seen, unless=split_words(typed)), seen)

    def save_words_only(is_on: bool) -> None:
        question.classes.change(class_id, replace(seen, words_only=is_on), seen)

    st.text_input(
        "Words that rule a text out",
        placeholder="e.g. car park, no problem",
        **bound(f"unless {class_id}", ", ".join(seen.unless), save_unless, tidy=lambda t: ", ".join(split_words(t))),
    )
    st.checkbox(
        "By its words alone",
        help="It gets just the texts that hold its words, whatever they mean. For brands and names.",
        **bound(f"words only {class_id}", seen.words_only, save_words_only),
    )
    if forms := [*covered.forms, *seen.not_forms]:
        key = f"forms {class_id} {list(covered.forms)}"

        def save_forms() -> None:
            removed = tuple(form for form in forms if form not in st.session_state[key])
            question.classes.change(class_id, replace(seen, not_forms=removed), seen)

        st.multiselect(
            "Other forms and misspellings that count",
            forms,
            list(covered.forms),
            key=key,
            placeholder="None",
            on_change=safely(save_forms),
        )


def rule_chips(seen: LabelClass, covered: ClassCoverage) -> str:
    """HTML."""
    title = "Another form or a misspelling of one of the words. Remove it under Edit."
    chips = [
        f'<span class="chip form" title="{title}">{escape(f)} <b>{n:,}</b></span>' for f, n in covered.forms.items()
    ]
    if seen.unless:
        words = escape(", ".join(seen.unless))
        chips.append(f'<span class="chip rule">unless {words} <b>−{covered.ruled_out:,}</b></span>')
    if seen.words_only:
        chips.append('<span class="chip rule">by its words alone</span>')
    return "".join(chips)


def doubt_notices(question: Question, class_id: int, seen: LabelClass, doubts: list[Doubt]) -> None:
    for doubt in doubts:
        words = tuple(doubt.meant or "" if word == doubt.word else word for word in seen.words)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(f'<div class="notice warning slim">{escape(doubt.message)}</div>')
            st.button(
                "Use that" if doubt.meant else "Remove word",
                f"doubt {class_id} {doubt.word}",
                on_click=safely(question.classes.change),
                args=[class_id, replace(seen, words=words), seen],
                size="small",
            )
