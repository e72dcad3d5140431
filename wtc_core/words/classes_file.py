"""The classes file: a table with the columns class, words and, optionally, description."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import pandas as pd

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables import Table, read_chunks
from wtc_core.tables.cells import cell_text, cell_values
from wtc_core.tables.guard import unguard_formula
from wtc_core.words.classes import (
    Classes,
    LabelClass,
    as_classes,
    check_classes,
    check_names_differ,
    distinct_words,
    split_words,
)

_TITLES = {
    "class": r"(class(es)?|labels?|category|categories|topics?|themes?|codes?)([ _]?names?)?|name",
    "words": r"((key|seed)[ _]?)?(words?|terms?|phrases?)([ _]?\d+)?",
    "description": r"descriptions?|definitions?",
}


def read_classes(path: str | Path) -> list[LabelClass]:
    """The classes in a file.

    Args:
        path: A table with the columns `class` and `words`, and optionally `description`.
    """
    classes: dict[str, LabelClass] = {}
    name = ""
    for typed_name, words, description in _rows(Path(path)):
        if not (typed_name or words or description):
            continue
        name = typed_name or name  # A merged cell, or a name written once above its words.
        if not name:
            first = words[0] if words else description
            raise WTCError(f"In “{Path(path).name}”, “{first[:60]}” belongs to no class. Give its row one.")
        known = classes.get(name.casefold(), LabelClass(name))
        if description in known.description:
            description = ""
        merged = LabelClass(
            known.name, distinct_words(known.words + words), f"{known.description} {description}".strip()
        )
        classes[name.casefold()] = merged
        # Checked row by row, so that a huge file is refused at once.
        check_classes([merged])
        if len(classes) > limits.MAX_CLASSES:
            raise WTCError(f"“{Path(path).name}” has more than the limit of {limits.MAX_CLASSES:,} classes.")
    if not classes:
        raise WTCError(f"“{Path(path).name}” lists no classes. Add a row for each, with its name and words.")
    check_names_differ(each.name for each in classes.values())
    return as_classes(list(classes.values()))


def classes_table(classes: Classes) -> Table:
    rows = [(each.name, ", ".join(each.words), each.description) for each in as_classes(classes)]
    return Table(pd.DataFrame(rows, columns=list(_TITLES), dtype="str"))


def _rows(path: Path) -> Iterator[tuple[str, tuple[str, ...], str]]:
    for table in read_chunks(path, list_column=_TITLES["words"]):
        names, words, descriptions = (
            [name for name in table.columns if re.fullmatch(title, name, re.IGNORECASE)] for title in _TITLES.values()
        )
        if not names or not (words or descriptions or len(table.columns) == 1):
            raise WTCError(
                f"“{path.name}” needs a first row that names the columns “class” and “words”. "
                f"Its columns are: {', '.join(name[:40] for name in table.columns[:20])}."
            )
        if words:  # In a spreadsheet, people carry on with one word per cell.
            after = list(zip(table.columns, table.header_rows[0], strict=True))[table.columns.index(words[-1]) + 1 :]
            words += [name for name, _ in takewhile(lambda column: not column[1].strip(), after)]
        name = min(names, key=lambda name: "class" not in name.lower())  # A codebook may have “code” too.
        for cells in zip(*(_texts(table, columns) for columns in ([name], words, descriptions[:1])), strict=True):
            yield " ".join(cells[0].split()), split_words(cells[1]), cells[2].strip()


def _texts(table: Table, columns: list[str]) -> list[str]:
    """For each row, the cells of these columns on separate lines."""
    lines: list[list[str]] = [[] for _ in range(len(table))]
    for column in columns:
        for line, cell in zip(lines, cell_values(table.frame[column]), strict=True):
            line.extend(unguard_formula(cell_text(item)) for item in (cell if isinstance(cell, list) else [cell]))
    return [unicodedata.normalize("NFC", "\n".join(line)) for line in lines]
