"""Find where the column names are, from the first rows of a sheet or file."""

import re
from collections.abc import Sequence
from statistics import median_low

from wtc_core.tables.cells import DATE, NUMBER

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
    if qualtrics or survey_monkey:
        return 2
    return int(certain or not _is_data(first, rows[1:]))


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a first row is like those below it. Most files have names, so this takes evidence."""
    if has_usual_name(row):
        return False
    alike = False
    for position, cell in enumerate(row):
        column = [other[position] for other in below if position < len(other) and other != row]
        column = [other for other in column if other.strip()]
        if not cell.strip() or not column:
            continue
        values = sum(map(_is_value, column)) > 0.8 * len(column)
        if values and not any(map(str.isdigit, cell)) and cell not in column:
            return False
        if _is_value(cell) and not any(map(_is_value, column)):
            return False
        same_code = re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", column[0])
        sentence = _is_sentence(cell, 4 if len(row) == 1 else 8)
        alike |= (values and _is_value(cell)) or same_code or cell in column or sentence
    return alike


def _is_value(cell: str) -> bool:
    return len(cell) < 60 and bool(NUMBER.fullmatch(cell.strip()) or DATE.fullmatch(cell.strip()))


def _is_sentence(cell: str, words: int) -> bool:
    """Survey questions are long too, but they ask."""
    asks = re.search(r"[?？]|:\s*$|^(?:Q?\d+\W|Please |Describe |Tell us )", cell)
    return len(cell.split()) >= words and not asks


def _squeeze(cell: str) -> str:
    return "".join(cell.split()).casefold()
