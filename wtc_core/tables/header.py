"""Find where the column names are, from the first rows of a sheet or file."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_low

from wtc_core.tables.cells import DATE, NUMBER
from wtc_core.tables.guard import has_labels

Row = Sequence[str]

TEXT_NAMES = frozenset(
    re.findall(
        r"\w+",
        "text texts message messages comment comments review reviews body content feedback answer answers "
        "response responses description tweet sentence verbatim complaint abstract texto comentario "
        "texte commentaire kommentar testo tekst yorum",
    )
)
_USUAL_NAMES = TEXT_NAMES | {"id", "date", "timestamp", "name", "label", "category", "class", "words"}
_QUALTRICS_NAMES = {"startdate", "enddate", "responseid", "recordeddate", "duration(inseconds)"}
_PREAMBLE = re.compile(r"#|```|[\w ]{1,30}:")
_ASKS = re.compile(r"[?？¿]|:\s*$|^(?:Q?\d+\W|Please |Describe |Tell us )")
# A survey speaks to “you” for “us”. Those who answer it say “I”.
_OPENS_QUESTION = re.compile(
    r"(?i)(?:what|why|how|which|where|when|who|is there|are there|any(?:thing)?|if|in your|to what|thinking|overall"
    r"|(?:do|did|have|would|could|can|are|were) you)\b(?!.*\b(?:i|my|me)\b).*\b(?:you|your|we|us|our|comments)\b"
)
_NO_VALUE = {"", "-", "n/a", "#n/a", "na", "nan", "null", "none", "unknown"}
_QUESTION_CODE = re.compile(r"[QqVv]\d+\w*")
_MOST_TITLE_ROWS = 30


def is_blank(row: Row) -> bool:
    return not any(map(str.strip, row))


def extent(row: Row) -> int:
    """The number of cells up to the last one that holds something."""
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def has_usual_name(row: Row) -> bool:
    return any(cell.strip().casefold().rpartition("_")[2] in _USUAL_NAMES for cell in row)


def could_be_names(row: Row) -> bool:
    return not any(_is_value(cell) or _is_sentence(cell, 8) for cell in row)


def first_table_row(rows: Sequence[Row]) -> int:
    """The index of the first row after any title."""
    filled = [index for index, row in enumerate(rows) if not is_blank(row)]
    if not filled:
        return 0
    first = rows[filled[0]]
    usual_extent = median_low(extent(rows[index]) for index in filled[len(filled) // 2 :])
    widest_above = 0
    for index in filled[:_MOST_TITLE_ROWS]:
        row = rows[index]
        count = sum(bool(cell.strip()) for cell in row)
        if widest_above:
            after_gap = is_blank(rows[index - 1])
            named = has_usual_name(row) and not any(map(_is_value, row))
            wider = count > widest_above and extent(row) >= usual_extent > extent(first)
            set_apart = after_gap or widest_above == 1 or len(first) < len(row)
            labelled = all(_PREAMBLE.match(rows[above][0]) for above in filled if above < index)
            if has_usual_name(first):  # Only a title such as “Feedback” can stand above the names.
                if wider and (named or (after_gap and widest_above == 1 and could_be_names(row))):
                    return index
            elif (named and (wider or after_gap or labelled)) or (wider and set_apart and could_be_names(row)):
                return index
        widest_above = max(widest_above, count)
        if widest_above >= max(usual_extent, 3):
            break
    return filled[0]


def count_header_rows(rows: Sequence[Row], *, certain: bool) -> int:
    """How many of the table's first rows name its columns. If `certain`, at least one does."""
    first, second, third = (*rows[:3], (), (), ())[:3]
    if any(cell.startswith('{"ImportId"') for cell in third):
        return 3
    qualtrics = any(
        _squeeze(wording) in _QUALTRICS_NAMES and _squeeze(code) in (_squeeze(wording), "v1")
        for code, wording in zip(first, second, strict=False)
    ) or any(cell.startswith('{"ImportId"') for cell in second)
    survey_monkey = "Open-Ended Response" in second or ("Response" in second and not second[0])
    if qualtrics or survey_monkey or (has_labels(first) and has_labels(second) and all(map(str.strip, first))):
        return 2
    if not certain and _words_the_codes(first, second, rows[2:]):
        return 2
    return int(certain or not _is_data(first, rows[1:]))


def _words_the_codes(codes: Row, wording: Row, below: Sequence[Row]) -> bool:
    """Whether `Q1`, `Q2`… have their questions in the next row."""
    worded = [cell for code, cell in zip(codes, wording, strict=False) if _QUESTION_CODE.fullmatch(code.strip())]
    asking = sum(map(_is_question, worded))
    return 2 * asking > len(worded) and could_be_names(wording) and (asking > 1 or _names_values(wording, below) > 0)


