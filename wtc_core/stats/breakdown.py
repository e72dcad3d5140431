"""Class shares within each value of a column, or each period of time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wtc_core.stats.check import Sample
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.stats.shares import Shares, shares_table

MOST_GROUPS = 24
_BLANK, _REST, _NO_DATE = "(blank)", "(all others)", "(no date)"
PERIODS = {"Day": "D", "Week": "W", "Month": "M", "Quarter": "Q", "Year": "Y"}


@dataclass(frozen=True)
class Groups:
    names: list[str]
    of_row: np.ndarray  # each row's place in `names`
    over_time: bool = False


def group_by_value(cells: pd.Series) -> Groups:
    """The commonest values in their natural order, then all the others as one group."""
    codes, values = pd.factorize(cells.astype("string").fillna("").str.strip())
    kept = np.argsort(-np.bincount(codes), kind="stable")[:MOST_GROUPS]
    numbers = pd.to_numeric(pd.Series(values[kept]).str.removesuffix("%"), errors="coerce").to_numpy(
        float, na_value=np.inf
    )
    kept = kept[np.lexsort((list(values[kept].str.casefold()), values[kept] == "", numbers))]
    places = np.full(len(values), len(kept))
    places[kept] = range(len(kept))
    names = [value or _BLANK for value in values[kept]] + [_REST] * (len(values) > len(kept))
    return Groups(names, places[codes])


def periods_for(dates: pd.Series, most: int = 36) -> list[str]:
    """The lengths of period of which the dates fall into at most so many, shortest first."""
    days = pd.Series(dates.dropna().dt.tz_localize(None).dt.normalize().unique())
    fitting = [name for name, code in PERIODS.items() if days.dt.to_period(code).nunique() <= most]
    return fitting or ["Year"]


def group_by_period(dates: pd.Series, period: str) -> Groups:
    codes, periods = pd.factorize(dates.dt.tz_localize(None).dt.to_period(PERIODS[period]), sort=True)
    names = [str(one).split("/")[0] for one in periods] + [_NO_DATE] * bool((codes < 0).any())
    return Groups(names, np.where(codes < 0, len(periods), codes), over_time=True)


def shares_by(
    groups: Groups, labels: FinalLabels, members: np.ndarray, sample: Sample | None = None
) -> dict[str, Shares]:
    """Each group is corrected by its own answers alone, since a model can err differently in each."""
    found = (labels.shares(members & (groups.of_row == k), sample) for k in range(len(groups.names)))
    return {name: shares for name, shares in zip(groups.names, found, strict=True) if shares.texts}


def breakdown_table(names: list[str], by_group: dict[str, Shares]) -> pd.DataFrame:
    tables = {group: shares_table(names, shares) for group, shares in by_group.items()}
    return pd.concat(tables, names=["group"]).reset_index("group").reset_index(drop=True)
