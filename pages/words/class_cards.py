"""A card for each class: its words, how many texts they find, and what could be better."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.actions import bound, safely, tell
from pages.components.widgets import class_tag, counted, hint, literal, paged
from pages.words.class_ideas import Advice
from wtc_core.project.codebook import Codebook
from wtc_core.project.project import Project
from wtc_core.words.classes import LabelClass
from wtc_core.words.classes_file import split_words
from wtc_core.words.coverage import ClassCoverage, Coverage

_PER_PAGE = 10


def class_cards(
    project: Project, book: Codebook, coverage: Coverage, judged: dict[int, int], toolbar: DeltaGenerator
) -> Callable[[dict[int, Advice]], None]:
    """Draws the cards, and returns a function that fills in the advice. `judged` is that of `texts_judged`."""
    with toolbar:
        st.html(f"<b>{counted(len(book.ids), 'class', 'classes')}</b>")
        wanted = ""
        if len(book.ids) > _PER_PAGE:
            wanted = st.text_input(
                "Find a class", placeholder="Find a class or word", label_visibility="collapsed", live=True
            ).casefold()
    if not book.ids:
        hint("Add a class above, import a classes file, or take a theme found in your texts.")
    if st.session_state.pop("show last class", False) and len(book.ids) > _PER_PAGE and not wanted:
        st.session_state["classes page"] = -(-len(book.ids) // _PER_PAGE)
    found = [
        (class_id, covered)
        for class_id, covered in zip(book.ids, coverage.classes, strict=True)
        if any(wanted in word.casefold() for word in (covered.name, *covered.words))
    ]
    listing, places = st.container(gap="xsmall"), {}
    for class_id, covered in paged(found, _PER_PAGE, "classes"):
        with listing.container(border=True, key=f"class-{class_id}", gap="xsmall"):
            _card(project, book, class_id, covered, coverage.texts, judged.get(class_id, 0))
            places[class_id] = st.container(gap="xsmall")

    def draw_advice(advice: dict[int, Advice]) -> None:
        for class_id, place in places.items():
            with place:
                _advice(project, class_id, advice[class_id])

    return draw_advice


def _card(project: Project, book: Codebook, class_id: int, covered: ClassCoverage, texts: int, judged: int) -> None:
    seen = book.by_id[class_id]
    share = covered.texts / max(texts, 1)
    facts = [f"{counted(covered.texts, 'text')} ({'under 1%' if 0 < share < 0.01 else f'{share:.0%}'})"]
    if covered.shared:
        facts.append(f"{covered.shared:,} also in other classes")
    if covered.right is not None and judged:
        facts.append(f"{covered.right / judged:.0%} match the known label")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'{class_tag(seen.name, class_id)}<span class="hint beside">{" · ".join(facts)}</span>')
        _menu(project, book, class_id)
    st.text_input(
        literal(f"Words of {seen.name}"),
        placeholder="No words yet, so the class is learnt from its name",
        label_visibility="collapsed",
        **_field(project, class_id, seen, "words", ", ".join(seen.words)),
    )
    chips = "".join(
        f'<span class="chip{"" if count else " unused"}">{escape(word)} '
        f"<b>{f'{count:,}' if count else 'never occurs'}</b></span>"
        for word, count in covered.words.items()
    )
    st.html(f'<div class="chips">{chips}</div>')


def _menu(project: Project, book: Codebook, class_id: int) -> None:
    seen = book.by_id[class_id]
    with st.popover("Edit", type="tertiary", size="small", key=f"edit-{class_id}"), st.container(width=340):
        st.text_input("Name", **_field(project, class_id, seen, "name", seen.name))
        st.text_input(
            "Description (optional)",
            placeholder="What belongs here, in a sentence",
            **_field(project, class_id, seen, "description", seen.description),
        )
        st.selectbox(
            "Merge into",
            [other for other in book.ids if other != class_id],
            None,
            lambda other: book.by_id[other].name,
            f"merge {class_id}",
            placeholder="Another class",
            on_change=_merge,
            args=[project, class_id],
        )
        st.button(
            "Delete class",
            f"delete {class_id}",
            icon=":material/delete:",
            on_click=_delete,
            args=[project, class_id, seen],
        )


def _advice(project: Project, class_id: int, advice: Advice) -> None:
    for stray in advice.strays:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            warning = f"{stray.share:.0%} of the texts with “{stray.word}” land in “{stray.lands_in}”."
            st.html(f'<div class="notice warning slim">{escape(warning)}</div>')
            remove, key = safely(project.classes.remove_word), f"stray {class_id} {stray.word}"
            st.button("Remove word", key, on_click=remove, args=[class_id, stray.word], size="small")
    if not advice.suggestions:
        return
    texts = project.batches.rows().texts
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"suggested-{class_id}"):
        st.html('<span class="hint">Suggested</span>', width="content")
        for found in advice.suggestions:
            st.button(
                f"{literal(found.word)} :gray[{found.texts:,}]",
                f"add {class_id} {found.word}",
                help="\n".join(f"- {literal(texts[row][:200])}" for row in found.example_rows),
                on_click=safely(project.classes.add_words),
                args=[class_id, [found.word]],
                icon=":material/add:",
                size="small",
            )


def _field(project: Project, class_id: int, seen: LabelClass, field: str, shown: str) -> dict[str, Any]:
    def save(typed: str) -> None:
        change: dict[str, Any] = {field: split_words(typed) if field == "words" else typed}
        project.classes.change(class_id, replace(seen, **change), seen)

    return bound(f"{field} {class_id}", shown, save)


@safely
def _merge(project: Project, class_id: int) -> None:
    if (target := st.session_state.get(f"merge {class_id}")) is not None:
        project.classes.merge(class_id, target)
        tell("Merged, with its words and corrections. Undo separates them again.")


@safely
def _delete(project: Project, class_id: int, seen: LabelClass) -> None:
    project.classes.delete(class_id, seen)
    tell(f"“{seen.name}” was deleted. Undo brings it back, with its corrections.")
