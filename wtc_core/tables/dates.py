"""Read a column as dates."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.tables.cells import DATE
from wtc_core.tables.columns import column_texts
from wtc_core.tables.table import Table

_YEAR_LAST = re.compile(r"(\d{1,2})([-/.])(\d{1,2})[-/.](\d{4}|\d{2})\b")
# A date that lost its format in Excel is a count of days: these are from 1982 to 2064.
_EXCEL_DAY = r"[345]\d{4}(?:\.\d+)?"
_DATE_NAME = re.compile(r"(?i:(?<![a-z])(?:date|datum|fecha|timestamp))|Date")
_ZONE = re.compile(r"(:\d\d(?:\.\d+)?(?: ?[AaPp][Mm])?) ?(?:Z|[A-Z]{3,4})?(?:[-+][\d:]+)?$")


class AmbiguousDatesError(WTCError):
    """Only the user can say whether the day or the month comes first."""

    example = ""  # A date that is in doubt.


def column_dates(table: Table, column: str, day_first: bool | None = None) -> pd.Series | None:
    """Each row's date and time as written, without its time zone; `None` if these are not dates.

    `day_first` is for dates such as 01/02/2024, where the rest of the column does not settle them.
    """
    texts = pd.Series(column_texts(table, column), dtype=object).str.strip()
    is_count = texts.str.fullmatch(_EXCEL_DAY).astype(bool)
    if is_count.any() and _DATE_NAME.search(column):
        counted = pd.to_datetime(pd.to_numeric(texts[is_count]), unit="D", origin="1899-12-30")
        texts[is_count] = counted.dt.round("s").astype(str)
    filled = texts[texts != ""]
    sample = filled.iloc[:: len(filled) // 200 + 1]
    if sample.empty or sum(bool(DATE.fullmatch(text)) for text in sample) < 0.8 * len(sample):
        return None
    written = pd.Series([text for text in filled.unique() if DATE.fullmatch(text)], dtype=object)
    local = written.str.replace(_ZONE, r"\1", regex=True)
    found = {match[0]: match for text in local if (match := _YEAR_LAST.match(text))}
    year_first = _as_year_first(found.values(), column, day_first)
    local = local.map(
        lambda text: year_first[date[0]] + text[date.end() :] if (date := _YEAR_LAST.match(text)) else text
    )
    dates = pd.to_datetime(local, format="mixed", errors="coerce")
    return None if dates.isna().all() else texts.map(dates.set_axis(written))


class _Spelling(NamedTuple):
    mark: str
    year_digits: int
    is_padded: bool | None  # 10/11 does not show it.

    @classmethod
    def of(cls, date: re.Match[str]) -> "_Spelling":
        has_zero, has_lone_digit = "0" in (date[1][0], date[3][0]), len(date[1] + date[3]) < 4
        return cls(date[2], len(date[4]), has_zero if has_zero or has_lone_digit else None)


def _as_year_first(dates: Collection[re.Match[str]], column: str, day_first: bool | None) -> dict[str, str]:
    settled = _settled_orders(dates)
    written = {}
    for date in dates:
        order = _own_order(date)
        if order is None and int(date[1]) != int(date[3]):
            order = settled.get(_Spelling.of(date), day_first)
            if order is None:
                raise _question(date, dates, column)
        day, month = (date[1], date[3]) if order else (date[3], date[1])
        year = date[4] if len(date[4]) == 4 else ("20" if date[4] < "69" else "19") + date[4]
        written[date[0]] = f"{year}-{month:0>2}-{day:0>2}"
    return written


def _question(date: re.Match[str], dates: Collection[re.Match[str]], column: str) -> AmbiguousDatesError:
    message = f"In the column “{column}”, “{date[0]}” could have the day or the month first. Say which."
    if {True, False} <= set(map(_own_order, dates)):
        message += " The column has dates both ways: your answer is only for those that it leaves in doubt."
    error = AmbiguousDatesError(message)
    error.example = date[0]
    return error


def _own_order(date: re.Match[str]) -> bool | None:
    """Whether the day comes first, if a number past 12 shows it."""
    first, second = int(date[1]) > 12, int(date[3]) > 12
    return first if first != second else None


def _settled_orders(dates: Collection[re.Match[str]]) -> dict[_Spelling, bool]:
    """For each spelling whose dates show one order, whether the day comes first."""
    orders: dict[_Spelling, set[bool | None]] = defaultdict(set)
    for date in dates:
        orders[_Spelling.of(date)].add(_own_order(date))
    settled = {}
    for spelling, own in orders.items():
        padded, bare, either = (orders.get(spelling._replace(is_padded=way), set()) for way in (True, False, None))
        shown = (padded | bare | either if spelling.is_padded is None else own - {None} or either) - {None}
        if len(shown) == 1 or (not shown and spelling.mark == "."):  # Where dates have dots, the day comes first.
            settled[spelling] = False not in shown
    return settled
