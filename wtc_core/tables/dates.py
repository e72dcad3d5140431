"""Read a column as dates."""

import re

import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.tables.cells import DATE
from wtc_core.tables.columns import column_texts
from wtc_core.tables.table import Table

_YEAR_LAST = r"^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})\b"
# A date that lost its format in Excel is a count of days: these are from 1982 to 2064.
_EXCEL_DAY = r"[345]\d{4}(?:\.\d+)?"
_DATE_NAME = re.compile(r"(?i:(?<![a-z])(?:date|datum|fecha|timestamp))|Date")
_ZONE = re.compile(r"(:\d\d(?:\.\d+)?(?: ?[AaPp][Mm])?) ?(?:Z|[A-Z]{3,4})?(?:[-+][\d:]+)?$")


class AmbiguousDatesError(WTCError):
    """Only the user can say whether the day or the month comes first."""


def column_dates(table: Table, column: str, day_first: bool | None = None) -> pd.Series | None:
    """Each row's date and time as written, without its time zone; `None` if these are not dates.

    `day_first` is needed only if every date could be read both ways, as 01/02/2024 can.
    """
    texts = pd.Series(column_texts(table, column), dtype=object).str.strip()
    filled = texts[texts != ""]
    sample = filled.iloc[:: len(filled) // 200 + 1]
    if not filled.empty and _DATE_NAME.search(column) and filled.str.fullmatch(_EXCEL_DAY).all():
        return pd.to_datetime(pd.to_numeric(texts), unit="D", origin="1899-12-30").dt.round("s")
    if sample.empty or sum(bool(DATE.fullmatch(text)) for text in sample) < 0.8 * len(sample):
        return None
    written = pd.Series([text for text in filled.unique() if DATE.fullmatch(text)], dtype=object)
    local = written.str.replace(_ZONE, r"\1", regex=True)
    parts = local.str.extract(_YEAR_LAST).dropna().astype(int)
    if not parts.empty:
        if day_first is None:
            day_first = _day_comes_first(parts, written, column)
        local = local.map(lambda text: re.sub(_YEAR_LAST, lambda date: _year_first(date, day_first), text))
    dates = pd.to_datetime(local, format="mixed", errors="coerce")
    return None if dates.isna().all() else texts.map(dates.set_axis(written))


def _day_comes_first(parts: pd.DataFrame, written: pd.Series, column: str) -> bool:
    days_first, days_second = (written[parts.index[parts[position] > 12]] for position in (0, 1))
    if days_first.empty != days_second.empty:
        return days_second.empty
    if not days_first.empty:
        raise WTCError(
            f"The column “{column}” has both “{days_first.iloc[0]}” and “{days_second.iloc[0]}”. "
            "Write all its dates one way, best as 2024-12-31."
        )
    unclear = written[parts.index[parts[0] != parts[1]]]
    unclear = unclear[~unclear.str.match(r"\d+\.")]  # Where dates have dots, the day comes first.
    if not unclear.empty:
        raise AmbiguousDatesError(
            f"In the column “{column}”, “{unclear.iloc[0]}” could have the day or the month first. Say which."
        )
    return True


def _year_first(date: re.Match[str], day_first: bool | None) -> str:
    day, month = (date[1], date[2]) if day_first else (date[2], date[1])
    year = date[3] if len(date[3]) == 4 else ("20" if date[3] < "69" else "19") + date[3]
    return f"{year}-{month:0>2}-{day:0>2}"
