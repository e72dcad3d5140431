"""Is it changing? Shares in each period on an unbroken calendar, the latest against the one before, and the drift."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from wtc_core.stats.intervals import Estimate
from wtc_core.stats.means import means
from wtc_core.stats.mentions import Mentions, Topic
from wtc_core.stats.significance import LEVEL, Tests, surviving
from wtc_core.stats.tally import Tally, checked_shares, tally

PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_FORMATS = {"day": "%d %b %Y", "month": "%b %Y", "quarter": "Q%q %Y", "year": "%Y"}
_MOST_PERIODS = 120
_PERIODS_AT_FIRST = 18
_BASE_AT_FIRST = 100


@dataclass(frozen=True, eq=False)
class Change:
    """Between two sets of rows. Arrays have an entry per topic."""

    names: tuple[str, str]  # the earlier and the later
    of_row: np.ndarray  # 0 for the earlier, 1 for the later, or -1
    tally: Tally  # those two groups
    tests: Tests
    marks: np.ndarray  # 1 for a real rise, -1 for a real fall, or else 0


@dataclass(frozen=True, eq=False)
class Trend:
    mentions: Mentions
    column: str
    wording: str
    period: str
    offered: list[str]  # the lengths of period that suit these dates
    periods: pd.PeriodIndex  # those with somebody in the base
    names: list[str]
    of_row: np.ndarray  # each row's period, or -1
    tally: Tally  # topics x periods
    last_date: pd.Timestamp
    latest: Change | None  # the last period against the one before it
    drift: Change | None  # tested along all the periods, and told as the earlier half of the rows against the later

    @property
    def topics(self) -> list[Topic]:
        return self.mentions.topics

    @property
    def undated(self) -> int:
        return int(self.mentions.in_base.sum() - self.tally.bases.sum())

    @cached_property
    def checked(self) -> Estimate | None:
        return checked_shares(self.mentions, self.of_row, self.tally)

    def rows(self, topic: int, period: int) -> np.ndarray:
        rows = self.mentions.rows(topic)
        return rows[self.of_row[rows] == period]


def trend(mentions: Mentions, dates: pd.Series, period: str = "", column: str = "", wording: str = "") -> Trend | None:
    """Nothing if nobody in the base has a date. A `period` that does not suit the dates gives way to one that does."""
    day_of_row, days = pd.factorize(dates.dt.tz_localize(None).dt.normalize().where(mentions.in_base), sort=True)
    if not len(days):
        return None
    lengths = {name: days.to_period(code).nunique() for name, code in PERIODS.items()}
    # Of lengths that split the dates alike, the longest: dates that are all the 1st stand for months.
    longest = {length: name for name, length in lengths.items()}
    offered = [name for length, name in longest.items() if length <= _MOST_PERIODS] or ["year"]
    if period not in offered:
        most = np.clip(np.count_nonzero(day_of_row >= 0) // _BASE_AT_FIRST, 4, _PERIODS_AT_FIRST)
        several = [name for name in offered if lengths[name] > 1] or offered[:1]
        period = next((name for name in several if lengths[name] <= most), several[-1])
    period_of_day, periods = pd.factorize(days.to_period(PERIODS[period]), sort=True)
    of_row = np.append(period_of_day, -1)[day_of_row]
    counted, names = tally(mentions, of_row, len(periods)), [_name(each, period) for each in periods]
    changes = _changes(mentions, of_row, counted, names) if len(periods) > 1 else (None, None)
    return Trend(mentions, column, wording, period, offered, periods, names, of_row, counted, days[-1], *changes)


def _name(each: pd.Period, period: str) -> str:
    if period == "week":
        return "Week of " + each.start_time.strftime(_FORMATS["day"]).lstrip("0")
    return each.strftime(_FORMATS[period]).lstrip("0")


def _changes(mentions: Mentions, of_row: np.ndarray, counted: Tally, names: list[str]) -> tuple[Change, Change | None]:
    places = np.arange(len(names))

    def change(sides: np.ndarray, tests: Tests, is_real: np.ndarray) -> Change:
        two = counted.mixed(sides[:, None] == [0, 1])
        earlier, later = (_span([names[k] for k in places[sides == side]]) for side in (0, 1))
        marks = np.where(is_real, np.sign(np.nan_to_num(two.shares[:, 1] - two.shares[:, 0])), 0).astype(int)
        return Change((earlier, later), np.append(sides, -1)[of_row], two, tests, marks)

    last_two = np.maximum(places - len(names) + 2, -1)
    last = counted.pick([-1]).against(counted.pick([-2]), mentions.is_tested)
    latest = Tests(last.p[:, 0], last.stake[:, 0])
    if len(names) == 2:
        return change(last_two, latest, *surviving([latest])), None
    # Whether those who mention a topic come later than the rest is the test for a trend in its share. Places stand
    # for the dates, so that one mistyped year cannot make or hide a trend.
    along = means(mentions, np.where(of_row >= 0, of_row, np.nan))
    is_new, is_drifting = surviving([latest, along.tests])
    middle = np.abs(counted.bases.cumsum()[:-1] - counted.bases.sum() / 2).argmin()
    drift = change((places > middle).astype(int), along.tests, is_drifting)
    # The halves are what the user sees, so they must show it too.
    halves_differ = drift.tally.pick([1]).against(drift.tally.pick([0]), mentions.is_tested).p[:, 0] <= LEVEL
    drift.marks[(drift.marks != np.sign(along.gap.value)) | ~halves_differ] = 0
    return change(last_two, latest, is_new), drift


def _span(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1].removeprefix('Week of ')}"
