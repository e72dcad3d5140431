"""What stands out? The few largest differences that survive the correction for multiple tests, as sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.check import FEWEST_FOR_A_CLASS
from wtc_core.stats.crosstab import Banner
from wtc_core.stats.groups import Groups
from wtc_core.stats.intervals import Estimate, difference
from wtc_core.stats.means import Means, means
from wtc_core.stats.mentions import Mentions
from wtc_core.stats.significance import Tests, surviving
from wtc_core.stats.trend import Change, Trend

FEW = 8
NOTHING_STANDS_OUT = "No difference here is larger than chance would give."
VERBS = {None: "mention", Sentiment.POSITIVE: "praise", Sentiment.NEGATIVE: "complain about"}
_LEAST_GAP = 0.01  # in a huge file, smaller gaps are real and of no use
_MOST_PER_GROUP = 2
_MOST_OF_A_GAP = 0.7
_MOST_MEANS = 3
_SPARE = 4  # candidates beyond the few, to stand in for any that the check contradicts


@dataclass(frozen=True, eq=False)
class Finding:
    kind: Literal["group", "change", "mean"]
    sentence: str  # plain text, with the user's names in “…”
    column: str
    subject: str  # the group or the periods
    mentions: Mentions  # with the sentiment that it is about
    topic: int
    direction: int  # 1 for higher, -1 for lower
    size: float  # in standard deviations, so that shares and means can be ranked together
    of_row: np.ndarray  # 1 for the rows that it is about, 0 for those that they are compared with, or -1
    numbers: np.ndarray | None = None  # of a mean
    check: str = ""  # what the blind check says of it, as a sentence

    @property
    def rows(self) -> np.ndarray:
        """The texts behind it."""
        rows = self.mentions.rows(self.topic)
        return rows[self.of_row[rows] == 1]


def findings(
    banners: Sequence[Banner], trends: Sequence[Trend], mean_tables: Sequence[Means], most: int = FEW
) -> list[Finding]:
    """Each is marked in its own table, and also survives the correction for all these tables' tests together."""
    changes = [(each, change) for each in trends for change in (each.latest, each.drift) if change]
    tables: list[Banner | Change | Means] = [*banners, *(change for _, change in changes), *mean_tables]
    tests: list[Tests] = [table.tests for table in tables]
    marks = iter([table.marks * is_real for table, is_real in zip(tables, surviving(tests), strict=True)])
    kinds = [
        [found for banner in banners for found in _of_groups(banner, next(marks))],
        [found for each, change in changes for found in _of_change(each, change, next(marks))],
        [found for table in mean_tables for found in _of_means(table, next(marks))],
    ]
    ranked = [_varied(kind, room) for kind, room in zip(kinds, (most + _SPARE, most, _MOST_MEANS), strict=True)]
    # The largest of each kind has a place, whatever its size; the others compete.
    leaders = [found for kind in ranked for found in kind[:1]]
    followers = _largest_first([found for kind in ranked for found in kind[1:]])
    kept: list[Finding] = []
    for found in [*leaders, *followers]:
        if len(kept) < most and (checked := _with_check(found)):
            kept.append(checked)
    return sorted(kept, key=lambda found: (("group", "change", "mean").index(found.kind), -found.size))


def percent(share: float) -> str:
    if share != share:
        return "–"
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0095 or 0.995 <= share < 1 else f"{share:.0%}"


def _of_groups(banner: Banner, marks: np.ndarray) -> Iterator[Finding]:
    groups, mentions, shares, others = banner.groups, banner.mentions, banner.tally.shares, banner.others.shares
    is_pair = len(groups.names) == 2
    for group in np.flatnonzero(marks.any(0)).tolist():
        sides = np.where(groups.of_row < 0, -1, groups.of_row == group).astype(np.int8)
        for topic in np.flatnonzero(marks[:, group]).tolist():
            share, other = shares[topic, group], others[topic, group]
            if abs(share - other) < _LEAST_GAP or (is_pair and share < other):
                continue
            sentence = (
                f"{_whose(groups, group)}, {'only ' * bool(share < other)}{percent(share)} {_says(mentions, topic)}, "
                f"against {percent(other)} {f'for “{groups.names[1 - group]}”' if is_pair else 'of the rest'}."
            )
            size, direction = _share_gap(share, other), int(marks[topic, group])
            # A lack in one group is mostly the echo of an excess in another, which says it better.
            size /= 1 if direction > 0 else 2
            yield Finding(
                "group", sentence, groups.column, groups.names[group], mentions, topic, direction, size, sides
            )


