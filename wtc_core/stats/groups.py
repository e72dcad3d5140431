"""The groups of respondents that a column makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from wtc_core.stats.columns import Column

MOST_GROUPS = 24
ALL_OTHERS = "(all others)"
_BANDS = 5


@dataclass(frozen=True)
class Regrouping:
    """The user's own groups for one column."""

    # Value -> its group, in the order to show them. "" leaves the value out; one that is not here stays as it is.
    groups: Mapping[str, str] = field(default_factory=dict)
    starts: tuple[float, ...] = ()  # for a banded column: where each band but the first starts

    @property
    def left_out(self) -> set[str]:
        return {value for value, group in self.groups.items() if not group}


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    wording: str
    names: list[str]
    of_row: np.ndarray  # each row's place in `names`, or -1: blank or left out


def column_groups(column: Column, regrouping: Regrouping | None = None) -> Groups:
    regrouping = regrouping or Regrouping()
    if column.is_banded:
        names, of_value = _bands(column, regrouping.starts or band_starts(column))
        if left_out := regrouping.left_out:
            of_value[[value in left_out for value in column.values]] = -1
    else:
        names, of_value = _named_groups(column, regrouping.groups)
    return Groups(column.name, column.wording, names, np.append(of_value, -1)[column.of_row])


def band_starts(column: Column) -> tuple[float, ...]:
    """Round numbers that cut the rows into bands of about the same size."""
    numbers, sizes = _finite_numbers(column)
    cuts = np.quantile(numbers, np.arange(1, _BANDS) / _BANDS, weights=sizes, method="inverted_cdf")
    gaps = np.diff(np.unique([numbers.min(), *cuts, numbers.max()]))
    if not len(gaps):
        return ()
    power = 10 ** np.floor(np.log10(np.median(gaps)))
    step = next(each for each in (5 * power, power, power / 2) if each <= 0.75 * np.median(gaps))
    step = max(step, 1) if _are_whole(numbers) else step
    starts = {round(float(np.round(cut / step) * step), 10) for cut in cuts}
    inside = sorted(start for start in starts if numbers.min() < start <= numbers.max())
    return tuple(inside or [float(numbers[numbers > numbers.min()].min())])


def number_text(number: float) -> str:
    return f"{number:,.10g}" if abs(number) >= 10_000 else f"{number:.10g}"


def _finite_numbers(column: Column) -> tuple[np.ndarray, np.ndarray]:
    assert column.numbers is not None
    is_number = np.isfinite(column.numbers)
    return column.numbers[is_number], column.sizes[is_number]


def _are_whole(numbers: np.ndarray) -> bool:
    return bool((numbers == np.round(numbers)).all())


def _bands(column: Column, starts: tuple[float, ...]) -> tuple[list[str], np.ndarray]:
    assert column.numbers is not None
    starts = tuple(sorted(set(starts))) or (_finite_numbers(column)[0].min(),)
    are_whole = _are_whole(np.append(_finite_numbers(column)[0], starts))

    def between(start: float, end: float) -> str:
        if not are_whole:
            return f"{number_text(start)} to under {number_text(end)}"
        return number_text(start) + (f" to {number_text(end - 1)}" if end - start > 1 else "")

    inner = [between(*pair) for pair in pairwise(starts)]
    names = [f"Under {number_text(starts[0])}", *inner, f"{number_text(starts[-1])} or more"]
    return names, np.where(np.isnan(column.numbers), -1, np.searchsorted(starts, column.numbers, side="right"))


def _named_groups(column: Column, group_of: Mapping[str, str]) -> tuple[list[str], np.ndarray]:
    """Past the most that a table can show, the smallest groups go together."""
    of_value = [group_of.get(value, value) for value in column.values]
    in_order = dict.fromkeys([*group_of.values(), *(of_value[k] for k in column.order)])
    sizes = dict.fromkeys(filter(None, in_order), 0)
    for name, size in zip(of_value, column.sizes.tolist(), strict=True):
        if name:
            sizes[name] += size
    largest = set(sorted(sizes, key=sizes.__getitem__, reverse=True)[:MOST_GROUPS])
    place_of = {name: place for place, name in enumerate(name for name in sizes if name in largest)}
    names = [*place_of, *[ALL_OTHERS] * (len(sizes) > len(largest))]
    return names, np.array([place_of.get(name, len(place_of)) if name else -1 for name in of_value], int)
