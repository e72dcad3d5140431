import errno
import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from wtc_core import WTCError
from wtc_core.tables import Table, atomic_path, check_output, read_table, table_bytes, write_table


def one_column(*texts):
    return Table(pd.DataFrame({"text": texts}))


def csv_lines(table, **options):
    content = table_bytes(table, ".csv", **options)
    assert content.startswith(b"\xef\xbb\xbf")
    return content.decode("utf-8-sig").splitlines()


def test_formulas_stay_text_and_numbers_stay_numbers():
    texts = ["=1+1", "@united hi", "-2+3", " =A1", "-5", "+3.5", "-"]
    guarded = ["'=1+1", "'@united hi", "'-2+3", "' =A1", "-5", "+3.5", "-"]
    assert csv_lines(one_column(*texts))[1:] == guarded
    assert csv_lines(one_column(*texts), exact=True)[1:] == texts
    assert csv_lines(Table(pd.DataFrame({"=A1": [1]})))[0] == "'=A1"
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(one_column(*texts), "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(text, "s") for text in texts]


def test_semicolon_input_gives_semicolons_and_decimal_commas(saved):
    table = read_table(saved("id;text\n1.5;a, b\n")).with_columns({"confidence": [0.931]})
    assert csv_lines(table) == ["id;text;confidence", "1.5;a, b;0,931"]
    assert csv_lines(table, exact=True)[1] == "1.5;a, b;0.931"


def test_the_header_and_the_users_own_confidence_are_kept(saved):
    table = read_table(saved("StartDate,,a,a,confidence\nStart Date,,b,c,d\n1,2,3,4,high\n"))
    assert csv_lines(table.with_columns({"confidence": pd.Series([0.5], index=[9])})) == [
        "StartDate,,a,a,confidence,confidence_2",
        "Start Date,,b,c,d,confidence_2",
        "1,2,3,4,high,0.5",
    ]


def test_extra_sheets():
    content = table_bytes(one_column("a"), ".xlsx", extra_sheets={"Shares": pd.DataFrame({"share": [0.5]})})
    assert list(openpyxl.load_workbook(io.BytesIO(content))["Shares"].values) == [("share",), (0.5,)]


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["a", "😀" * 20_000], "Row 3.*32,767"), (["a"] * 5, "at most")],
)
def test_excels_limits(tmp_path, monkeypatch, texts, message):
    monkeypatch.setattr("wtc_core.tables.excel_write.EXCEL_ROWS", 5)
    with pytest.raises(WTCError, match=message):
        check_output(tmp_path / "a.xlsx", table=one_column(*texts))
    with pytest.raises(WTCError, match=message):
        write_table(map(one_column, texts), tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl.gz", "a.xlsx", "a.parquet"])
def test_a_full_disk_leaves_the_old_file(saved, name):
    def chunks():
        yield one_column("a")
        raise OSError(errno.ENOSPC, "No space left on device")

    path = saved("old", name)
    with pytest.raises(WTCError, match="disk is full"):
        write_table(chunks(), path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_the_file_appears_only_when_whole(tmp_path):
    with atomic_path(tmp_path / "a") as temporary:
        temporary.write_text("new")
        assert not (tmp_path / "a").exists()
    assert (tmp_path / "a").read_text() == "new"


def test_bad_outputs_are_reported_beforehand(saved, tmp_path, monkeypatch):
    source = saved("text")
    saved("", "open.xlsx")
    saved("", "~$open.xlsx")
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    for name, message in {
        source.name: "is an input",
        "a.docx": "format",
        "gone/a.csv": "no folder",
        "open.xlsx": "Close it in Excel",
    }.items():
        with pytest.raises(WTCError, match=message):
            check_output(Path(name), inputs=[source])
    check_output("fine.csv", inputs=[source])
    assert set(tmp_path.iterdir()) == before


def test_excel_holds_every_control_character(tmp_path):
    texts = [f"a{chr(code)}b" for code in range(32)]
    check_output(tmp_path / "a.xlsx", table=one_column(*texts))
    write_table(one_column(*texts), tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx").frame["text"].tolist() == texts
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["A13"].value == "a_x000B_b"
