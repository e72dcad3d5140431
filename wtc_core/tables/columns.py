"""Find the column that holds the texts."""

import re
from statistics import fmean

from wtc_core.errors import WTCError
from wtc_core.tables.cells import DATE, NUMBER, cell_text, cell_values
from wtc_core.tables.header import TEXT_NAMES
from wtc_core.tables.table import Table

_SAMPLE = 500
_NOT_TEXT = {
    "dates": DATE,
    "numbers": NUMBER,
    "links or addresses": re.compile(r"https?://\S+|[^\s@]+@[^\s@]+"),
    "ids": re.compile(r"(?=\D*\d)[\w#:./=+-]+|[A-Z]+ \d+", re.ASCII),
}


def column_texts(table: Table, column: str) -> list[str]:
    return list(map(cell_text, cell_values(table.shown(column))))


def find_column(table: Table, name_or_number: str | int) -> str:
    """The column with this name, in any letter case, or else with this number, counted from 1."""
    if name_or_number in table.columns:
        return str(name_or_number)
    wanted = _squeeze(str(name_or_number))
    numbers = [str(number) for number in range(1, len(table.columns) + 1)]
    by_name = [table.columns, *table.header] if isinstance(name_or_number, str) else []
    for titles in (*by_name, numbers):
        for title, name in zip(titles, table.columns, strict=True):
            if wanted and _squeeze(title) == wanted:
                return name
    listed = ", ".join(f"“{name[:60]}”" for name in table.columns[:150])
    raise WTCError(f"There is no column “{name_or_number}”. Give the name or number of one of these: {listed}.")


def guess_text_column(table: Table) -> str:
    """The column with the most varied writing in it, helped by a name such as “comment”."""
    sample = table.take(range(0, len(table), len(table) // _SAMPLE + 1))

    def score(name: str) -> tuple[bool, float]:
        texts = {cell for cell in cell_values(sample.frame[name]) if isinstance(cell, str) and cell.strip()}
        amount = sum(min(len(text), 1_000) for text in texts)
        named = not TEXT_NAMES.isdisjoint(re.split(r"[\W_]+", name.casefold()))
        prose = fmean(" " in text or not text.isascii() for text in texts) if texts else 0
        return bool(texts) and _kind(list(texts)) is None, amount * (0.2 + prose) * (3 if named else 1)

    return max(table.columns, key=score)


def doubt_about_text_column(table: Table, column: str) -> str | None:
    """The question to ask before training on a column that does not look like writing."""
    texts = [text for text in map(str.strip, column_texts(table, column)) if text]
    if not texts:
        doubt = f"The column “{column}” is empty."
    elif kind := _kind(texts[:: len(texts) // _SAMPLE + 1]):
        doubt = f"The column “{column}” looks like {kind}, such as “{texts[0][:40]}”."
    else:
        return None
    better = guess_text_column(table)
    return f"{doubt} " + ("Is it the right column?" if better == column else f"Did you mean “{better}”?")


def _kind(texts: list[str]) -> str | None:
    short = [text.strip() for text in texts if len(text) < 300]
    for kind, pattern in _NOT_TEXT.items():
        if sum(bool(pattern.fullmatch(text)) for text in short) >= 0.8 * len(texts):
            return kind
    return None


def _squeeze(name: str) -> str:
    return re.sub(r"[\s_]+", "", name).casefold()
