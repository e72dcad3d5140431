import datetime as dt
import json
import zipfile

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.tables import column_texts, concat_tables, load_table, read_table, save_table, table_bytes, write_table
from wtc_core.tables.number_formats import as_shown

CELLS = [
    (1, "000000", "000001"),
    (0.45, "0%", "45%"),
    (0.4567, "0%", "45.67%"),
    (-0.5, "0.0%;[Red]-0.0%", "-50.0%"),
    (1, "0.00%", "100.00%"),
    (12345, '"A-"000\\-0000', "A-001-2345"),
    (1234567, "00000", "1234567"),
    (5, '0" %"', "5"),
    (1234.5, '"£"#,##0.00', "1234.5"),
    (dt.datetime(2024, 2, 1, 9, 30), "dd/mm/yyyy hh:mm", "2024-02-01 09:30:00"),
    (7, "General", "7"),
    ("n/a", "General", "n/a"),
]
SHOWN = [shown for _, _, shown in CELLS]


def write_xlsx(path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("R&D")
    sheet["B2"], sheet["C2"] = "text", "value"
    for number, (value, code, _) in enumerate(CELLS):
        sheet.cell(3 + 2 * number, 2, "Late")
        sheet.cell(3 + 2 * number, 3, value).number_format = code
    book.save(path)


def write_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("R&D")
    sheet.write(1, 1, "text")
    sheet.write(1, 2, "value")
    for number, (value, code, _) in enumerate(CELLS):
        sheet.write(2 + 2 * number, 1, "Late")
        sheet.write(2 + 2 * number, 2, value, xlwt.easyxf(num_format_str=code))
    book.save(path)


@pytest.fixture(params=[("in.xlsx", write_xlsx), ("in.xls", write_xls)], ids=["xlsx", "xls"])
def table(tmp_path, request):
    """Under a margin, and with a blank row after each, so that formats must follow their cells."""
    name, write = request.param
    write(tmp_path / name)
    save_table(read_table(tmp_path / name), tmp_path / "kept")
    return load_table(tmp_path / "kept")


def test_ids_and_percentages_read_as_shown(table, tmp_path):
    assert column_texts(table, "value") == SHOWN
    write_table(table, tmp_path / "out.csv")
    assert column_texts(read_table(tmp_path / "out.csv"), "value") == SHOWN


def test_excel_gets_each_value_with_its_format(table, tmp_path):
    write_table(table.with_columns({"label": ["x"] * len(table)}), tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [(cell.value, cell.number_format) for cell in cells] == [(value, code) for value, code, _ in CELLS]


def test_a_format_with_types_gets_ids_as_text_and_percentages_as_numbers(table):
    assert [json.loads(line)["value"] for line in table_bytes(table, ".jsonl").splitlines()[:2]] == ["000001", 0.45]


def test_formats_follow_their_rows(table, saved):
    both = concat_tables([read_table(saved("text,value\nLate,3\n")), table.take([1, 0])])
    assert column_texts(both, "value") == ["3", "45%", "000001"]


def test_open_document(tmp_path):
    cell = '<table:table-cell office:value-type="{}" office:value="{}"><text:p>{}</text:p></table:table-cell>'.format
    head = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<table:table {spaces} table:name="A"><table:table-row>{head("id")}{head("share")}</table:table-row>'
            f'<table:table-row table:number-rows-repeated="2">{cell("float", 7, "007")}'
            f"{cell('percentage', 0.45, '45,0 %')}</table:table-row></table:table>",
        )
    table = read_table(tmp_path / "a.ods")
    assert (column_texts(table, "id"), column_texts(table, "share")) == (["007"] * 2, ["45.0%"] * 2)


@settings(derandomize=True, max_examples=100, database=None)
@given(st.integers(0, 10**14), st.integers(2, 16))
def test_no_digit_is_lost(number, width):
    assert as_shown(number, "0" * width) == str(number).zfill(width)
    assert float(as_shown(number / 1000, "0%").removesuffix("%")) == number / 10
