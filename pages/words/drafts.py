"""Classes drafted from the texts: asking for a draft, reading it, and taking all or some of it."""

from dataclasses import replace
from html import escape
from itertools import groupby

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.classes import listed
from pages.components.jobs import watch
from pages.components.widgets import counted, hint, literal, notice, quote
from pages.words.draft_names import is_being_named, naming_button
from wtc_core.discover.drafts.drafted import DraftedClass, after_split, usual_most
from wtc_core.jobs.work import work
from wtc_core.project.codebook import Codebook
from wtc_core.project.drafts import DraftRequest
from wtc_core.project.question import Question
from wtc_core.words.classes import LabelClass

_LEVELS = (10, 20, 40, 60)
_LEVELS_OF_PARTS = (4, 8, 16)
_COLUMNS = 3


def draft_offer(question: Question, book: Codebook) -> None:
    if not book.ids:
        hint("Have up to 40 classes drafted from what your texts say. Read them, and take those that you want.")
        st.button("Draft classes", type="primary", icon=":material/auto_awesome:", on_click=_ask, args=[question])
        return
    hint("Draft more classes from the passages that none of yours claims.")
    st.button("What is left?", icon=":material/auto_awesome:", on_click=_ask, args=[question])
    hint("Or draft narrower classes from the passages of a broad one.")
    names = listed(book, {class_id: each.name for class_id, each in book.by_id.items()})
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        class_id = st.selectbox("Class to split", names, format_func=names.__getitem__, label_visibility="collapsed")
        split_button(question, book.by_id[class_id], "split chosen")


def split_button(question: Question, label_class: LabelClass, key: str) -> None:
    st.button("Split this class", key, icon=":material/call_split:", on_click=_ask, args=[question, label_class])


def open_draft(question: Question) -> DraftRequest | None:
    return st.session_state.get(_state(question))


def draft_view(question: Question, book: Codebook, request: DraftRequest, language: str) -> None:
    drafted = request.result(question.derived)
    title = f"Parts of “{request.split.name}”" if request.split else "What is left" if request.known else "A draft"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.subheader(literal(title), anchor=False)
        _levels(question, request)
        if drafted:
            naming_button(question, request, drafted)
        st.button("Close", on_click=_close, args=[question], icon=":material/close:", type="tertiary", size="small")
    if drafted is None:
        _wait(question, request)
        return
    if is_being_named(question, request):
        return
    drafted = [each for each in drafted if book.find(each.name) is None]
    if not drafted:
        notice("No further subject comes up often enough to draft a class.")
        return
    keys = {f"take {request.path(question.derived).stem} {each.name}": each for each in drafted}
    _taking(question, book, request, keys)
    themes = [(theme, dict(own)) for theme, own in groupby(keys.items(), lambda pair: pair[1].parent)]
    if len(themes) == 1:  # spread over the columns
        pairs, size = list(keys.items()), -(-len(keys) // _COLUMNS)
        themes = [("", dict(pairs[start : start + size])) for start in range(0, len(pairs), size)]
    columns, filled = st.columns(_COLUMNS), [0] * _COLUMNS
    for theme, members in themes:
        shortest = filled.index(min(filled))
        filled[shortest] += len(members) + 1
        with columns[shortest], st.container(border=True, gap="xxsmall"):
            if theme:
                st.html(f'<b class="theme">{escape(theme)}</b>')
            for key, each in members.items():
                _line(key, each, language)


def _levels(question: Question, request: DraftRequest) -> None:
    levels = _LEVELS_OF_PARTS if request.split else _LEVELS
    place = levels.index(request.most)
    for label, about, step in (("Coarser", "Fewer, broader classes", -1), ("Finer", "More, narrower classes", 1)):
        most = levels[min(max(place + step, 0), len(levels) - 1)]
        asked = [question, replace(request, most=most)]
        st.button(label, help=about, on_click=_open, args=asked, disabled=most == request.most, size="small")


def _wait(question: Question, request: DraftRequest) -> None:
    job = work(question).draft_job(request)
    if job is None or job.state == "done":  # the files have changed, or the cache was cleared
        job = work(question).draft(request)
    watch(question, job)
    if not job.is_active:
        st.button("Try again", "draft again", on_click=_open, args=[question, request])


def _taking(question: Question, book: Codebook, request: DraftRequest, keys: dict[str, DraftedClass]) -> None:
    ticked = [each for key, each in keys.items() if st.session_state.setdefault(key, True)]
    is_all = len(ticked) == len(keys)
    with st.container(horizontal=True, vertical_alignment="center", key="draft-bar"):
        label = f"Take {'all ' * (is_all and len(keys) > 1)}{counted(len(ticked), 'class', 'classes')}"
        st.button(label, "take", type="primary", on_click=_take, args=[question, request, keys], disabled=not ticked)
        tick = [dict.fromkeys(keys, not is_all)]
        st.button("Untick all" if is_all else "Tick all", "tick", on_click=st.session_state.update, args=tick)
        if request.split:
            st.checkbox(literal(f"Keep “{request.split.name}” for its other texts"), True, "draft keeps")
        elif not book.ids:
            st.checkbox("A text can have several labels", True, "draft several")
        hint("Click a number to read the class. You can edit them all afterwards.")


def _line(key: str, drafted: DraftedClass, language: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.checkbox(literal(drafted.name), key=key, width="stretch")
        size = counted(drafted.size, "text")
        with st.popover(size, type="tertiary", size="small", key=f"read {key}"), st.container(width=480):
            st.html(f'<b>{escape(drafted.name)}</b> <span class="hint beside">in about {size}, such as</span>')
            if drafted.description:
                hint(drafted.description)
            st.html("".join(quote(text, drafted.words, language) for text in drafted.examples) or "<p></p>")
    st.html(f'<p class="hint drafted-words" dir="auto">{escape(", ".join(drafted.words))}</p>')


def _state(question: Question) -> str:
    return f"draft of {question.project_id} {question.id}"


def _ask(question: Question, split: LabelClass | None = None) -> None:
    known = tuple(question.classes.read().classes)
    _open(question, DraftRequest(question.choices.settings(), usual_most(known, split), known, split))


@safely
def _open(question: Question, request: DraftRequest) -> None:
    if request.result(question.derived) is None:
        work(question).draft(request)
    st.session_state[_state(question)] = request


def _close(question: Question) -> None:
    st.session_state.pop(_state(question), None)


@safely
def _take(question: Question, request: DraftRequest, keys: dict[str, DraftedClass]) -> None:
    if open_draft(question) is None:  # a second click
        return
    ticked = [each for key, each in keys.items() if st.session_state.get(key)]
    rest = after_split(request.split, ticked) if request.split and st.session_state.get("draft keeps") else None
    several = None if question.classes.read().ids else st.session_state.get("draft several")
    question.classes.add_drafted(ticked, several, request.split, rest)
    _close(question)
    tell(f"{counted(len(ticked), 'class', 'classes')} added. Undo takes the whole step back.")
