"""A project's accuracy checks as samples to score a run on."""

from dataclasses import dataclass

import numpy as np

from wtc_core.project.checks import Check
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.stats.check import Sample

# With this many runs scored on one sample, the best of them probably owes something to luck.
MANY_RUNS = 5


@dataclass(frozen=True)
class Scope:
    """Rows that can have a check of their own: all of them, or one file's."""

    name: str
    rows: range
    batch: int | None
    check: Check | None  # the latest of just these rows

    def members(self, labels: Labels) -> np.ndarray:
        members = np.zeros_like(labels.is_labelled)
        members[self.rows.start : self.rows.stop] = labels.is_labelled[self.rows.start : self.rows.stop]
        return members

    def reasons(self, labels: Labels) -> np.ndarray:
        return labels.raw.reasons[self.rows.start : self.rows.stop]

    def sample(self, labels: Labels) -> Sample | None:
        return _sample(labels, [self.check]) if self.check else None


def scopes(project: Project) -> list[Scope]:
    """All rows first. With several files, then each file, and the earlier wholes that were checked."""
    batches = project.batches.all()
    latest = {check.population: check for check in project.checks.all()}
    names: dict[range, tuple[str, int | None]] = {range(batches[-1].rows.stop): ("all texts", None)}
    for batch in batches:
        names.setdefault(batch.rows, (f"file {batch.id} ({batch.name})", batch.id))
        if range(batch.rows.stop) in latest:
            names.setdefault(range(batch.rows.stop), (f"files 1 to {batch.id}", None))
    return [Scope(name, rows, batch, latest.get(rows)) for rows, (name, batch) in names.items()]


def pooled_sample(project: Project, labels: Labels) -> Sample | None:
    """Every scope's answers together, for shares. Edges keep apart what was sampled at different rates."""
    checks = [scope.check for scope in scopes(project) if scope.check]
    return _sample(labels, checks) if checks else None


def overuse_warning(runs_scored: int) -> str | None:
    if runs_scored < MANY_RUNS:
        return None
    return (
        f"This sample has scored {runs_scored} runs. If the run was chosen for its score, that score is "
        "likely a little too high. Draw a fresh sample for a figure to publish."
    )


def _sample(labels: Labels, checks: list[Check]) -> Sample:
    answers = {row: ids for check in checks for row, ids in check.answers.items() if labels.is_labelled[row]}
    edges = {edge for check in checks for edge in (check.population.start, check.population.stop)}
    return Sample(
        np.array(list(answers), int),
        labels.matrix(answers),
        len({row for check in checks for row in check.skipped}),
        tuple(sorted(edges - {0, len(labels.is_labelled)})),
    )
