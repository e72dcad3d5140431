"""Accuracy checks: random samples that a person labels blind. The answers never train the model."""

import json
import time
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import Sentiments
from wtc_core.project.answers import Answer, Answers, Given
from wtc_core.project.classes import Classes
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.project.files import FileList, Files
from wtc_core.project.store import Store

SKIP: Answer = ()


@dataclass(frozen=True)
class Check:
    """`rows` are in random order, so the answers so far are a random sample too."""

    id: int
    file_ids: tuple[int, ...]  # of the files that it was drawn from
    rows: list[int]
    answers: dict[int, Answer]  # without skips and outdated ones
    skipped: list[int]
    outdated: dict[int, Answer]  # given to other classes than today's, so these rows wait again
    runs_scored: int
    drawn: float
    sentiments: dict[int, Sentiments] = field(default_factory=dict)

    def asked(self, unasked: np.ndarray | None) -> list[int]:
        return self.rows if unasked is None else [row for row in self.rows if not unasked[row]]

    @property
    def waiting(self) -> list[int]:
        done = {*self.answers, *self.skipped}
        return [row for row in self.rows if row not in done]

    def fair_answers(self, members: np.ndarray) -> dict[int, Answer]:
        """Those among `members`, up to the first outdated one: leaving out only those would skew the sample."""
        fair = {}
        for row in self.rows:
            if members[row] and row in self.outdated:
                break
            if members[row] and row in self.answers:
                fair[row] = self.answers[row]
        return fair


class Checks:
    def __init__(self, store: Store, files: Files, classes: Classes, column: str) -> None:
        self._store, self._database = store, store.database
        self._files, self._classes, self._column = files, classes, column

    def answers(self, check_id: int) -> Answers:
        """Save one with `.give([row], class_ids)`, where the ids may be `[OTHER]` or `SKIP`."""
        return Answers(self._store, self._files, self._classes, check_id)

    def all(self) -> list[Check]:
        """Oldest first."""
        query = """SELECT id, files, rows, (SELECT count(*) FROM scored WHERE check_id = checks.id), drawn
                   FROM checks WHERE question = ? ORDER BY id"""
        checks = []
        with self._database.transaction(writes=False):
            files, book = self._files.all(), self._classes.read()
            is_current = cache(lambda given: holds(given, book))
            for check_id, drawn_from, listed, *rest in self._database.read(query, self._store.question):
                rows, given = _rows(listed, files), self.answers(check_id).given()
                named = {row: book.resolve_all(given[row].classes) for row in rows if row in given}
                skipped = [row for row, ids in named.items() if ids == SKIP]
                outdated = {row: ids for row, ids in named.items() if ids and not is_current(given[row])}
                answers = {row: ids for row, ids in named.items() if ids and row not in outdated}
                if file_ids := tuple(each for each in files.ids if each in json.loads(drawn_from)):
                    check = Check(check_id, file_ids, rows, answers, skipped, outdated, *rest)
                    checks.append(replace(check, sentiments=self.answers(check_id).sentiments()))
        return checks

    def rows(self) -> list[int]:
        """Every row that was drawn, answered or not. These never enter the queue, and their corrections never train."""
        files = self._files.all()
        drawn = self._database.read("SELECT rows FROM checks WHERE question = ?", self._store.question)
        return sorted({row for (listed,) in drawn for row in _rows(listed, files)})

    def draw(
        self,
        size: int,
        file_ids: tuple[int, ...] | None = None,
        seed: int | None = None,
        unasked: np.ndarray | None = None,
    ) -> Check:
        """A new sample of these files, or of all, with answers of its own. It replaces only one that has none.

        Rows that are true in `unasked`, such as non-answers, do not count towards `size`. They are drawn like any
        other, so that the sample still serves a later run that labels them.
        """
        with self._database.transaction():
            file_ids = file_ids or self._files.all().ids
            listed = self._listed(self._pick(file_ids, [], size, seed, unasked))
            for check in self.all():
                if check.file_ids == file_ids and check.waiting == check.rows and not check.outdated:
                    self._database.write("DELETE FROM checks WHERE id = ?", check.id)
            values = self._store.question, json.dumps(file_ids), listed, time.time()
            self._database.write("INSERT INTO checks VALUES (NULL, ?, ?, ?, ?)", *values)
            return self.all()[-1]

    def enlarge(self, check: Check, size: int, seed: int | None = None, unasked: np.ndarray | None = None) -> None:
        """Draws more rows, until the sample has `size`."""
        with self._database.transaction():
            if any((now.id, now.rows) == (check.id, check.rows) for now in self.all()):  # else a double click
                more = self._pick(check.file_ids, check.rows, size - len(check.asked(unasked)), seed, unasked)
                self._database.write(
                    "UPDATE checks SET rows = ? WHERE id = ?", self._listed(check.rows + more), check.id
                )

    def record_scoring(self, check: Check, run_id: int) -> int:
        """Call when a run's score on a sample is shown. Returns how many runs the sample has scored."""
        scored = {run for (run,) in self._database.read("SELECT run FROM scored WHERE check_id = ?", check.id)}
        if run_id not in scored:
            self._database.write("INSERT OR IGNORE INTO scored VALUES (?, ?)", check.id, run_id)
        return len(scored | {run_id})

    def hand_over(self, old_file: int, new_file: int, places: dict[int, int]) -> None:
        """To a file with the very same texts. Of any other, a sample of the old file is not a random one."""
        query = "SELECT id, files, rows FROM checks WHERE question = ?"
        for check_id, drawn_from, listed in self._database.read(query, self._store.question):
            file_ids = [new_file if each == old_file else each for each in json.loads(drawn_from)]
            rows = [(new_file, places[at]) if file == old_file else (file, at) for file, at in json.loads(listed)]
            statement = "UPDATE checks SET files = ?, rows = ? WHERE id = ?"
            self._database.write(statement, json.dumps(file_ids), json.dumps(rows), check_id)

    def _listed(self, rows: list[int]) -> str:
        return json.dumps(list(map(self._files.all().address, rows)))

    def _pick(
        self, file_ids: tuple[int, ...], taken: list[int], size: int, seed: int | None, unasked: np.ndarray | None
    ) -> list[int]:
        rows = self._files.rows(self._column)
        free = np.setdiff1d(np.flatnonzero(rows.has_text & rows.files.mask(file_ids)), taken)
        if size < 1 or not len(free):
            raise WTCError("There are no more texts to draw.")
        order = np.random.default_rng(seed).permutation(free)
        counted = np.cumsum(np.ones(len(order)) if unasked is None else ~unasked[order])
        return order[: np.searchsorted(counted, size) + 1].tolist()


def _rows(listed: str, files: FileList) -> list[int]:
    return [row for address in json.loads(listed) if (row := files.row(*address)) is not None]


def holds(given: Given, book: Codebook) -> bool:
    """Whether the same would be asked today."""
    ids = book.resolve_all(given.classes)
    # With one label to a text, whoever chose a class that is gone now has not said which of the others fits.
    is_possible = book.several or (len(ids) == 1 and ids[0] in (OTHER, *book.by_id))
    return is_possible and given.offer.covers(book)
