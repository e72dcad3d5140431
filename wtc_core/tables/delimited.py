"""Read CSV, TSV and plain text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.grid import BrokenRowError, Layout, Tally, find_layout, grid_tables, sample_size
from wtc_core.tables.header import could_be_names, first_table_row, has_usual_name, is_blank
from wtc_core.tables.size import too_long
from wtc_core.tables.table import ReadOptions, Table
from wtc_core.tables.text_file import PARSE_ONCE_BYTES, TextFile

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ""}
_NEVER_IN_TEXT = "\uffff"  # Stands in for the separator of a single column.
_FENCE = "```"
_SAMPLE_CHARACTERS = 300_000

Record = tuple[int, list[str]]
Quoting = dict[str, Any]
_STANDARD: Quoting = {}
_NO_JOINS: Quoting = {}  # Standard, unless quotes would swallow lines that look like rows.
_SPACED: Quoting = {"skipinitialspace": True}
_BACKSLASH: Quoting = {"escapechar": "\\"}
_PLAIN: Quoting = {"quoting": csv.QUOTE_NONE}
_JOINED = (
    "Quotes join several lines into one cell in {rows}, first at line {line}. "
    "If those lines are separate rows, remove the quotes."
)


def read_delimited(
    file: TextFile, suffix: str, options: ReadOptions, rows: int, list_column: str | None
) -> Iterator[Table]:
    csv.field_size_limit(limits.MAX_CELL_LENGTH)
    head = _head(file, sample_size(options.header_row))
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*', head[0].rstrip("\r\n"), re.IGNORECASE) if head else None
    skip = 1 if declared else 0  # Excel does not show or count that line either.
    head = head[skip:]
    separator = _given_separator(options.separator)
    if separator is None:
        separator = declared[1] if declared else _find_separator(head, suffix, options.header_row)
    header_row = options.header_row
    one_text_per_line = suffix == ".txt" and not separator
    if one_text_per_line and header_row is None and not has_usual_name(head[:1]) and any(map(str.strip, head)):
        header_row = 0
    options = ReadOptions(separator=separator, encoding=file.encoding)

    def parse(quoting: Quoting) -> Iterator[Table]:
        layout = find_layout(_sample(head, separator, quoting), header_row)
        file.check_rows(layout.width, quoted=quoting is not _PLAIN)
        tally = Tally(file.notes)
        if quoting is _PLAIN and not one_text_per_line:
            tally.add("Quotes do not pair up in this file, so they are read as ordinary characters.", 0)
        records = _records(islice(file.lines(), skip, None), skip, separator, quoting, layout, tally)
        records = islice(records, layout.rows_above_data, None)
        if head[0].startswith(_FENCE):
            records = _without_fences(records, tally)
        if list_column:
            records = _gather_list(records, layout, list_column)
        return grid_tables(records, layout, options, rows, tally)

    # The whole file decides how quotes are meant, and a broken line shows before any work is done.
    errors = []
    for quoting in [_PLAIN] if one_text_per_line else _quotings(head, separator):
        try:
            kept = deque(parse(quoting), maxlen=None if file.size < PARSE_ONCE_BYTES else 0)
        except BrokenRowError as error:
            errors.append(error.with_traceback(None))
        else:
            return iter(kept) if kept else parse(quoting)
    raise errors[0]


def _head(file: TextFile, rows: int) -> list[str]:
    head: list[str] = []
    size = 0
    for line in islice(file.lines(), 5 * rows):
        if len(line) > limits.MAX_ROW_LENGTH:
            raise too_long(f"Line {len(head) + 1:,}", limits.MAX_ROW_LENGTH)
        head.append(line)
        size += len(line)
        if size > (_SAMPLE_CHARACTERS if len(head) > rows else limits.MAX_ROW_LENGTH):
            break
    return head


def _given_separator(typed: str | None) -> str | None:
    separator = typed and _SEPARATOR_NAMES.get(typed.lower(), typed)
    if separator and (len(separator) > 1 or separator in '"\r\n'):
        raise WTCError(f"“{typed}” cannot be the separator. Give one character, “tab”, or “none”.")
    return separator


def _sample(head: Sequence[str], separator: str, quoting: Quoting) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(head, delimiter=separator or _NEVER_IN_TEXT, **quoting))
    except csv.Error:
        rows.append(["…"])  # A cell past the limit: the full reading names its line.
    return rows


def _find_separator(head: Sequence[str], suffix: str, header_row: int | None) -> str:
    """The separator that gives the most regular table, or "" for a single column."""
    best, best_score = "", (0.0, False, 0)
    for separator in "\t;,|":
        quoting = _PLAIN if separator == "\t" and suffix == ".txt" else _STANDARD
        rows = _sample(head, separator, quoting)
        start = header_row - 1 if header_row else first_table_row(rows)
        table = [row for row in rows[start:] if len(row) > 1 or not is_blank(row)]
        if not table or len(table[0]) < 2:
            continue
        first = table[0]
        regular = sum(len(row) == len(first) for row in table) / len(table)
        named = has_usual_name(first)
        # In prose a space follows each comma, and in a table it seldom does.
        prose = separator != "\t" and all(cell.startswith(" ") for cell in first[1:])
        if prose:
            spaced = [row for row in _sample(head, separator, _SPACED)[start:] if not is_blank(row)] or table
            regular = sum(len(row) == len(first) for row in spaced) / len(spaced)
        if named:
            plausible = True
        elif suffix == ".txt":
            plausible = not prose and regular > 0.95 and (separator == "\t" or could_be_names(first))
        elif prose:
            plausible = regular > 0.95 and not start and all(len(cell.split()) < 3 for cell in first)
        else:
            plausible = regular > 0.6 or (not start and could_be_names(first))
        score = (named + regular, not prose, len(first))
        if plausible and score > best_score:
            best, best_score = separator, score
    return best


def _quotings(head: Sequence[str], separator: str) -> list[Quoting]:
    """The ways in which the file may mean its quotes, likeliest first."""
    text = "".join(head)
    if separator == "\t":  # Many programs write tabs with no quoting at all, and texts seldom hold one.
        return [_NO_JOINS, _PLAIN, _STANDARD]
    quotings = [_STANDARD]
    if separator.strip() and f"{separator} " in text:
        unquoted = re.sub(r'"[^"]*"', '""', text)
        if (
            not re.search(re.escape(separator) + r'[^\s"]', unquoted) and f"{separator} " in head[0]
        ):  # Typed with a space after each one.
            quotings.insert(0, _SPACED)
        elif f'{separator} "' in unquoted:
            quotings.append(_SPACED)
    if '\\"' in text:
        quotings.append(_BACKSLASH)
    if not (separator and head and head[0].startswith('"') and f'"{separator}"' in head[0]):
        quotings.append(_PLAIN)
    return quotings


def _records(
    lines: Iterable[str], skipped: int, separator: str, quoting: Quoting, layout: Layout, tally: Tally
) -> Iterator[Record]:
    """Each row with the number of the line on which it starts."""
    line, length = skipped + 1, 0

    def measured() -> Iterator[str]:
        nonlocal length
        for text in lines:
            length += len(text)
            if length > limits.MAX_ROW_LENGTH:
                raise too_long(f"The row at line {line:,}", limits.MAX_ROW_LENGTH)
            yield text

    reader = csv.reader(measured(), delimiter=separator or _NEVER_IN_TEXT, strict=True, **quoting)
    plain = quoting is _PLAIN
    first_data_line = skipped + layout.rows_above_data + 1
    try:
        for row in reader:
            if not separator and len(row) > 1:
                row = [_NEVER_IN_TEXT.join(row)]
            end = skipped + reader.line_num
            if end > line and _holds_rows(row, separator):
                if quoting is _NO_JOINS:
                    raise csv.Error
                tally.add(_JOINED, line)
            if plain and len(row) < layout.width and line >= first_data_line and not is_blank(row):
                raise BrokenRowError(f"Line {line:,} has too few cells.")
            yield line, row
            line, length = end + 1, 0
    except csv.Error as error:
        if "field limit" in str(error):
            cell = f"A cell at line {line:,} lacks its closing quote, or"
            raise BrokenRowError(*too_long(cell, limits.MAX_CELL_LENGTH).args) from None
        raise BrokenRowError(
            f"A quote in the row at line {line:,} is not closed where its cell ends. "
            'Close it, and write any quote inside the text twice (""), or save the file again from Excel.'
        ) from None


def _holds_rows(row: Sequence[str], separator: str) -> bool:
    """Whether each line of a row that spans lines has just the separators of a whole row."""
    lines = separator.join(row).splitlines()
    if separator == "," and any(line.count(",") == line.count(", ") for line in lines):
        return False  # The commas of prose.
    return not separator or all(line.count(separator) == len(row) - 1 for line in lines)


def _without_fences(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    """A table copied from a chat or a wiki comes between lines of backticks."""
    for line, row in records:
        if len(row) == 1 and re.fullmatch(_FENCE + r"\w*", row[0]):
            tally.add("Skipped {rows} of backticks around the table, first at line {line}.", line)
        else:
            yield line, row


def _gather_list(records: Iterable[Record], layout: Layout, name: str) -> Iterator[Record]:
    """Put a list that was typed without quotes back into the last column, if that is where it belongs."""
    last = layout.width - 1
    for line, row in records:
        if len(row) > layout.width and re.fullmatch(name, layout.names[last], re.IGNORECASE):
            row = [*row[:last], ",".join(row[last:])]
        yield line, row
