"""The classes file: a table with the columns class, words and, optionally, a description, a parent and rules."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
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
    name_key,
    split_words,
)

_NAMED = r"([ _]?names?)?"
_TITLES = {
    "class": rf"(sub[ _-]?)?(class(es)?|labels?|category|categories|topics?|themes?|codes?){_NAMED}|name",
    "words": r"((key|seed)[ _]?)?(words?|terms?|phrases?)([ _]?\d+)?",
    "description": r"descriptions?|definitions?",
    "parent": rf"parents?([ _]?(class|label|category|topic|theme|code))?{_NAMED}|(themes?|groups?|nets?){_NAMED}",
    "unless": r"unless|exclu(de[ds]?|sions?)([ _]?words)?",
    "words_only": r"words?[ _-]?(only|alone)|by[ _]?(its[ _]?)?words([ _]?alone)?",
    "not_forms": r"not[ _-]?forms?",
}
_YES, _NO = ("yes", "y", "true", "x", "1", "1.0"), ("no", "n", "false", "", "0", "0.0")


def read_classes(path: str | Path) -> list[LabelClass]:
    """The classes in a file.

    Args:
        path: A table with the columns `class` and `words`, and optionally the other fields of `LabelClass`.
    """
    file = Path(path)
    classes: dict[str, LabelClass] = {}
    outline = _Outline()
    name = ""
    for row, parent_comes_first in _rows(file):
        if parent_comes_first:
            outline.note(row)
        if not (row.name or row.words or row.description or row.unless):
            continue
        name = row.name or name  # A merged cell, or a name written once above its words.
        if not name:
            first = next(iter(row.words + row.unless), row.description)
            raise WTCError(f"In “{file.name}”, “{first[:60]}” belongs to no class. Give its row one.")
        merged = classes[name.casefold()] = _merged(classes.get(name.casefold(), LabelClass(name)), row)
        # Checked row by row, so that a huge file is refused at once.
        check_classes([merged])
        if len(classes) > limits.MAX_CLASSES:
            raise WTCError(f"“{file.name}” has more than the limit of {limits.MAX_CLASSES:,} classes.")
    if not classes:
        raise WTCError(f"“{file.name}” lists no classes. Add a row for each, with its name and words.")
    check_names_differ(each.name for each in classes.values())
    return as_classes([outline.with_parent(each) for each in classes.values()])


def classes_table(classes: Classes) -> Table:
    rows = [
        (
            each.name,
            ", ".join(each.words),
            each.description,
            each.parent,
            ", ".join(each.unless),
            "yes" * each.words_only,
            ", ".join(each.not_forms),
        )
        for each in as_classes(classes)
    ]
    frame = pd.DataFrame(rows, columns=list(_TITLES), dtype="str")
    return Table(frame.drop(columns=[name for name in frame.columns[3:] if frame[name].eq("").all()]))


class _Outline:
    """Themes to the left of their classes and each written once, as merged cells leave them, hold until the next."""

    def __init__(self) -> None:
        self._theme, self._seen, self._repeats = "", set[str](), False
        self._above: dict[str, list[str]] = {}

    def note(self, row: LabelClass) -> None:
        if row.parent:
            self._repeats |= name_key(row.parent) in self._seen
            self._seen.add(name_key(row.parent))
            self._theme = row.parent
        if row.name and self._theme not in self._above.setdefault(row.name.casefold(), []):
            self._above[row.name.casefold()].append(self._theme)

    def with_parent(self, label_class: LabelClass) -> LabelClass:
        for theme in [] if self._repeats else self._above.get(label_class.name.casefold(), []):
            label_class = _merged(label_class, LabelClass(label_class.name, parent=theme))
        return label_class


def _merged(known: LabelClass, row: LabelClass) -> LabelClass:
    if known.parent and row.parent and name_key(known.parent) != name_key(row.parent):
        raise WTCError(
            f"“{known.name}” is under two themes, “{known.parent[:60]}” and “{row.parent[:60]}”. "
            "A class has one theme: give each of the two a name of its own."
        )
    description = "" if row.description in known.description else row.description
    return replace(
        known,
        words=distinct_words(known.words + row.words),
        description=f"{known.description} {description}".strip(),
        parent=known.parent or row.parent,
        unless=distinct_words(known.unless + row.unless),
        words_only=known.words_only or row.words_only,
        not_forms=distinct_words(known.not_forms + row.not_forms),
    )


def _rows(path: Path) -> Iterator[tuple[LabelClass, bool]]:
    """Each row as it stands, and whether the column of parents is to the left of the names."""
    for table in read_chunks(path, list_column=_TITLES["words"]):
        names, words, descriptions, parents, *rules = (
            [name for name in table.columns if re.fullmatch(title, name, re.IGNORECASE)] for title in _TITLES.values()
        )
        name, parent = _name_and_parent(names, parents)
        if not name or not (words or descriptions or any(rules) or len(table.columns) == len(name + parent)):
            raise WTCError(
                f"“{path.name}” needs a first row that names the columns “class” and “words”. "
                f"Its columns are: {', '.join(name[:40] for name in table.columns[:20])}."
            )
        if words:  # In a spreadsheet, people carry on with one word per cell.
            after = list(zip(table.columns, table.header_rows[0], strict=True))[table.columns.index(words[-1]) + 1 :]
            words += [name for name, _ in takewhile(lambda column: not column[1].strip(), after)]
        parent_comes_first = bool(parent) and table.columns.index(parent[0]) < table.columns.index(name[0])
        fields = (_texts(table, columns) for columns in (name, words, descriptions[:1], parent, *rules))
        for cells in zip(*fields, strict=True):
            yield _row(*cells), parent_comes_first


def _row(name: str, words: str, description: str, parent: str, unless: str, only: str, not_forms: str) -> LabelClass:
    name, parent, only = (" ".join(cell.split()) for cell in (name, parent, only.lower()))
    if only not in _YES + _NO:
        raise WTCError(f"For “{name[:60]}”, the column “words_only” says “{only[:60]}”. Write yes, or leave it empty.")
    return LabelClass(
        name, split_words(words), description.strip(), parent, split_words(unless), only in _YES, split_words(not_forms)
    )


def _name_and_parent(names: list[str], parents: list[str]) -> tuple[list[str], list[str]]:
    """At most one column for each. “Theme” holds the classes if no other column does."""
    # A codebook may have “code” too.
    name = sorted(names, key=lambda name: (name.lower()[:3] != "sub", "class" not in name.lower(), name in parents))[:1]
    if name and name[0].lower().startswith("sub"):  # “Topic” beside “Sub-topic”
        parents = parents + [each for each in names if each.lower()[:5] == name[0].lower()[3:].lstrip(" _-")[:5]]
    others = [each for each in parents if each not in name]
    return name, sorted(others, key=lambda each: "parent" not in each.lower())[:1]


def _texts(table: Table, columns: list[str]) -> list[str]:
    """For each row, the cells of these columns on separate lines."""
    lines: list[list[str]] = [[] for _ in range(len(table))]
    for column in columns:
        for line, cell in zip(lines, cell_values(table.frame[column]), strict=True):
            line.extend(unguard_formula(cell_text(item)) for item in (cell if isinstance(cell, list) else [cell]))
    return [unicodedata.normalize("NFC", "\n".join(line)) for line in lines]
