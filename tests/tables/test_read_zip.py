import io
import zipfile

import pandas as pd
import pytest

from wtc_core import WTCError, limits
from wtc_core.tables import Table, column_texts, read_table, table_bytes

TABLE = Table(pd.DataFrame({"id": ["1", "2"], "text": ["Late", "Très bien"]}))


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet", ".tsv.gz"])
def test_the_one_table_is_read_among_other_files(saved, suffix):
    name = f"export/May 2.0{suffix}"
    clutter = {"export/": "", "README.txt": "Hello", f"__MACOSX/export/._May{suffix}": "x", "logo.png": "x"}
    table = read_table(saved(zipped(clutter | {name: table_bytes(TABLE, suffix)}), "a.zip"))
    assert column_texts(table, "text") == ["Late", "Très bien"]
    assert table.notes == (f"Read “{name}” from the zip.",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"a.csv": "text", "b.csv": "text"}), "2 tables: “a.csv”, “b.csv”"),
        (zipped({"a.png": "x"}), "no table"),
        (zipped({"a.csv": zipped({"b.csv": "text"})}), "zip inside a zip"),
        (zipped({"a.csv": "text\n" * 9_000}), "the limit"),
        (zipped({"a.csv": "text"})[:-30], "cut short"),
        (zipped({"a.csv": "text"}).replace(b"\x14\x00\x00\x00\x08", b"\x14\x00\x01\x00\x08"), "password"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_zips_name_the_cause(saved, monkeypatch, content, message):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(WTCError, match=message):
        read_table(saved(content, "a.zip"))
