"""Read JSON Lines."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, to_series
from wtc_core.tables.grid import SKIPPED_BLANK, Tally
from wtc_core.tables.size import check_shape, too_long
from wtc_core.tables.table import ReadOptions, Table, unique_names
from wtc_core.tables.text_file import PARSE_ONCE_BYTES, TextFile

_HALF_CHARACTER = "Half an emoji is shown as “\ufffd” in {rows}, first at line {line}."


def read_json_lines(file: TextFile, rows: int) -> Iterator[Table]:
    file.check_rows(1)
    # A key may first appear on the last line, and every chunk needs the same columns.
    keys: dict[str, Any] = {}
    tally = Tally(file.notes)
    kept: deque[dict[str, Any]] = deque(maxlen=None if file.size < PARSE_ONCE_BYTES else 0)
    count = 0
    for record in _records(file, tally):
        count += 1
        known = len(keys)
        keys.update(record)
        if len(keys) > known:
            file.check_rows(len(keys))
        kept.append(record)
    check_shape(count, len(keys))
    if not keys:
        raise WTCError("It is empty. Choose a file with texts in it.")
    names = dict(zip(unique_names(list(keys)), keys, strict=True))
    records = iter(kept) if kept else _records(file, Tally())
    for start in range(0, count, rows):
        chunk = list(islice(records, rows))
        frame = pd.DataFrame({name: to_series([row.get(key) for row in chunk]) for name, key in names.items()})
        notes = tally.notes() if start + rows >= count else ()
        yield Table(frame, (tuple(keys),), ReadOptions(encoding=file.encoding), notes=notes)


def _records(file: TextFile, tally: Tally) -> Iterator[dict[str, Any]]:
    decode = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            tally.add(SKIPPED_BLANK, number)
            continue
        if len(line) > limits.MAX_ROW_LENGTH:
            raise too_long(f"Line {number:,}", limits.MAX_ROW_LENGTH)
        try:
            record = decode(line.lstrip("\ufeff"))
            if "\\ud" in line or "\\uD" in line:  # Tweets get cut in the middle of a character.
                mended, halves = re.subn("[\ud800-\udfff]", "\ufffd", json.dumps(record, ensure_ascii=False))
                if halves:
                    record = decode(mended)
                    tally.add(_HALF_CHARACTER, number)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise WTCError(
                f'Line {number:,} is not one whole JSON object, such as {{"text": "…"}}. '
                "Correct it: JSON Lines has one object on each line, with no commas between them."
            )
        if len(line) > limits.MAX_CELL_LENGTH and any(
            len(cell_text(value)) > limits.MAX_CELL_LENGTH for value in record.values()
        ):
            raise too_long(f"A value at line {number:,}", limits.MAX_CELL_LENGTH)
        yield record
