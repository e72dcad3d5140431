"""The sheets that follow the data in an Excel export, in the app and on the command line alike."""

from collections.abc import Mapping

import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.figures.crosstab_sheet import crosstab_sheet
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.columns import wording_of
from wtc_core.tables.sheet import Cell, Sheet
from wtc_core.words.classes import LabelClass


def extra_sheets(shares: pd.DataFrame, analyses: Mapping[str, Analysis]) -> dict[str, pd.DataFrame | Sheet]:
    """`analyses` go by the name of their text column."""
    sheets: dict[str, pd.DataFrame | Sheet] = {"Shares": shares}
    for number, (column, analysis) in enumerate(analyses.items(), 1):
        name = f"Cross-tab {number}" if len(analyses) > 1 else "Cross-tab"
        try:
            sheets[name] = crosstab_sheet(analysis, wording_of(analysis.table, column))
        except WTCError as error:  # such as a weight that a later file spoilt: the labels must still get out
            sheets[name] = Sheet([[Cell(str(error))]], [])
    books = [_codebook(analysis) for analysis in analyses.values()]
    for book, column in zip(books, analyses, strict=True) if len(books) > 1 else ():
        book.insert(0, "question", column)
    return sheets | {"Codebook": pd.concat(books, ignore_index=True)}


def _codebook(analysis: Analysis) -> pd.DataFrame:
    """Its codes are those of an SPSS export, and its columns those of a classes file."""
    by_name = {each.name: each for each in analysis.classes}
    rows = []
    for code, name in enumerate(analysis.labels.names, 1):
        each = by_name.get(name, LabelClass(name, description="Texts that fit no other class."))
        rows.append((code, name, each.parent, ", ".join(each.words), each.description))
    return pd.DataFrame(rows, columns=["code", "class", "theme", "words", "description"])
