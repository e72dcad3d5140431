"""Read JSON and JSON Lines."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import pandas as pd

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, to_series
from wtc_core.tables.grid import SKIPPED_BLANK, Tally
from wtc_core.tables.nested import Shape, value_at
from wtc_core.tables.size import check_bytes, check_shape, too_long
from wtc_core.tables.table import ReadOptions, Table, unique_names
from wtc_core.tables.text_file import PARSE_ONCE_BYTES, TextFile

_HALF_CHARACTER = "Half an emoji is shown as “\ufffd” in {rows}, first at %s {line}."
_decode = json.JSONDecoder(strict=False).decode

Record = dict[str, Any]


def read_json(file: TextFile, suffix: str, rows: int) -> Iterator[Table]:
    """Either kind goes under either name, so the first lines decide."""
    first, *more = [line.strip() for line in islice(filter(str.strip, file.lines()), 2)] or [""]
    opens_document = first.startswith("[") or first == "{" or suffix == ".json"
    if not (first and opens_document) or (more and _is_whole(first)):
        file.check_rows(1)
        return _tables(file, lambda tally: _line_records(file, tally), rows, file.check_rows, ())
    check_bytes(file.size, limits.MAX_JSON_BYTES)
    text = "".join(file.lines())
    try:
        items, notes = _find_items(_decode(text))
    except json.JSONDecodeError as error:
        raise WTCError(
            f"It is not valid JSON at line {error.lineno:,}, character {error.colno:,}. Correct it, or export it again."
        ) from None
    except (RecursionError, ValueError):
        raise WTCError("Its JSON is nested too deeply, or has an endless number. Export it again.") from None
    check_shape(len(items), 1)
    may_have_halves = _may_have_halves(text)

    def records(tally: Tally) -> Iterator[Record]:
        for number, item in enumerate(items, 1):
            if isinstance(item, list):
                raise WTCError(f'Item {number:,} is a list. Each row must be a text or an object: {{"text": "…"}}.')
            record = item if isinstance(item, dict) else {} if item is None else {"text": item}
            _check_values(record, f"item {number:,}")
            yield _mended(record, tally, "item", number) if may_have_halves else record

    return _tables(file, records, rows, lambda columns: check_shape(len(items), columns), notes)


def _is_whole(line: str) -> bool:
    try:
        _decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _find_items(document: Any) -> tuple[Sequence[Any], tuple[str, ...]]:
    """The rows: a list, columns as pandas writes them, objects by id, or the one list inside an object."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document], ()
    values = list(document.values())
    if values and all(isinstance(value, dict) for value in values):
        if all(value.keys() == values[0].keys() for value in values) and all(map(str.isdigit, values[0])):
            return [{key: column[row] for key, column in document.items()} for row in values[0]], ()
        if len(values) > 2 and all(value.keys() & values[0].keys() for value in values):
            (title,) = unique_names([*dict.fromkeys(key for value in values for key in value), "key"])[-1:]
            return [{title: key} | value for key, value in document.items()], ()
    lists = dict(_lists(document))
    tables = [key for key, items in lists.items() if isinstance(items[0], dict)]
    if not tables and len(lists) == len(values) and len(set(map(len, values))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)], ()
    if not lists:
        return [document], ()
    key = max(tables or lists, key=lambda key: len(lists[key]))
    return lists[key], (f"Read the list “{key[:60]}”. Anything outside it is left out.",)


def _lists(document: Record, above: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{above}{key}.")
        elif isinstance(value, list) and value:
            yield above + key, value


def _tables(
    file: TextFile,
    read: Callable[[Tally], Iterable[Record]],
    rows: int,
    check_width: Callable[[int], None],
    notes: tuple[str, ...],
) -> Iterator[Table]:
    # A key may first appear in the last record, and every chunk needs the same columns.
    shape, tally = Shape(), Tally(file.notes + notes)
    kept: deque[Record] = deque(maxlen=None if file.size < PARSE_ONCE_BYTES else 0)
    count = 0
    for record in read(tally):
        count += 1
        known = len(shape.keys)
        shape.add(record)
        if len(shape.keys) > known:
            check_width(len(shape.keys))
        kept.append(record)
    paths = shape.paths()
    check_shape(count, len(paths))
    if not paths:
        raise WTCError("It is empty. Choose a file with texts in it.")
    titles = tuple(map(".".join, paths))
    names = dict(zip(unique_names(titles), paths, strict=True))
    opened = dict.fromkeys(path[0] for path in paths if len(path) > 1)
    records = iter(kept or read(Tally()))
    for start in range(0, count, rows):
        chunk = list(islice(records, rows))
        frame = pd.DataFrame({name: to_series([value_at(row, path) for row in chunk]) for name, path in names.items()})
        objects = {key: pd.Series([row.get(key) for row in chunk], dtype=object) for key in opened}
        notes = tally.notes() if start + rows >= count else ()
        yield Table(frame, (titles,), ReadOptions(encoding=file.encoding), notes=notes, objects=objects)


def _line_records(file: TextFile, tally: Tally) -> Iterator[Record]:
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            tally.add(SKIPPED_BLANK, number)
            continue
        if len(line) > limits.MAX_ROW_LENGTH:
            raise too_long(f"Line {number:,}", limits.MAX_ROW_LENGTH)
        try:
            record = _decode(line.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise WTCError(
                f'Line {number:,} is not one whole JSON object, such as {{"text": "…"}}. '
                "Correct it: JSON Lines has one object on each line, with no commas between them."
            )
        if len(line) > limits.MAX_CELL_LENGTH:
            _check_values(record, f"line {number:,}")
        yield _mended(record, tally, "line", number) if _may_have_halves(line) else record


def _check_values(record: Record, place: str) -> None:
    if any(len(cell_text(value)) > limits.MAX_CELL_LENGTH for value in record.values()):
        raise too_long(f"A value at {place}", limits.MAX_CELL_LENGTH)


def _may_have_halves(text: str) -> bool:
    return "\\ud" in text or "\\uD" in text


def _mended(record: Record, tally: Tally, unit: str, number: int) -> Record:
    """Tweets get cut in the middle of a character."""
    mended, halves = re.subn("[\ud800-\udfff]", "\ufffd", json.dumps(record, ensure_ascii=False))
    if halves:
        tally.add(_HALF_CHARACTER % unit, number)
    return _decode(mended) if halves else record
