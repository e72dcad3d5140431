"""A card for each class: its words, how many texts they find, and what could be better."""

from collections.abc import Callable, Collection
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.actions import bound, safely, tell
from pages.components.classes import NO_THEME, Palette, by_theme, listed
from pages.components.widgets import counted, hint, literal, paged
from pages.words.drafts import split_button
from pages.words.themes import theme_heading
from pages.words.word_advice import Advice
from pages.words.word_rules import doubt_notices, rule_chips, rule_fields
from wtc_core.discover.suggestions import StrayWord
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question
from wtc_core.words.classes import LabelClass
from wtc_core.words.classes_file import split_words
from wtc_core.words.coverage import ClassCoverage, Coverage

_MOST_CARDS = 10  # more classes than this are listed a line each
_PER_PAGE = 60
_COUNT_WIDTH = 58
_OPEN = "open class"


def class_cards(
    question: Question, book: Codebook, coverage: Coverage, judged: dict[int, int], toolbar: DeltaGenerator
) -> Callable[[dict[int, Advice]], None]:
    """Draws the cards, and returns a function that fills in the advice. `judged` is that of `texts_judged`."""
    covered, palette = dict(zip(book.ids, coverage.classes, strict=True)), Palette(book)
    with toolbar:
        st.html(f"<b>{counted(len(book.ids), 'class', 'classes')}</b>")
    if not book.ids:
        hint("Add a class above, import a classes file, or have some drafted from your texts.")
    found = _found(book) if len(book.ids) > _MOST_CARDS else book.ids
    if (added := st.session_state.pop("added class", None)) in found:
        _open(added)
        st.session_state["classes page"] = found.index(added) // _PER_PAGE + 1
    listing, cards, lines = st.container(gap="xsmall" if len(found) <= _MOST_CARDS else "xxsmall"), {}, {}
    for theme, members in by_theme(book, paged(found, _PER_PAGE, "classes")).items():
        if any(each.parent for each in book.classes):
            with listing:
                theme_heading(question, book, theme)
        for class_id in members:
            seen, is_line = book.by_id[class_id], len(found) > _MOST_CARDS
            tag = palette.tag(seen.name, class_id)
            if is_line and class_id != st.session_state.get(_OPEN):
                with listing.container(key=f"line-{class_id}"):
                    lines[class_id] = _line(question, class_id, seen, tag, covered[class_id])
                continue
            with listing.container(border=True, key=f"class-{class_id}", gap="xsmall"):
                with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
                    facts = _facts(covered[class_id], coverage.texts, judged.get(class_id, 0))
                    st.html(f'{tag}<span class="hint beside">{facts}</span>')
                    _menu(question, book, class_id, covered[class_id])
                    if is_line:
                        _toggle(class_id, seen, is_open=True)
                _words(question, class_id, seen)
                _chips(seen, covered[class_id])
                doubt_notices(question, class_id, seen, covered[class_id].doubts)
                cards[class_id] = st.container(gap="xsmall")

    def draw_advice(advice: dict[int, Advice]) -> None:
        for class_id, place in cards.items():
            with place:
                _advice(question, class_id, advice[class_id])
        for class_id, place in lines.items():
            if advice[class_id].strays:
                place.html(_count(covered[class_id], advice[class_id].strays), width=_COUNT_WIDTH)

    return draw_advice


def _found(book: Codebook) -> list[int]:
    """The classes that the filters leave, in order of theme."""
    themes = by_theme(book)
    with st.container(horizontal=True, gap="xsmall"):
        typed = st.text_input(
            "Find a class",
            placeholder="Find a class or word",
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
            key="find class",
        )
        theme = None
        if any(themes):
            theme = st.selectbox(
                "Theme shown",
                themes,
                None,
                lambda each: each or NO_THEME,
                "theme shown",
                placeholder="All themes",
                label_visibility="collapsed",
            )
    ids = [class_id for each, members in themes.items() if theme in (None, each) for class_id in members]
    terms = {class_id: (each.name, each.parent, *each.words) for class_id, each in book.by_id.items()}
    found = [class_id for class_id in ids if any(typed.casefold() in term.casefold() for term in terms[class_id])]
    if not found:
        hint("No class has such a name or word.")
    elif len(found) > _MOST_CARDS:
        hint(
            "Each number counts the texts with the class's words. Open a class for suggestions, or to see what ⚠︎ means."
        )
    return found


