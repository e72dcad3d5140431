"""Accuracy checks: random samples that a person labels blind. The answers never train the model."""

import json
import time
from dataclasses import dataclass

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.project.answers import Answer, Answers
from wtc_core.project.batches import Batches
from wtc_core.project.database import Database

SKIP: Answer = ()


@dataclass(frozen=True)
class Check:
    """`rows` are in random order, so the answers so far are a random sample too."""

    id: int
    batch: int | None  # None: drawn from all the rows that there were
    population: range  # the rows that it was drawn from, of which the empty ones had no chance
    rows: list[int]
    answers: dict[int, Answer]  # `(OTHER,)` is "none of these"; skips are not here
    skipped: list[int]
    runs_scored: int
    drawn: float

    def asked(self, unasked: np.ndarray | None) -> list[int]:
        return self.rows if unasked is None else [row for row in self.rows if not unasked[row]]

    @property
    def waiting(self) -> list[int]:
        done = {*self.answers, *self.skipped}
        return [row for row in self.rows if row not in done]


class Checks:
    """Save an answer with `answers.give([row], class_ids)`, where the ids may be `[OTHER]` or `SKIP`."""

    def __init__(self, database: Database, batches: Batches, answers: Answers) -> None:
        self.answers = answers
        self._database = database
        self._batches = batches

    def all(self) -> list[Check]:
        answers, batches = self.answers.read(), self._batches.all()
        query = """SELECT id, batch, population, rows, drawn,
                   (SELECT count(*) FROM scored WHERE check_id = checks.id) FROM checks ORDER BY id"""
        checks = []
        for number, batch, stop, listed, drawn, scored in self._database.read(query):
            rows = json.loads(listed)
            given = {row: answers[row] for row in rows if answers.get(row)}
            skipped = [row for row in rows if answers.get(row) == SKIP]
            population = batches[batch - 1].rows if batch else range(stop)
            checks.append(Check(number, batch, population, rows, given, skipped, scored, drawn))
        return checks

    def rows(self) -> list[int]:
        """Every row that was drawn, answered or not. These never enter the queue, and their corrections never train."""
        listed = self._database.read("SELECT rows FROM checks")
        return sorted({row for (rows,) in listed for row in json.loads(rows)})

    def draw(
        self, size: int, batch: int | None = None, seed: int | None = None, unasked: np.ndarray | None = None
    ) -> Check:
        """A new sample. If the last one of these rows has no new answer yet, it is replaced.

        Rows that are true in `unasked`, such as non-answers, do not count towards `size`. They are drawn like any
        other, so that the sample still serves a later run that labels them.
        """
        project_rows = self._batches.rows()
        population = project_rows.batches[batch - 1].rows if batch else range(len(project_rows))
        rows = self._pick(population, [], size, seed, unasked)
        with self._database.transaction():
            for check in self.all():
                if check.population == population and check.waiting == check.rows:
                    self._database.write("DELETE FROM checks WHERE id = ?", check.id)
            values = batch, population.stop, json.dumps(rows), time.time()
            self._database.write("INSERT INTO checks VALUES (NULL, ?, ?, ?, ?)", *values)
            return self.all()[-1]

    def enlarge(self, check: Check, size: int, seed: int | None = None, unasked: np.ndarray | None = None) -> None:
        """Draws more rows, until the sample has `size`."""
        rows = check.rows + self._pick(check.population, check.rows, size - len(check.asked(unasked)), seed, unasked)
        statement = "UPDATE checks SET rows = ? WHERE id = ? AND rows = ?"
        self._database.write(statement, json.dumps(rows), check.id, json.dumps(check.rows))

    def record_scoring(self, check: Check, run_id: int) -> int:
        """Call when a run's score on a sample is shown. Returns how many runs the sample has scored."""
        scored = {run for (run,) in self._database.read("SELECT run FROM scored WHERE check_id = ?", check.id)}
        if run_id not in scored:
            self._database.write("INSERT OR IGNORE INTO scored VALUES (?, ?)", check.id, run_id)
        return len(scored | {run_id})

    def _pick(
        self, population: range, taken: list[int], size: int, seed: int | None, unasked: np.ndarray | None
    ) -> list[int]:
        filled = np.flatnonzero(self._batches.rows().has_text[population.start : population.stop])
        free = np.setdiff1d(filled + population.start, taken)
        if size < 1 or not len(free):
            raise WTCError("There are no more texts to draw.")
        order = np.random.default_rng(seed).permutation(free)
        counted = np.cumsum(np.ones(len(order)) if unasked is None else ~unasked[order])
        return order[: np.searchsorted(counted, size) + 1].tolist()
