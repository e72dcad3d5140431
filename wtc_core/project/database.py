"""A project's SQLite file: everything that the user typed, and the list of runs."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from wtc_core.errors import WTCError

DATABASE = "project.sqlite"
FORMAT_VERSION = 2
TABLES = {
    "facts": "question INTEGER, name TEXT, value TEXT, PRIMARY KEY (question, name)",
    "files": "id INTEGER PRIMARY KEY, position INTEGER, name TEXT, size INTEGER, added REAL, renamed TEXT",
    "questions": "id INTEGER PRIMARY KEY, text_column TEXT UNIQUE, position INTEGER, is_removed INTEGER",
    "edits": "id INTEGER PRIMARY KEY AUTOINCREMENT, question INTEGER, note TEXT, codebook TEXT, is_undone INTEGER",
    "changes": """id INTEGER PRIMARY KEY AUTOINCREMENT, question INTEGER, purpose INTEGER, serial INTEGER,
                  source TEXT, offer TEXT, is_undone INTEGER""",
    "answers": "change INTEGER, file INTEGER, place INTEGER, answer TEXT, PRIMARY KEY (change, file, place)",
    "checks": "id INTEGER PRIMARY KEY AUTOINCREMENT, question INTEGER, files TEXT, rows TEXT, drawn REAL",
    "scored": "check_id INTEGER, run INTEGER, PRIMARY KEY (check_id, run)",
    "runs": "question INTEGER, id INTEGER, record TEXT, PRIMARY KEY (question, id)",
}


class ConflictError(WTCError):
    """The user changed something that they saw in an older state."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} changed in another tab, so your change was not saved. "
            "The page now shows the latest: make the change again if you still want it."
        )


class Database:
    """Safe across threads and processes. It keeps SQLite's rollback journal, which reads on a full disk."""

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = path
        self._durable = durable
        self._thread = threading.local()

    def create(self, tables: dict[str, str]) -> None:
        with _plain_errors(), closing(sqlite3.connect(self.path, timeout=30)) as connection:
            script = "".join(f"CREATE TABLE IF NOT EXISTS {name} ({kinds});" for name, kinds in tables.items())
            connection.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")

    @contextmanager
    def transaction(self, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing, and no other writer meanwhile. An inner transaction joins the outer one."""
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        address = f"{sqlite_uri(self.path.resolve())}?mode=rw"
        with _plain_errors(), closing(sqlite3.connect(address, timeout=30, isolation_level=None, uri=True)) as opened:
            if writes:
                opened.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'OFF'}")
            opened.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            self._thread.connection = opened
            try:
                yield opened
                opened.execute("COMMIT")
            finally:
                self._thread.connection = None

    def read(self, query: str, *values: Any) -> list[Any]:
        with self.transaction(writes=False) as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: Any) -> int:
        """Returns the id of the row that was inserted, if any."""
        with self.transaction() as connection:
            return connection.execute(statement, values).lastrowid or 0


def sqlite_uri(path: PurePath) -> str:
    """A Windows network drive resolves to a server, which SQLite refuses as the URI's host but takes in its path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


def check_format(version: object) -> int:
    if not isinstance(version, int) or version < 1:
        raise WTCError("This is not a WTC Labeler project.")
    if version > FORMAT_VERSION:
        raise WTCError("This project was saved by a newer version of WTC Labeler. Update to open it.")
    return version


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
            cause = "This could not be saved: the disk is full or read-only. Free some space and try again."
        elif code == sqlite3.SQLITE_BUSY:
            cause = "Another program is using this project. Close it and try again."
        elif code == sqlite3.SQLITE_CANTOPEN:
            cause = "The project's file cannot be opened: it was deleted, or the disk is full."
        elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            cause = "The project's file is damaged. Open a copy that you downloaded, or start a new project."
        else:
            raise
        raise WTCError(cause) from error
