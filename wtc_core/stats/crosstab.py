"""Who says it? Topics down, and the groups of one or more columns across."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wtc_core.stats.groups import Groups
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.mentions import Mentions, Topic
from wtc_core.stats.significance import SMALL_BASE, Tests, surviving
from wtc_core.stats.tally import Tally, checked_shares, tally

HIGHER, LOWER, SMALL = "▲", "▼", "*"
KEY = (
    f"{HIGHER} {LOWER} Higher or lower than in the column's other groups, beyond what sampling error explains, "
    f"allowing for the number of comparisons. {SMALL} A base under {SMALL_BASE}: too small to compare."
)


@dataclass(frozen=True, eq=False)
class Banner:
    """One column's part of a cross-tab. Arrays are topics x groups."""

    mentions: Mentions
    groups: Groups  # only those with somebody in the base
    tally: Tally
    others: Tally  # for each group, the column's other groups together
    tests: Tests
    marks: np.ndarray  # 1 for really higher than `others`, -1 for lower, or else 0

    @property
    def left_out(self) -> int:
        """Rows of the base that are blank in this column, or whose value the user left out."""
        return int(self.mentions.in_base.sum() - self.tally.bases.sum())

    @cached_property
    def checked(self) -> Estimate | None:
        return checked_shares(self.mentions, self.groups.of_row, self.tally)

    def rows(self, topic: int, group: int) -> np.ndarray:
        rows = self.mentions.rows(topic)
        return rows[self.groups.of_row[rows] == group]


@dataclass(frozen=True, eq=False)
class CrossTab:
    mentions: Mentions
    total: Tally  # one group: the base
    banners: list[Banner]

    @property
    def topics(self) -> list[Topic]:
        return self.mentions.topics


def cross_tab(mentions: Mentions, columns: Sequence[Groups]) -> CrossTab:
    """The marks are corrected for all the table's tests together."""
    banners = [_unmarked(mentions, groups) for groups in columns]
    are_real = surviving([banner.tests for banner in banners])
    marked = [
        replace(banner, marks=np.where(is_real, np.where(banner.tally.shares > banner.others.shares, 1, -1), 0))
        for banner, is_real in zip(banners, are_real, strict=True)
    ]
    return CrossTab(mentions, tally(mentions), marked)


def _unmarked(mentions: Mentions, groups: Groups) -> Banner:
    counted = tally(mentions, groups.of_row, len(groups.names))
    filled = np.flatnonzero(counted.bases)
    places = np.full(len(groups.names) + 1, -1)
    places[filled] = range(len(filled))
    groups = replace(groups, names=[groups.names[k] for k in filled], of_row=places[groups.of_row])
    counted = counted.pick(filled)
    others = counted.mixed(1 - np.eye(len(filled)))
    return Banner(mentions, groups, counted, others, counted.against(others, mentions.is_tested), np.empty(0))