def _line(question: Question, class_id: int, seen: LabelClass, tag: str, covered: ClassCoverage) -> DeltaGenerator:
    """Returns the place of its count, which the advice may flag."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.html(tag, width=230)
        _words(question, class_id, seen)
        count = st.empty()
        count.html(_count(covered, []), width=_COUNT_WIDTH)
        _toggle(class_id, seen, is_open=False)
    return count


def _count(covered: ClassCoverage, strays: list[StrayWord]) -> str:
    unused = {word: f"“{word}” never occurs." for word, texts in covered.words.items() if not texts}
    doubts = list((unused | {doubt.word: doubt.message for doubt in covered.doubts}).values())
    doubts += [f"Texts with “{stray.word}” land in “{stray.lands_in}”." for stray in strays]
    title = escape(" ".join([f"Its words find {counted(covered.texts, 'text')}.", *doubts]))
    return f'<span class="chip{" unused" * bool(doubts)}" title="{title}">{"⚠︎ " * bool(doubts)}{covered.texts:,}</span>'


def _toggle(class_id: int, seen: LabelClass, is_open: bool) -> None:
    st.button(
        literal(f"{'Close' if is_open else 'Open'} {seen.name}"),
        f"toggle-{class_id}",
        icon=":material/expand_less:" if is_open else ":material/expand_more:",
        type="tertiary",
        size="small",
        on_click=_open,
        args=[None if is_open else class_id],
    )


def _open(class_id: int | None) -> None:
    st.session_state[_OPEN] = class_id
    if class_id is not None:
        st.session_state["examples of"] = class_id


def _facts(covered: ClassCoverage, texts: int, judged: int) -> str:
    share = covered.texts / max(texts, 1)
    facts = [f"{counted(covered.texts, 'text')} ({'under 1%' if 0 < share < 0.01 else f'{share:.0%}'})"]
    if covered.shared:
        facts.append(f"{covered.shared:,} also in other classes")
    if covered.right is not None and judged:
        facts.append(f"{covered.right / judged:.0%} match the known label")
    return " · ".join(facts)


def _words(question: Question, class_id: int, seen: LabelClass) -> None:
    def save(typed: str) -> None:
        question.classes.change(class_id, replace(seen, words=split_words(typed)), seen)

    st.text_input(
        literal(f"Words of {seen.name}"),
        placeholder="No words yet, so the class is learnt from its name",
        label_visibility="collapsed",
        **bound(f"words {class_id}", ", ".join(seen.words), save, tidy=lambda typed: ", ".join(split_words(typed))),
    )


def _chips(seen: LabelClass, covered: ClassCoverage) -> None:
    chips = "".join(
        f'<span class="chip{"" if count else " unused"}">{escape(word)} '
        f"<b>{f'{count:,}' if count else 'never occurs'}</b></span>"
        for word, count in covered.words.items()
    )
    st.html(f'<div class="chips">{chips}{rule_chips(seen, covered)}</div>')


def _menu(question: Question, book: Codebook, class_id: int, covered: ClassCoverage) -> None:
    seen = book.by_id[class_id]
    others = listed(book, {other: each.name for other, each in book.by_id.items() if other != class_id})
    with st.popover("Edit", type="tertiary", size="small", key=f"edit-{class_id}"), st.container(width=340):
        st.text_input("Name", **_field(question, class_id, seen, "name"))
        st.text_input(
            "Description (optional)",
            placeholder="What belongs here, in a sentence",
            **_field(question, class_id, seen, "description"),
        )
        st.selectbox(
            "Theme (choose one, or type a new one)",
            format_func=lambda theme: theme or NO_THEME,
            accept_new_options=True,
            **_field(question, class_id, seen, "parent", dict.fromkeys([*by_theme(book), ""])),
        )
        rule_fields(question, class_id, seen, covered)
        st.selectbox(
            "Merge into",
            others,
            None,
            others.__getitem__,
            f"merge {class_id}",
            placeholder="Another class",
            on_change=_merge,
            args=[question, class_id],
        )
        split_button(question, seen, f"split {class_id}")
        st.button(
            "Delete class",
            f"delete {class_id}",
            icon=":material/delete:",
            on_click=_delete,
            args=[question, class_id, seen],
        )


def _advice(question: Question, class_id: int, advice: Advice) -> None:
    for stray in advice.strays:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            warning = f"{stray.share:.0%} of the texts with “{stray.word}” land in “{stray.lands_in}”."
            st.html(f'<div class="notice warning slim">{escape(warning)}</div>')
            remove, key = safely(question.classes.remove_word), f"stray {class_id} {stray.word}"
            st.button("Remove word", key, on_click=remove, args=[class_id, stray.word], size="small")
    if not advice.suggestions:
        return
    texts = question.rows().texts
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"suggested-{class_id}"):
        st.html('<span class="hint">Suggested</span>', width="content")
        for found in advice.suggestions:
            st.button(
                f"{literal(found.word)} :gray[{found.texts:,}]",
                f"add {class_id} {found.word}",
                help="\n".join(f"- {literal(texts[row][:200])}" for row in found.example_rows),
                on_click=safely(question.classes.add_words),
                args=[class_id, [found.word]],
                icon=":material/add:",
                size="small",
            )


def _field(
    question: Question, class_id: int, seen: LabelClass, field: str, options: Collection[str] | None = None
) -> dict[str, Any]:
    def save(typed: Any) -> None:
        question.classes.change(class_id, replace(seen, **{field: typed}), seen)

    return bound(f"{field} {class_id}", getattr(seen, field), save, options)


@safely
def _merge(question: Question, class_id: int) -> None:
    if (target := st.session_state.get(f"merge {class_id}")) is not None:
        question.classes.merge(class_id, target)
        tell("Merged, with its words and corrections. Undo separates them again.")


@safely
def _delete(question: Question, class_id: int, seen: LabelClass) -> None:
    question.classes.delete(class_id, seen)
    tell(f"“{seen.name}” was deleted. Undo brings it back, with its corrections.")
