"""Read CSV, TSV and plain text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.dialect import (
    NEVER_IN_TEXT,
    Quoting,
    find_separator,
    given_separator,
    likely_quotings,
    row_reader,
    sample_rows,
)
from wtc_core.tables.grid import BrokenRowError, Layout, Tally, find_layout, grid_tables, sample_size
from wtc_core.tables.guard import has_labels, is_fully_guarded, unguard_formula
from wtc_core.tables.header import has_usual_name, is_blank
from wtc_core.tables.size import too_long
from wtc_core.tables.table import ReadOptions, Table
from wtc_core.tables.text_file import PARSE_ONCE_BYTES, TextFile

_FENCE = "```"
_SAMPLE_CHARACTERS = 300_000

Record = tuple[int, list[str]]
_JOINED = (
    "Quotes join several lines into one cell in {rows}, first at line {line}. "
    "If those lines are separate rows, remove the quotes."
)


def read_delimited(
    file: TextFile, suffix: str, options: ReadOptions, rows: int, list_column: str | None
) -> Iterator[Table]:
    csv.field_size_limit(limits.MAX_CELL_LENGTH)
    head = _head(file, sample_size(options.header_row))
    if suffix == ".xls" and "".join(head).lstrip().startswith("<"):
        raise WTCError("It is a web page or XML under the name .xls. Open it in Excel and save it as .xlsx.")
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*', head[0].rstrip("\r\n"), re.IGNORECASE) if head else None
    skip = 1 if declared else 0  # Excel does not show or count that line either.
    head = head[skip:]
    separator = given_separator(options.separator)
    if separator is None:
        separator = declared[1] if declared else find_separator(head, suffix, options.header_row)
    header_row = options.header_row
    one_text_per_line = suffix == ".txt" and not separator
    if one_text_per_line and header_row is None and not has_usual_name(head[:1]) and any(map(str.strip, head)):
        header_row = 0
    options = ReadOptions(separator=separator, encoding=file.encoding)

    def parse(quoting: Quoting) -> Iterator[Table]:
        layout = find_layout(sample_rows(head, separator, quoting), header_row)
        file.check_rows(layout.width, quoted=quoting is not Quoting.PLAIN)
        tally = Tally(file.notes)
        if quoting is Quoting.PLAIN and not one_text_per_line:
            tally.add("Quotes do not pair up in this file, so they are read as ordinary characters.", 0)

        def all_records(tally: Tally) -> Iterator[Record]:
            return _records(islice(file.lines(), skip, None), skip, separator, quoting, layout, tally)

        records: Iterator[Record] = islice(all_records(tally), layout.rows_above_data, None)
        if _starts_like_our_export(file, head, layout) and is_fully_guarded(row for _, row in all_records(Tally())):
            layout = layout.with_titles(unguard_formula)
            records = _unguarded(records, tally)
        if head[0].startswith(_FENCE):
            records = _without_fences(records, tally)
        if list_column:
            records = _gather_list(records, layout, list_column)
        return grid_tables(records, layout, options, rows, tally)

    # The whole file decides how quotes are meant, and a broken line shows before any work is done.
    errors = []
    for quoting in [Quoting.PLAIN] if one_text_per_line else likely_quotings(head, separator):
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

    reader = row_reader(measured(), separator, quoting, strict=True)
    plain = quoting is Quoting.PLAIN
    first_data_line = skipped + layout.rows_above_data + 1
    try:
        for row in reader:
            if not separator and len(row) > 1:
                row = [NEVER_IN_TEXT.join(row)]
            end = skipped + reader.line_num
            if end > line and _holds_rows(row, separator):
                if quoting is Quoting.NO_JOINS:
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


def _starts_like_our_export(file: TextFile, head: Sequence[str], layout: Layout) -> bool:
    """An exact export differs in its line ends."""
    if not layout.header or layout.rows_above_data > len(layout.header) or not has_labels(layout.header[0]):
        return False
    breaks_in_titles = len(re.findall(r"\r\n?|\n", ",".join(layout.header[0])))
    return file.has_utf8_mark and head[breaks_in_titles].endswith("\r\n")


def _unguarded(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    for line, row in records:
        texts = list(map(unguard_formula, row))
        if texts != row:
            tally.add("This is a labelled export, so the ' that it put before formulas is taken off in {rows}.", line)
        yield line, texts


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
