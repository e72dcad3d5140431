"""A table's other columns as values, numbers, weights or dates. Each is read once while its table lives."""

import re
from collections.abc import Callable, Collection, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.stats.scales import is_off_the_scale, scale_places
from wtc_core.tables import AmbiguousDatesError, Table, column_dates, column_texts

MOST_STEPS = 12  # a numeric column with more values is banded
_MOST_ON_A_SCALE = 200
_MOSTLY = 0.8
_SAMPLE = 300
_MOST_GROUPS_OFFERED = 60
_LABELLED_STEP = re.compile(r"(-?\d+)\s*[-–=:.()]\s*([^\W\d]\D*)")  # "5 - Very good"
_LABELLED_END = re.compile(r"(-?\d+)[-–=:.()\s]+([^\W\d]\D*)")  # "10 Very likely", among bare numbers
_TIME_OF_DAY = r"(?:T|,? +)\d{1,2}:\d\d.*"
_READ: WeakKeyDictionary[Table, dict[Any, Any]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    wording: str  # the question, where the file has it under the name; or else the name
    values: list[str]  # each once, as it is most often written, whatever its capitals
    of_row: np.ndarray  # each row's place in `values`, or -1 where it is blank
    codes: Mapping[str, float]  # the numbers that the file has behind its labels

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of_row + 1, minlength=len(self.values) + 1)[1:]

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """Of each value, NaN for one such as "Don't know". Nothing unless the column is mostly numbers."""
        numbers = _as_numbers(self.values)
        if len(self.values) <= _MOST_ON_A_SCALE:
            labelled = _LABELLED_END if np.isfinite(numbers).any() else _LABELLED_STEP
            for k in np.flatnonzero(np.isnan(numbers)):
                match = labelled.fullmatch(value := self.values[k])
                if not is_off_the_scale(match[2] if match else value):
                    numbers[k] = self.codes.get(value, float(match[1]) if match else np.nan)
        if self.codes and np.isfinite(numbers).any():
            return numbers
        return numbers if self.sizes[np.isfinite(numbers)].sum() > _MOSTLY * self.sizes.sum() else None

    @cached_property
    def places(self) -> np.ndarray | None:
        """What to sort the values by, if they have an order of their own."""
        if self.numbers is not None:
            return np.nan_to_num(self.numbers, nan=np.inf)
        return scale_places(self.values) if len(self.values) <= _MOST_ON_A_SCALE else None

    @cached_property
    def order(self) -> np.ndarray:
        """The values in their own order, or else commonest first, with "Other" and the like at the end."""
        if self.places is not None:
            return np.argsort(self.places, kind="stable")
        is_last = [len(self.values) <= _MOST_ON_A_SCALE and is_off_the_scale(value) for value in self.values]
        return np.lexsort((-self.sizes, np.array(is_last, bool)))

    @property
    def is_banded(self) -> bool:
        return self.numbers is not None and np.isfinite(self.numbers).sum() - len(self.codes) > MOST_STEPS

    def scores(self, left_out: Collection[str] = ()) -> tuple[np.ndarray, str] | None:
        """A number per row, NaN where there is none, and how words were scored. Nothing if it has no mean."""
        scores, key = self.numbers, "Scored by the codes in the file." * bool(self.codes)
        if scores is None:
            if self.places is None or len(self.values) > MOST_STEPS:
                return None
            steps = [k for k in self.order if np.isfinite(self.places[k]) and self.values[k] not in left_out]
            if len(steps) < 2:
                return None
            scores = np.full(len(self.values), np.nan)
            scores[steps] = range(1, len(steps) + 1)
            key = f"Scored from 1 for “{self.values[steps[0]]}” to {len(steps)} for “{self.values[steps[-1]]}”."
        if left_out:
            scores = np.where([value in left_out for value in self.values], np.nan, scores)
        return np.append(scores, np.nan)[self.of_row], key


@dataclass(frozen=True)
class ColumnKinds:
    """The columns that are worth offering for each use."""

    groups: list[str]
    dates: list[str]
    numbers: list[str]  # rating scales in words too
    weights: list[str]


def read_column(table: Table, name: str) -> Column:
    return _once(table, ("values", name), lambda: _read_column(table, name))


def read_dates(table: Table, name: str, day_first: bool | None = None) -> pd.Series | None:
    """Each row's day. Without their times there are few distinct dates to read."""

    def read() -> pd.Series | None:
        days = _texts(table, name).str.replace(_TIME_OF_DAY, "", regex=True)
        return column_dates(Table(days.to_frame(name)), name, day_first)

    return _once(table, ("dates", name, day_first), read)


