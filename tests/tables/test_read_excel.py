import datetime as dt

import openpyxl
import pytest

from wtc_core import WTCError
from wtc_core.tables import ReadOptions, read_table, write_table

ROWS = [
    ["id", "text", "when"],
    [7, "good", dt.datetime(2024, 2, 1)],
    ["007", None, dt.datetime(2024, 2, 1, 9, 30)],
    [2.5, "#N/A", None],
]


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Answers")
    for row in [["Spring survey"], [], *ROWS]:
        sheet.append([None, *row])
    book.save(tmp_path / "in.xlsx")
    return tmp_path / "in.xlsx"


def test_finds_the_table_and_writes_it_back_as_it_was(workbook, tmp_path):
    table = read_table(workbook)
    assert (table.sheets, table.options) == (("Cover", "Answers"), ReadOptions("Answers", 3))
    write_table(table, tmp_path / "out.xlsx")
    assert list(map(list, openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)) == ROWS


def test_sheet_by_name_or_number(workbook):
    for sheet in (" cover", "1"):
        assert read_table(workbook, ReadOptions(sheet=sheet)).options.sheet == "Cover"
    with pytest.raises(WTCError, match="Cover, Answers"):
        read_table(workbook, ReadOptions(sheet="Other"))
