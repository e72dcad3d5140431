"""Small pieces that show users' text as it was typed. Most of Streamlit's own would read it as Markdown."""

import re
import secrets
from collections.abc import Callable, Collection, Iterable
from datetime import date, datetime
from functools import wraps
from html import escape
from typing import Any, Literal, TypeVar

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from wtc_core.errors import WTCError
from wtc_core.insights.colours import FITS_NONE_COLOUR, class_colour
from wtc_core.project.codebook import OTHER
from wtc_core.words.coverage import highlight

Items = TypeVar("Items", list[Any], np.ndarray)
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


def class_tag(name: str, class_id: int) -> str:
    """HTML for a class's name behind its colour."""
    return f'<span class="tag"><i style="background:{colour_of(class_id)}"></i>{escape(name)}</span>'


def quote(text: str, terms: Iterable[str] = (), language: str = "en", most: int = 300) -> str:
    """HTML for a text with its matches marked. A long one is cut to the part around the first."""
    stretches = highlight(text[:20_000], terms, language)
    if len(text) > most and len(stretches) > 1 and not stretches[0][1] and len(stretches[0][0]) > most // 2:
        stretches[0] = "…" + stretches[0][0][-most // 3 :], False
    parts, room = [], most
    for stretch, is_match in stretches:
        shown = escape(stretch[:room]) + "…" * (len(stretch) > room)
        parts.append(f"<mark>{shown}</mark>" if is_match else shown)
        if (room := room - len(stretch)) < 0:
            break
    return f'<p class="quote" dir="auto">{"".join(parts)}</p>'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def chart(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, key=key, config={"displaylogo": False, "modeBarButtons": [["toImage"]]})


def bound(
    name: str, saved: Any, save: Callable[[Any], object], options: Collection[Any] | None = None
) -> dict[str, Any]:
    """The arguments that have a widget show a saved value, and `save` each change at once.

    A value saved by other means, such as Undo, gets a new widget. Setting the old one's state would not do:
    if that rerun is interrupted, the browser keeps its own value and later sends it as a change.
    """
    edition, last_saved = st.session_state.get(f"{name} edition", (0, saved))
    if last_saved != saved and st.session_state.get(f"{name} {edition}", saved) != saved:
        edition += 1
    st.session_state[f"{name} edition"] = edition, saved
    key = f"{name} {edition}"

    def on_change() -> None:
        new = st.session_state[key]
        try:
            if new != saved:
                save(new)
        except WTCError as error:
            tell(str(error), "error")
            if not isinstance(new, str):  # typing stays, to be put right
                st.session_state[f"{name} edition"] = edition + 1, saved

    if options is None:
        return {"key": key, "on_change": on_change, "value": saved}
    choices = list(options if saved in options else [*options, saved])
    return {"key": key, "on_change": on_change, "options": choices, "index": choices.index(saved)}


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


def tell(text: str, tone: Tone = "success") -> None:
    """A message that floats over the page when it is next drawn. For callbacks, and before a rerun."""
    st.session_state.setdefault("messages", []).append((text, tone))


def show_messages() -> None:
    """Every page does this. A fragment whose callbacks `tell` must call it too."""
    messages = st.session_state.pop("messages", [])
    shown = "".join(f'<div class="notice {tone}" role="alert">{escape(text)}</div>' for text, tone in messages)
    st.html(f'<div class="floating" id="m{secrets.token_hex(4) if messages else ""}">{shown}</div>')


def safely(action: Callable[..., object]) -> Callable[..., None]:
    """For callbacks: a refusal becomes a message, and the page is drawn as usual."""

    @wraps(action)
    def guarded(*arguments: object, **named: object) -> None:
        try:
            action(*arguments, **named)
        except WTCError as error:
            tell(str(error), "error")

    return guarded
