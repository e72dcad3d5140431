"""Texts and labels as a program gives them: lists, pandas, NumPy or Arrow."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import pandas as pd
import pyarrow as pa

from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import Sentiment, Sentiments
from wtc_core.words.classes import LABEL_SEPARATOR, name_key, whole_characters

Labels = Iterable[Any] | Mapping[int, Any]


def as_texts(texts: Iterable[Any]) -> list[str]:
    """A missing text is an empty one."""
    if not _is_column(texts):
        raise WTCError("Give the texts as a list or as one column, such as `[text]` or `table['text']`.")
    return [whole_characters(text) if isinstance(text, str) else _as_text(text, row) for row, text in enumerate(texts)]


def class_numbers(y: Labels, rows: int, classes: Sequence[str], multi_label: bool) -> dict[int, list[int]]:
    """The classes of each row that is answered. None and NaN are no answer; "" and [] answer "no class"."""
    cells = {row: cell for row, given in _by_row(y, rows) if (cell := _value(given)) is not None}
    numbers = {name_key(name): number for number, name in enumerate(classes)}
    numbers |= {name: number for number, name in enumerate(classes)}

    def find(label: Any) -> int | None:
        name = f"{label:.0f}" if isinstance(label, float) and label.is_integer() else str(label)
        return numbers.get(name, numbers.get(name_key(name)))

    if all(isinstance(cell, Real) for cell in cells.values()) and None in map(find, cells.values()):
        return _by_position(cells, classes)
    answers = {}
    for row, cell in cells.items():
        if isinstance(cell, str):
            labels = cell.split(LABEL_SEPARATOR) if multi_label and find(cell) is None else [cell]
        else:
            labels = [_value(label) for label in cell] if _is_column(cell) else [cell]
        found = {str(label): find(label) for label in labels if label is not None and str(label).strip()}
        if unknown := [label for label, number in found.items() if number is None]:
            raise WTCError(f"The label “{unknown[0][:60]}” of text {row} is not the name of a class.")
        answers[row] = list(dict.fromkeys(number for number in found.values() if number is not None))
    return answers


def given_sentiments(
    sentiments: Labels, rows: int, classes: Sequence[str], answers: Mapping[int, Sequence[int]]
) -> dict[int, Sentiments]:
    """By row and class number. Those that do not name their classes go with the row's `answers`."""
    found = {}
    for row, given in _by_row(sentiments, rows):
        if isinstance(given, Mapping):
            named = (class_numbers({row: [name]}, rows, classes, False)[row] for name in given)
            pairs = [(k, value) for own, value in zip(named, given.values(), strict=True) for k in own]
        else:
            pairs = paired_sentiments(given, answers.get(row, ()), f"Text {row}")
        found[row] = {k: Sentiment.named(value) for k, value in pairs if _is_filled(value)}
    return {row: own for row, own in found.items() if own}


def paired_sentiments(cell: Any, labels: Sequence[int], where: str) -> list[tuple[int, Any]]:
    """A cell has a value for each label, in their order, or one for them all. Without labels it says nothing."""
    cell = _value(cell)
    values = cell.split(LABEL_SEPARATOR) if isinstance(cell, str) else list(cell) if _is_column(cell) else [cell]
    if not labels or not any(map(_is_filled, values)):
        return []
    if len(values) not in (1, len(labels)):
        raise WTCError(
            f"{where} has {len(values)} sentiments for {len(labels)} label{'s' * (len(labels) > 1)}. "
            "Give one for each label, in their order, or one for them all."
        )
    pairs = zip(labels, values * (len(labels) // len(values)), strict=True)
    return [(label, value) for label, value in pairs if _is_filled(value)]


def _is_filled(cell: Any) -> bool:
    return _value(cell) is not None and bool(str(cell).strip())


def _by_row(y: Labels, rows: int) -> list[tuple[int, Any]]:
    if isinstance(y, Mapping):
        for row in y:
            if not (isinstance(row, Integral) and 0 <= int(row) < rows):
                raise WTCError(f"There is a correction for text {row}, but the texts count from 0 to {rows - 1:,}.")
        return [(int(row), cell) for row, cell in y.items()]
    if not _is_column(y):
        raise WTCError("Give `y` as a list or as one column, with a class's name, a list of names or None per text.")
    cells = list(y)
    if len(cells) != rows:
        raise WTCError(f"There are {rows:,} texts but {len(cells):,} labels. Give None for a text without one.")
    return list(enumerate(cells))


def _by_position(cells: Mapping[int, Any], classes: Sequence[str]) -> dict[int, list[int]]:
    """scikit-learn numbers labels in sorted order, and people in the order of the classes. Both must agree."""
    if list(classes) != sorted(classes) or set(cells.values()) != set(range(len(classes))):
        raise WTCError(
            "The labels are numbers, and it is not clear which class each stands for. Give the classes' names. "
            "Numbers, such as `cross_val_predict` makes for `predict_proba`, need the classes in sorted order "
            "and a text of each."
        )
    return {row: [int(cell)] for row, cell in cells.items()}


def _as_text(given: Any, row: int) -> str:
    text = _value(given)
    if isinstance(text, bytes | bytearray):
        raise WTCError(f"Text {row} is bytes. Decode the texts first, as in `text.decode('utf-8')`.")
    if isinstance(text, Collection) and not isinstance(text, str):
        raise WTCError(
            f"Text {row} is a {type(text).__name__}. Give each text as one string: join its tokens, "
            "or pick one column of the table."
        )
    return "" if text is None else str(text)


def _value(cell: Any) -> Any:
    """None for every library's missing value."""
    cell = cell.as_py() if isinstance(cell, pa.Scalar) else cell
    return None if pd.api.types.is_scalar(cell) and pd.isna(cell) else cell


def _is_column(values: Any) -> bool:
    is_table = isinstance(values, Mapping | pd.DataFrame | pa.Table | pa.RecordBatch)
    return isinstance(values, Iterable) and not is_table and not isinstance(values, str | bytes)
