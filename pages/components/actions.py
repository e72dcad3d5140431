"""What a click or an edit sets off: saving it, and saying how that went.

A callback can run after its widget has gone: a progress bar's timer sends every value that the browser still
holds. So callbacks that follow a value read it with `st.session_state.get`.
"""

import secrets
from collections.abc import Callable, Collection
from functools import wraps
from html import escape
from typing import Any

import streamlit as st

from pages.components.widgets import Tone, hint
from wtc_core.errors import WTCError


def bound(
    name: str,
    saved: Any,
    save: Callable[[Any], object],
    options: Collection[Any] | None = None,
    tidy: Callable[[str], str] = lambda typed: " ".join(typed.split()),
) -> dict[str, Any]:
    """The arguments that have a widget show a saved value, and `save` each change at once.

    A value saved by other means, such as Undo, gets a new widget. Setting the old one's state would not do:
    if that rerun is interrupted, the browser keeps its own value and later sends it as a change.
    Text that was only tidied on saving keeps its widget, and so the cursor and what is typed next.
    """
    edition, last_saved = st.session_state.get(f"{name} edition", (0, saved))
    shown = st.session_state.get(f"{name} {edition}", saved)
    if last_saved != saved and saved not in (shown, tidy(shown) if isinstance(shown, str) else shown):
        edition += 1
    st.session_state[f"{name} edition"] = edition, saved
    key = f"{name} {edition}"

    def on_change() -> None:
        new = st.session_state.get(key, saved)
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


def delete_button(key: str, question: str, delete: Callable[[], object], done: str, verb: str = "Delete") -> None:
    """Asks first."""

    def confirmed() -> None:
        delete()
        tell(done)

    with st.popover(verb, key=f"delete-{key}"), st.container(width=340):
        hint(f"{question} This cannot be undone.")
        st.button(f"{verb} for good", f"sure-{key}", type="primary", on_click=safely(confirmed))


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
