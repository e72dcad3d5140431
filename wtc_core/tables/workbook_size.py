"""Measure a zipped workbook before it is read, since a sheet is read whole."""

import re
import string
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.size import check_bytes, check_shape, too_long

_BLOCK = 1 << 20
_DIGITS, _LETTERS = string.digits.encode(), string.ascii_uppercase.encode()
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATS = re.compile(rb"-repeated=.(\d{1,12})")


def check_workbook_size(path: Path) -> None:
    """A small workbook can unpack to any size, span billions of empty cells, or repeat one long text."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), limits.MAX_WORKBOOK_BYTES)
        shared: list[int] = []
        for name in sorted(archive.namelist(), key=lambda name: "sharedstrings" not in name.lower()):
            if "sharedstrings" in name.lower():
                for block in _blocks(archive, name, b"</si>"):
                    shared.extend(map(len, block.split(b"</si>")[:-1]))
            elif "worksheets/" in name:
                _check_sheet(_blocks(archive, name, b"</row>"), shared)
            elif name == "content.xml":
                _check_ods(_blocks(archive, name, b"</table:table-row>"))


def _check_sheet(blocks: Iterator[bytes], shared: list[int]) -> None:
    rows = columns = size = 0
    for block in blocks:
        # A cell that closes at once is only formatted, and takes no room.
        if filled := re.findall(rb' r="([A-Z]{1,9}\d{1,12})"[^>]*(?<!/)>(?!</c>)', block):
            addresses = b" ".join(filled)
            columns = max(columns, *map(column_number, set(addresses.translate(None, _DIGITS).split())))
            rows = max(rows, *map(int, set(addresses.translate(None, _LETTERS).split())))
        used = map(int, re.findall(rb't="s"[^>]*>\s*<v>(\d{1,12})<', block))
        size += sum(shared[index] for index in used if index < len(shared))
        _check_span(rows, columns, size)


def _check_ods(blocks: Iterator[bytes]) -> None:
    """OpenDocument gives no cell its address, but says how often each row and cell is repeated."""
    row = column = rows = columns = size = 0
    height = 1
    for block in blocks:
        parts = _ODS_TAG.split(block)
        for tag, attributes, content in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                _check_span(rows, columns, size)
                row = rows = columns = 0
            elif tag == b"table-row":
                row, column, height = row + repeats, 0, repeats
            else:
                column += repeats
                if b"value" in attributes or b"formula" in attributes:
                    rows, columns = row, max(columns, column)
                    size += len(content) * repeats * height
        _check_span(rows, columns, size)


def _check_span(rows: int, columns: int, size: int) -> None:
    check_bytes(size, limits.MAX_WORKBOOK_BYTES)
    check_shape(rows, columns)
    if rows * columns > limits.MAX_SHEET_CELLS:
        raise WTCError(
            f"A sheet spans {rows:,} rows and {columns:,} columns, more than the limit of "
            f"{limits.MAX_SHEET_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
        )


@lru_cache(maxsize=1 << 14)
def column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _blocks(archive: zipfile.ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    """A part of the workbook in pieces, each cut after a closing tag where there is one."""
    rest = b""
    with archive.open(name) as part:
        while block := part.read(_BLOCK):
            whole, found, rest = (rest + block).rpartition(end)
            yield whole + found
            if len(rest) > limits.MAX_ROW_LENGTH:
                if b"<" not in rest[-limits.MAX_ROW_LENGTH :]:
                    raise too_long("A cell", limits.MAX_CELL_LENGTH)
                yield rest
                rest = b""
    yield rest