def could_be_grouped(rows: Sequence[Row]) -> bool:
    """Whether the first row has gaps, as merged cells leave, and the second has names in them."""
    if len(rows) < 3 or is_blank(rows[0]) or any(map(_is_value, rows[0])):
        return False
    groups, names = ([cell.strip() for cell in row] for row in rows[:2])
    gaps = [name for group, name in zip_longest(groups[1:], names[1:], fillvalue="") if not group]
    is_new = not any(name and name in column for name, column in zip(names, _columns(names, rows[2:]), strict=True))
    return any(gaps) and len(groups) == len(names) and could_be_names(names) and is_new


def is_grouped(rows: Sequence[Row], *, merged: bool) -> bool:
    """Whether the first row names groups of columns and the second the columns. `merged` is of the first."""
    if not could_be_grouped(rows):
        return False
    groups, names = ([cell.strip() for cell in row] for row in rows[:2])
    share_the_work = any(group and not name for group, name in zip(groups, names, strict=True))
    spread_out = "" in groups[: extent(groups)]
    is_title = sum(map(bool, groups)) < 2 or groups[0].endswith(":") or not (merged or spread_out or share_the_work)
    asks = merged and any(map(_is_question, names))
    if has_labels(groups) or (has_usual_name(groups) and not (merged or spread_out or has_usual_name(names))):
        return has_labels(names)
    return not is_title and (asks or has_usual_name(names) or _names_values(names, rows[2:]) > 0)


def may_be_data(names: Row, below: Sequence[Row]) -> bool:
    """Whether a row that was taken for the header could as well be the first text."""
    if all(len(cell.split()) < 2 for cell in names) and any(
        "_" in cell or _QUESTION_CODE.fullmatch(cell) or (cell and _stands_out(cell, column))
        for cell, column in zip(names, _columns(names, below), strict=True)
    ):
        return False
    is_wordy = any(len(cell.split()) > 2 for cell in names)
    comes_again = any(cell in column for cell, column in zip(names, _columns(names, below), strict=True))
    is_named = has_usual_name(names) and not comes_again and not any(_is_sentence(cell, 6) for cell in names)
    return not is_named and _names_values(names, below) <= is_wordy


def _columns(row: Row, below: Sequence[Row]) -> list[list[str]]:
    """The filled cells under each of the row's."""
    others = [other for other in below if other != row]
    return [[other[n] for other in others if n < len(other) and other[n].strip()] for n in range(len(row))]


def _holds_values(column: Row) -> bool:
    return sum(map(_is_value, column)) > 0.8 * len(column)


def _names_values(row: Row, below: Sequence[Row]) -> int:
    """How many of the row's cells are words above numbers or dates."""
    return sum(
        cell.strip().casefold() not in _NO_VALUE
        and not _is_value(cell)
        and cell not in column
        and _holds_values(column)
        for cell, column in zip(row, _columns(row, below), strict=True)
    )


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a first row is like those below it. Most files have names, so this takes evidence."""
    if has_usual_name(row):
        return False
    alike = False
    for cell, column in zip(row, _columns(row, below), strict=True):
        if cell.strip().casefold() in _NO_VALUE or not column:
            continue
        values = _holds_values(column)
        if values and not any(map(str.isdigit, cell)) and cell not in column:
            return False
        if _is_value(cell) and not any(map(_is_value, column)):
            return False
        if len(row) > 1 and not values and _stands_out(cell, column):
            return False
        same_code = re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", column[0])
        sentence = _is_sentence(cell, 4 if len(row) == 1 else 8)
        alike |= (values and _is_value(cell)) or same_code or cell in column or sentence
    return alike


def _stands_out(cell: str, column: Row) -> bool:
    """As “Respondent” does above “Person A”, “Person B”…, and “Region” above a few regions, again and again."""
    if len(set(column)) >= 4 and len({other[:3] for other in column}) == 1 and cell[0] != column[0][0]:
        return True
    return len(column) >= 100 and min(Counter(column).values()) >= 10 and cell not in column


def _is_value(cell: str) -> bool:
    return len(cell) < 60 and bool(NUMBER.fullmatch(cell.strip()) or DATE.fullmatch(cell.strip()))


def _is_sentence(cell: str, words: int) -> bool:
    """Survey questions are long too, but they ask."""
    return len(cell.split()) >= words and not _is_question(cell)


def _is_question(cell: str) -> bool:
    return bool(_ASKS.search(cell) or _OPENS_QUESTION.match(cell[:500]))


def _squeeze(cell: str) -> str:
    return "".join(cell.split()).casefold()
