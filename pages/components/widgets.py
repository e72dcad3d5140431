"""Small pieces that show users' text as it was typed. Most of Streamlit's own would read it as Markdown."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from html import escape
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeVar

import numpy as np
import streamlit as st

from wtc_core.words.coverage import highlight

Items = TypeVar("Items", list[Any], np.ndarray)
Passages = dict[tuple[int, int], list[tuple[str, str]]]  # by start and end, their classes' names and colours
Tone = Literal["info", "success", "warning", "error"]
# Streamlit makes links, icons, emoji and arrows even of escaped text. An invisible joiner keeps it from that.
_PATTERN_STARTS = re.compile(r":(?=\S)|@|(?<=www)(?=\.)|[-<>~](?=[->=])", re.IGNORECASE)


def literal(text: str) -> str:
    """For a label, tooltip or caption, which Streamlit reads as Markdown."""
    unbroken = _PATTERN_STARTS.sub("\\g<0>\u2060", " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", unbroken)


def notice(text: str, tone: Tone = "info") -> None:
    role = "alert" if tone == "error" else "status"
    st.html(f'<div class="notice {tone}" role="{role}">{escape(text)}</div>')


def alarm(text: str) -> None:
    """An error that stays in view, wherever on the page it arose."""
    st.html(f'<div class="floating lasting"><div class="notice error" role="alert">{escape(text)}</div></div>')


def hint(text: str) -> None:
    st.html(f'<p class="hint">{escape(text)}</p>')


def quote(
    text: str,
    terms: Iterable[str] = (),
    language: str = "en",
    most: int = 300,
    passages: Passages | None = None,
    *,
    named: bool = False,
) -> str:
    """HTML for a text with its matches marked and its `passages` coloured. A long one is cut around the first.

    If `named`, each passage is followed by the names of its classes.
    """
    passages = passages or {}
    stretches = highlight(text[:20_000], terms, language) if terms else []
    ends = list(accumulate(len(stretch) for stretch, _ in stretches))
    marks = [(end - len(stretch), end) for (stretch, is_match), end in zip(stretches, ends, strict=True) if is_match]
    first = min(marks or passages, default=(0, 0))[0]
    start = max(first - most // 3, 0) if len(text) > most and first > most // 2 else 0
    stop = min(start + most, len(text))
    edges = sorted({start, stop, *(edge for span in (*marks, *passages) for edge in span if start < edge < stop)})
    parts = []
    for left, right in pairwise(edges):
        shown = escape(text[left:right])
        if any(begin <= left < end for begin, end in marks):
            shown = f"<mark>{shown}</mark>"
        if classes := [each for (begin, end), own in passages.items() if begin <= left < end for each in own]:
            style = f"--first:{classes[0][1]};--last:{classes[-1][1]}"
            names = escape(", ".join(name for name, _ in classes))
            shown = f'<span class="passage" style="{style}" title="{names}">{shown}</span>'
        parts.append(shown)
        ending = [each for (_, end), own in passages.items() if named and end == right for each in own]
        parts += [f'<span class="gave" style="--first:{c}" data-name="{escape(name)}"></span>' for name, c in ending]
    return f'<p class="quote" dir="auto">{"…" * (start > 0)}{"".join(parts)}{"…" * (stop < len(text))}</p>'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def paged(items: Items, per_page: int, key: str) -> Items:
    """Draws page numbers if they are needed, and returns the items of the chosen page."""
    pages = -(-len(items) // per_page)
    if st.session_state.get(f"{key} page", 1) > max(pages, 1):  # the list has become shorter
        st.session_state[f"{key} page"] = max(pages, 1)
    page = st.pagination(pages, max_visible_pages=5, key=f"{key} page", persist_state="session") if pages > 1 else 1
    return items[(page - 1) * per_page : page * per_page]


def file_stem(name: str) -> str:
    """For the name of a download."""
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "project"


def when(moment: float) -> str:
    local = datetime.fromtimestamp(moment)
    return f"today, {local:%H:%M}" if local.date() == date.today() else f"{local.day} {local:%b %Y, %H:%M}"