def read_weights(table: Table, name: str) -> np.ndarray:
    """A weight per row. A blank is 0, which leaves the row out."""
    column = read_column(table, name)
    numbers = _once(table, ("weights", name), lambda: _as_numbers(column.values, has_thousands=False))
    if len(wrong := np.flatnonzero(~(numbers >= 0))):
        raise WTCError(
            f"The column “{name}” cannot be the weight: “{column.values[wrong[0]][:40]}” is not a number of 0 or more."
        )
    if not numbers.any():
        raise WTCError(f"The column “{name}” cannot be the weight: it has no number above 0.")
    return np.append(numbers, 0)[column.of_row]


def wording_of(table: Table, name: str) -> str:
    """Survey tools put the question under the name, and Qualtrics its own JSON under that."""
    place = table.columns.index(name)
    below = (row[place].strip() for row in table.header[1:])
    wording = next((cell for cell in below if cell and not cell.startswith("{")), "")
    if not wording or wording.casefold() in ("response", "open-ended response", name.casefold()):
        return name
    # SurveyMonkey has the question above and one of its items below.
    return wording if len(wording) >= len(name) else f"{name}: {wording}"


def column_kinds(table: Table) -> ColumnKinds:
    """Judged from a sample of the rows."""
    return _once(table, "kinds", lambda: _column_kinds(table))


def _column_kinds(table: Table) -> ColumnKinds:
    picked = np.random.default_rng(0).choice(len(table), min(len(table), _SAMPLE), replace=False)
    sample, kinds = table.take(picked), ColumnKinds([], [], [], [])
    for name in table.columns:
        column = _read_column(sample, name)
        if _has_dates(sample, name):
            kinds.dates.append(name)
        elif column.numbers is not None:
            kinds.groups.append(name)
            kinds.numbers.append(name)
            if (column.numbers >= 0).all():
                kinds.weights.append(name)
        elif len(column.values) <= max(_MOST_GROUPS_OFFERED * (len(table) > _SAMPLE), 0.7 * column.sizes.sum(), 5):
            kinds.groups.append(name)
            if column.scores() is not None:
                kinds.numbers.append(name)
    return kinds


def _has_dates(table: Table, name: str) -> bool:
    try:
        return column_dates(table, name) is not None
    except AmbiguousDatesError:
        return True


def _once(table: Table, key: Any, read: Callable[[], Any]) -> Any:
    kept = _READ.setdefault(table, {})
    if key not in kept:
        try:
            kept[key] = read()
        except AmbiguousDatesError as question:  # kept too, as the page asks it on every redraw
            kept[key] = copy(question)
    if isinstance(kept[key], AmbiguousDatesError):
        raise copy(kept[key])
    return kept[key]


def _texts(table: Table, name: str) -> pd.Series:
    cells = table.shown(name)
    return (cells.fillna("") if cells.dtype == "str" else pd.Series(column_texts(table, name), dtype="str")).str.strip()


def _read_column(table: Table, name: str) -> Column:
    written = _texts(table, name)
    codes, spellings = pd.factorize(written.mask(written == ""))
    commonest = np.argsort(-np.bincount(codes + 1, minlength=len(spellings) + 1)[1:], kind="stable")
    keys = spellings[commonest].str.lower().str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)
    value_of = np.full(len(spellings) + 1, -1)
    value_of[commonest] = pd.factorize(keys)[0]
    values = spellings[commonest][~keys.duplicated()].str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)
    return Column(name, wording_of(table, name), values.tolist(), value_of[codes], table.codes.get(name, {}))


def _as_numbers(values: list[str], has_thousands: bool = True) -> np.ndarray:
    """A comma is a decimal mark, unless every comma in the column could set off thousands."""
    texts = pd.Series(values, dtype="str").str.replace("^[$€£] ?| ?[%$€£]$", "", regex=True)
    texts = texts.where(texts.str.fullmatch(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"))
    with_comma = texts[texts.str.contains(",", regex=False)]
    in_thousands = with_comma.str.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?").all()
    if in_thousands and (has_thousands or texts.str.contains(".", regex=False).any()):
        texts = texts.str.replace(",", "")
    else:
        texts[with_comma.index] = with_comma.str.replace(".", "").str.replace(",", ".")
    numbers = pd.to_numeric(texts, errors="coerce").to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)
