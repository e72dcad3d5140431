"""Connecting the assistant, wherever it is offered."""

from dataclasses import replace

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.widgets import hint, literal, notice
from wtc_core.assistant.client import served_models
from wtc_core.assistant.connection import (
    DEFAULT_TIMEOUT,
    EXAMPLE_ADDRESS,
    Connection,
    ConsentError,
    forget_connection,
    save_connection,
    saved_connection,
)
from wtc_core.errors import WTCError

_CHOICE = "assistant's models"


def connected() -> Connection | None:
    try:
        return saved_connection()
    except WTCError as error:
        notice(str(error), "error")
        return None


def connection_form() -> None:
    """Nothing is sent anywhere until Connect is clicked."""
    typed = {
        "address": st.text_input("The server's address", placeholder=EXAMPLE_ADDRESS, key="assistant address").strip()
    }
    with st.container(horizontal=True, wrap=False):
        typed["key"] = st.text_input("Its key, if it has one", type="password", autocomplete="off").strip()
        timeout = st.number_input("Seconds to wait for a reply", 1, 3600, int(DEFAULT_TIMEOUT), 30)
    connection, trouble = None, "Type the server's address first."
    try:
        try:
            connection = Connection(**typed, timeout=timeout) if typed["address"] else None
        except ConsentError as needed:
            notice(needed.warning, "warning")
            trouble = "Tick the box first, or give an address on this computer."
            if st.checkbox(literal(f"Send my texts to {needed.host}"), key=f"consent {needed.host}"):
                connection = Connection(**typed, timeout=timeout, consent=needed.host)
    except WTCError as error:
        trouble = str(error)

    found_for, models = st.session_state.get(_CHOICE, (None, []))
    model = st.selectbox("Its model", models) if connection and connection == found_for else None
    if not st.button("Use this model" if model else "Connect", "connect assistant", type="primary"):
        return
    if connection is None:
        notice(trouble, "error")
        return
    try:
        with st.spinner("Asking the server for its models"):
            models = [model] if model else served_models(connection)
        if len(models) == 1:
            save_connection(replace(connection, model=models[0]))
    except WTCError as error:
        notice(str(error), "error")
        return
    st.session_state[_CHOICE] = (connection, models) if len(models) > 1 else (None, [])
    st.rerun()


def connection_line(connection: Connection, is_busy: bool = False) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        hint(f"The assistant is {connection.summary}, at {connection.url}")
        st.button("Disconnect", on_click=_disconnect, type="tertiary", disabled=is_busy)


@safely
def _disconnect() -> None:
    forget_connection()
    tell("The assistant's address and key are removed from your settings.")
