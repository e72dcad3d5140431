"""`formats/format-1-busy` was saved by 0.2.0: its project file, its folder's database, and its export.

It has three files, of which the last had its texts under another name, a merge, two checks, corrections, a cut-off,
a pinned run and two deleted ones.
"""

import os
import secrets
import shutil
import sqlite3
import sys
import zipfile
from itertools import count

import pandas as pd
import pytest

from tests.project import stored
from tests.project.helpers import exported
from wtc_core.home import projects_folder
from wtc_core.project.archive import read_archive
from wtc_core.project.codebook import OTHER
from wtc_core.project.library import list_projects
from wtc_core.project.project import Project

BUSY = stored.FOLDER / "format-1-busy"


def old_folder():
    folder = projects_folder() / secrets.token_hex(6)
    with zipfile.ZipFile(BUSY / "project.wtc") as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name != "project.json"])
    shutil.copy(BUSY / "project.sqlite", folder)
    return folder


def assert_is_whole(project):
    question = project.question()
    then, now = pd.read_csv(BUSY / "export.csv", dtype=str).fillna(""), exported(question).fillna("")
    for name in ("id", "topic", "predicted_label", "label_source", "source_file"):
        assert now[name].tolist() == then[name].tolist()
    assert now["confidence"].tolist() == then["confidence"].astype(float).tolist()
    assert now["text"].tolist() == [*then["text"][:66], *then["Comment"][66:]]
    assert now["text_2"][66:].tolist() == then["text"][66:].tolist()
    assert (project.name(), question.cut_off(), question.known.column()) == ("Busy", 0.7, "topic")
    assert (question.runs.ids(), question.runs.deleted(), question.runs.pinned()) == ([1, 3], {2, 4}, 3)
    assert all(question.labels(run).is_labelled[:50].all() for run in question.runs.all())
    given = {row: each.classes for row, each in question.corrections.given().items()}
    assert given == {0: (3,), 52: (2,), 53: (OTHER,), 70: (3,)}
    checks = [
        (c.file_ids, len(c.answers), len(c.skipped), len(c.waiting), c.runs_scored) for c in question.checks.all()
    ]
    assert checks == [((1,), 10, 1, 1, 1), ((2,), 4, 0, 2, 0)]
    return question


def test_a_project_file_opens_whole_and_its_edits_can_still_be_undone():
    with (BUSY / "project.wtc").open("rb") as file:
        question = assert_is_whole(read_archive(file))
    for _ in range(2):
        question.classes.undo(question.classes.read())
    assert question.recipe().class_names == ["Sport", "Money", "Food", "Space", "Rest"]
    assert question.labels().final.labels[0] == "Space"


def test_a_folder_opens_whole_and_keeps_its_place_in_the_list():
    folder = old_folder()
    os.utime(folder / "project.sqlite", (1e9, 1e9))
    for _ in range(2):
        assert next(each for each in list_projects() if each.id == folder.name).changed == 1e9
    assert_is_whole(Project(folder))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="without fork, each victim would take seconds to start")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_step_loses_nothing():
    for steps in count():
        folder = old_folder()
        if (victim := os.fork()) == 0:
            _open_and_die(folder, steps)
        was_killed = os.waitpid(victim, 0)[1] != 0
        assert_is_whole(Project(folder))
        shutil.rmtree(folder)
        if not was_killed:
            break
    assert steps > 12


def _open_and_die(folder, steps):
    """Ends without any clearing up, before each kind of statement in turn and then before each change of a file."""
    done, connect = set(), sqlite3.connect

    def step(what):
        done.add(what)
        if len(done) > steps:
            os._exit(1)

    def traced(*arguments, **named):
        connection = connect(*arguments, **named)
        connection.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
        connection.set_trace_callback(lambda statement: step((statement.split()[0], connection.total_changes > 0)))
        return connection

    sqlite3.connect = traced
    sys.addaudithook(lambda event, details: event in ("os.rename", "os.utime") and step((event, str(details[0]))))
    try:
        Project(folder)
    finally:
        os._exit(0)
