import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from wtc_core.project.database import Database, sqlite_uri
from wtc_core.project.store import Store


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\my share\p.sqlite", "file:////server/my%20share/p.sqlite"),
        (r"C:\Users\Zoë\100% #1\p.sqlite", "file:///C:/Users/Zo%C3%AB/100%25%20%231/p.sqlite"),
    ],
)
def test_a_windows_path_names_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


def test_sqlite_opens_the_address_of_a_network_path(tmp_path):
    """Here two leading slashes mean one, so the "server" is the first folder."""
    database = Database(tmp_path / "a b?#%.sqlite")
    database.create({"facts": "question INTEGER, name TEXT, value TEXT"})
    Store(database).set_fact("name", 1)
    on_server = PureWindowsPath("/" + database.path.as_posix())
    with closing(sqlite3.connect(f"{sqlite_uri(on_server)}?mode=rw", uri=True)) as connection:
        assert connection.execute("SELECT value FROM facts").fetchall() == [("1",)]
