"""Real kills and a full disk."""

import errno
import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.project.helpers import settle, tiny_table, train, whole
from wtc_core.errors import WTCError
from wtc_core.jobs.work import work
from wtc_core.project.library import list_projects, question_in

KILLS = 50


@pytest.mark.skipif(not hasattr(os, "fork"), reason="without fork, each victim would take seconds to start")
def test_fifty_kills_lose_nothing_that_was_shown_as_saved(trained, monkeypatch):
    project = trained
    project.choices.change(epochs=1, steps_per_epoch=2, device="cpu")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # a pool of threads does not survive a fork
    monkeypatch.setenv("TOKENIZERS_PARALLELISM", "false")
    command = [sys.executable, "-m", "tests.project.victim", str(project.folder)]
    moments, words, rows = random.Random(0), set(), set()
    with _victims(command) as next_victim:
        for kill in range(KILLS):
            pid, said = next_victim()
            # However slow the machine, some kills must come while a run is being saved, and some after.
            if kill % 10 == 5:
                _wait_for_change(lambda: set(project.derived.folder.glob("*.draft")))
            elif kill % 25 == 0:
                _wait_for_change(project.runs.ids)
            time.sleep(moments.uniform(0, 0.02 if kill % 10 == 5 else 0.3))
            psutil.Process(pid).kill()
            for kind, value in said():
                (words if kind == "word" else rows).add(value)
            reopened = question_in(project.folder)
            assert words <= {word for each in reopened.classes.read().classes for word in each.words}
            assert rows <= set(reopened.corrections.read())
            assert not work(reopened).jobs.active()
            assert len(reopened.rows().texts) == len(reopened.rows())
            for run in reopened.runs.all()[-2:]:
                assert reopened.labels(run).is_labelled[:280].all()
    assert words and rows and len(project.files.all()) > 1
    assert not any(each.problem for each in list_projects() if each.id == project.project_id)
    project.classes.add("Weather")
    assert project.labels(train(project)).is_labelled.all()


def _wait_for_change(read):
    before, deadline = read(), time.monotonic() + 120
    while read() == before:
        assert time.monotonic() < deadline
        time.sleep(0.003)


@contextmanager
def _victims(command):
    """Starting Python and torch takes seconds, so one process does that and has a victim ready each time."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as parent:

        def said():
            return [json.loads(line) for line in iter(parent.stdout.readline, "ended\n") if line.endswith("]\n")]

        def next_victim():
            parent.stdin.write("go\n")
            return int(parent.stdout.readline()), said

        yield next_victim


def test_the_worker_ends_when_the_app_is_killed():
    program = "from wtc_core.jobs.worker_link import WORKER; print(WORKER.start(), flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        worker = psutil.Process(int(app.stdout.readline().split()[0]))
        app.kill()
        assert app.stdout.read() == b""  # returns when the worker has let go of the output too
    psutil.wait_procs([worker], 0.5)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_full_disk_is_named_and_loses_nothing(trained, monkeypatch):
    trained.corrections.give([0], [1])
    connect = sqlite3.connect

    def connect_without_room(*arguments, **named):
        connection = connect(*arguments, **named)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite takes this as "no larger than now"
        return connection

    def no_room(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as full:
        full.setattr(sqlite3, "connect", connect_without_room)
        full.setattr(os, "fsync", no_room)
        for saving in (
            lambda: trained.classes.add_words(0, [f"word{n}" * 20 for n in range(400)]),
            lambda: trained.corrections.give(range(280), [0, 1, 2, 3]),
            lambda: whole(trained).add_file(tiny_table(seed=1), "may.csv"),
        ):
            with pytest.raises(WTCError, match="disk is full"):
                saving()
        assert trained.labels().corrections == {0: (1,)}
    assert trained.classes.read().by_id[0].words == ("football",)
    whole(trained).add_file(tiny_table(seed=1), "may.csv")
    settle(trained)
    assert trained.labels().is_labelled.sum() == 560