def _of_change(trend: Trend, change: Change, marks: np.ndarray) -> Iterator[Finding]:
    earlier, later = (
        f"({name})" if " to " in name else f"in {name}".replace("Week", "the week") for name in change.names
    )
    for topic in np.flatnonzero(marks).tolist():
        before, after = change.tally.shares[topic]
        if abs(after - before) >= _LEAST_GAP:
            sentence = (
                f"The share who {_says(trend.mentions, topic)} {'rose' if after > before else 'fell'} "
                f"from {percent(before)} {earlier} to {percent(after)} {later}."
            )
            size, direction = _share_gap(after, before), int(marks[topic])
            yield Finding(
                "change", sentence, trend.column, later, trend.mentions, topic, direction, size, change.of_row
            )


def _of_means(table: Means, marks: np.ndarray) -> Iterator[Finding]:
    if not marks.any():
        return
    spread, places, sides = np.nanstd(table.numbers), table.decimals, np.where(np.isnan(table.numbers), -1, 1)
    for topic in np.flatnonzero(marks).tolist():
        mean, other = (f"{each[topic]:,.{places}f}" for each in (table.mean.value, table.others))
        sentence = (
            f"Those who {_says(table.mentions, topic)} average {mean} on “{table.wording}”, "
            f"against {other} for the rest."
        )
        size, direction = abs(table.gap.value[topic]) / spread, int(marks[topic])
        if mean != other:
            subject = str(direction)
            yield Finding(
                "mean", sentence, table.column, subject, table.mentions, topic, direction, size, sides, table.numbers
            )


def _whose(groups: Groups, group: int) -> str:
    if "?" in groups.wording:
        return f"Of those who answered “{groups.names[group]}” to “{groups.wording}”"
    return f"Where “{groups.wording}” is “{groups.names[group]}”"


def _says(mentions: Mentions, topic: int) -> str:
    return f"{VERBS[mentions.sentiment]} “{mentions.topics[topic].name}”"


def _share_gap(share: float, other: float) -> float:
    """In points, on the scale of a share of a half, whose standard deviation is a half."""
    return 2 * abs(share - other)


def _largest_first(found: list[Finding]) -> list[Finding]:
    return sorted(found, key=lambda each: -each.size)


def _varied(candidates: list[Finding], most: int) -> list[Finding]:
    """A theme and its classes, with or without a sentiment, are one story for each group. Largest first."""
    stories: dict[tuple[str, str, str], Finding] = {}
    for found in sorted(candidates, key=_telling, reverse=True):
        topic = found.mentions.topics[found.topic]
        theme = found.column, topic.theme or topic.name
        is_echo = found.kind == "change" or (found.kind == "group" and found.direction < 0)
        if not (is_echo and any(story[:2] == theme for story in stories)):
            stories.setdefault((*theme, found.subject), found)
    kept: list[Finding] = []
    for found in _largest_first(list(stories.values())):
        if sum((each.column, each.subject) == (found.column, found.subject) for each in kept) < _MOST_PER_GROUP:
            kept.append(found)
    return kept[:most]


def _telling(found: Finding) -> float:
    """A class says more than its theme, and a complaint more than a mention, if it makes most of the gap."""
    narrowings = bool(found.mentions.topics[found.topic].theme) + bool(found.mentions.sentiment)
    return found.size / _MOST_OF_A_GAP**narrowings


def _with_check(found: Finding) -> Finding | None:
    """Nothing if the blind check shows the opposite: the model errs differently on the two sides."""
    mentions, sample = found.mentions, found.mentions.sample
    if sample is None:
        return found
    said, truth = (
        mentions.by_topic(each)[:, found.topic] for each in (mentions.labels.raw.chosen[sample.rows], sample.truth)
    )
    gap = None if mentions.sentiment else _checked_gap(found, truth)
    if gap is not None and min(found.direction * gap.low, found.direction * gap.high) > 0:
        return replace(found, check="The blind check bears this out.")
    if gap is not None and max(found.direction * gap.low, found.direction * gap.high) < 0:
        return None
    check = "The blind check cannot tell whether the model's mistakes play a part."
    if said.sum() >= FEWEST_FOR_A_CLASS:
        check += f" It found this label right in {(said & truth).sum()} of {said.sum()} texts."
    return replace(found, check=check)


def _checked_gap(found: Finding, truth: np.ndarray) -> Estimate | None:
    """`truth` says which of the check's texts have the topic."""
    if found.numbers is None:
        inside, outside = (found.mentions.checked_topic(found.topic, found.of_row == side) for side in (1, 0))
        return difference(inside, outside) if inside and outside else None
    if min(truth.sum(), (~truth).sum()) < FEWEST_FOR_A_CLASS:
        return None
    return means(found.mentions.as_answered(), found.numbers).gap[found.topic]
