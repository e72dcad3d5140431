"""Small pieces that show users' text as it was typed. Most of Streamlit's own would read it as Markdown."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from html import escape
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeVar

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from wtc_core.figures.colours import FITS_NONE_COLOUR, class_colour
from wtc_core.project.codebook import OTHER
from wtc_core.project.labels import Labels
from wtc_core.words.coverage import highlight

NO_CLASS = "No class"  # with several labels, a text can have none
Items = TypeVar("Items", list[Any], np.ndarray)
Passages = dict[tuple[int, int], list[tuple[str, int]]]  # by start and end, the names and ids of their classes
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


def hint(text: str) -> None:
    st.html(f'<p class="hint">{escape(text)}</p>')


def colour_of(class_id: int) -> str:
    return FITS_NONE_COLOUR if class_id == OTHER else class_colour(class_id)


def colours_of(labels: Labels) -> list[str]:
    return [colour_of(class_id) for class_id in labels.class_ids]


def class_tag(name: str, class_id: int) -> str:
    """HTML for a class's name behind its colour."""
    return f'<span class="tag"><i style="background:{colour_of(class_id)}"></i>{escape(name)}</span>'


def quote(
    text: str, terms: Iterable[str] = (), language: str = "en", most: int = 300, passages: Passages | None = None
) -> str:
    """HTML for a text with its matches marked and its `passages` coloured. A long one is cut around the first."""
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
            style = f"--first:{colour_of(classes[0][1])};--last:{colour_of(classes[-1][1])}"
            names = escape(", ".join(name for name, _ in classes))
            shown = f'<span class="passage" style="{style}" title="{names}">{shown}</span>'
        parts.append(shown)
    return f'<p class="quote" dir="auto">{"…" * (start > 0)}{"".join(parts)}{"…" * (stop < len(text))}</p>'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def chart(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, key=key, config={"displaylogo": False, "modeBarButtons": [["toImage"]]})


def paged(items: Items, per_page: int, key: str) -> Items:
    """Draws page numbers if they are needed, and returns the items of the chosen page."""
    pages = -(-len(items) // per_page)
    page = st.pagination(pages, max_visible_pages=5, key=f"{key} page", persist_state="session") if pages > 1 else 1
    return items[(page - 1) * per_page : page * per_page]


def file_stem(name: str) -> str:
    """For the name of a download."""
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "project"


def when(moment: float) -> str:
    local = datetime.fromtimestamp(moment)
    return f"today, {local:%H:%M}" if local.date() == date.today() else f"{local.day} {local:%b %Y, %H:%M}"
