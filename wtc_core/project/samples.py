"""A question's accuracy checks as samples to score a run on."""

from dataclasses import dataclass, field

import numpy as np

from wtc_core.labels.sentiment import sentiment_matrix
from wtc_core.project.checks import Check
from wtc_core.project.files import FileList
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.stats.check import Sample

# With this many runs scored on one sample, the best of them probably owes something to luck.
MANY_RUNS = 5


@dataclass(frozen=True)
class Scope:
    """Rows that can have a check of their own: all of them, or those of some files."""

    name: str
    plain_name: str  # without a file's name, which is often a person's
    file_ids: tuple[int, ...]
    check: Check | None  # the latest of just these rows
    files: FileList = field(repr=False)  # all of the project's

    @property
    def inside(self) -> np.ndarray:
        """Whether each row is in it."""
        return self.files.mask(self.file_ids)

    def members(self, labels: Labels) -> np.ndarray:
        """Its rows that the model labelled."""
        return self.inside & labels.is_labelled

    def sample(self, labels: Labels) -> Sample | None:
        return sample_of(labels, [self.check], self.files) if self.check else None


def scopes(question: Question) -> list[Scope]:
    """All rows first. With several files, then each file, and the earlier wholes that were checked."""
    files = question.files.all()
    latest = {check.file_ids: check for check in question.checks.all()}
    names = {files.ids: ("all texts", "all texts")}
    for file in files:
        names.setdefault((file.id,), (f"file {file.number} ({file.name})", f"file {file.number}"))
    for file_ids in latest:
        numbers = [file.number for file in files if file.id in file_ids]
        is_unbroken = numbers[-1] - numbers[0] == len(numbers) - 1
        name = f"files {numbers[0]} to {numbers[-1]}" if is_unbroken else f"files {', '.join(map(str, numbers))}"
        names.setdefault(file_ids, (name, name))
    return [Scope(*pair, file_ids, latest.get(file_ids), files) for file_ids, pair in names.items()]


def pooled_sample(question: Question, labels: Labels) -> Sample | None:
    """Every scope's answers together, for shares. Edges keep apart what was sampled at different rates."""
    checks = [scope.check for scope in scopes(question) if scope.check]
    return sample_of(labels, checks, question.files.all()) if checks else None


def overuse_warning(runs_scored: int) -> str | None:
    if runs_scored < MANY_RUNS:
        return None
    return (
        f"This sample has scored {runs_scored} runs. If the run was chosen for its score, that score is "
        "likely a little too high. Draw a fresh sample for a figure to publish."
    )


def sample_of(labels: Labels, checks: list[Check], files: FileList) -> Sample:
    answers = {row: ids for check in checks for row, ids in check.fair_answers(labels.is_labelled).items()}
    edges = {int(edge) + 1 for check in checks for edge in np.flatnonzero(np.diff(files.mask(check.file_ids)))}
    skipped = {row for check in checks for row in check.skipped}
    given = {row: check.sentiments.get(row, {}) for check in checks for row in check.fair_answers(labels.is_labelled)}
    sentiment = sentiment_matrix(dict(enumerate(given.values())), len(answers), labels.class_ids)
    return Sample(np.array(list(answers), int), labels.matrix(answers), len(skipped), tuple(sorted(edges)), sentiment)
