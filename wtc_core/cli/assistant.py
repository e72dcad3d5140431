"""`wtc assistant`: connect a language model, show it, or take it away."""

import sys
from argparse import Namespace
from getpass import getpass

from wtc_core.assistant.client import with_model
from wtc_core.assistant.connection import Connection, forget_connection, save_connection, saved_connection
from wtc_core.assistant.journal import forget_answers
from wtc_core.cli.console import show


def run(arguments: Namespace) -> None:
    if arguments.action == "connect":
        settings = {name: value for name in ("model", "consent", "timeout") if (value := getattr(arguments, name))}
        save_connection(with_model(Connection(arguments.address, key=_key() if arguments.ask_key else "", **settings)))
    elif arguments.action == "disconnect":
        forget_connection()
    elif arguments.action == "forget":
        forget_answers()
        show("The answers that the command line and programs had kept are removed.")
        return
    connection = saved_connection()
    show(f"The assistant is {connection.summary}, at {connection.url}" if connection else "No assistant is connected.")


def _key() -> str:
    """Not an option's value, which other users could read in the list of processes."""
    return (getpass("Key: ") if sys.stdin.isatty() else sys.stdin.readline()).strip()
