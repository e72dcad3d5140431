import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from wtc_core import WTCError, limits
from wtc_core.tables import read_table


@pytest.mark.parametrize(
    ("limit", "content", "name"),
    [
        ("MAX_FILE_BYTES", gzip.compress(b"text\n" * 1_000, mtime=0), "a.csv.gz"),
        ("MAX_ROWS", "text\n" * 200, "a.csv"),
        ("MAX_ROWS", '{"a": 1}\n' * 200, "a.jsonl"),
        ("MAX_COLUMNS", "id," * 200 + "\n" + "1," * 200, "a.csv"),
        ("MAX_CELLS", "id,text\n" * 60, "a.csv"),
        ("MAX_CELL_LENGTH", "id,text\n1," + "a" * 101, "a.csv"),
        ("MAX_CELL_LENGTH", '"' + "a" * 101 + '"', "a.jsonl"),
        ("MAX_ROW_LENGTH", "id,text\n" + '"\n",' * 50, "a.csv"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "gzip",
)
def test_text_past_a_limit(saved, monkeypatch, limit, content, name):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(WTCError, match="the limit"):
        read_table(saved(content, name))


def test_line_breaks_in_cells_are_not_rows(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert len(read_table(saved("id,text\n" + '1,"a\nb\nc"\n' * 3))) == 3


def test_a_far_cell_in_a_small_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("AZ1000000", "far")
    with pytest.raises(WTCError, match="stray cells"):
        read_table(tmp_path / "a.xlsx")


def test_one_long_text_stored_once_and_used_often(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1_000_000)
    texts = ["a" * 20_000] * 100
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet")
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, texts)
    for name in ("a.parquet", "a.xlsx"):
        with pytest.raises(WTCError, match="the limit"):
            read_table(tmp_path / name)
