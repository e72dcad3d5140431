import datetime as dt
import tempfile
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.tables import Table, concat_tables, load_table, read_table, save_table, table_bytes, write_table
from wtc_core.tables.cells import cell_text, cell_values

quick = settings(derandomize=True, max_examples=40, deadline=None, database=None)
awkward = ["007", "NA", "", " ", "1e5", "=1+1", "12345678901234567890", "<r>a</r>", "_x0041_", "\r\n", "\r"]
awkward += ["a\x0bb", "\x01\x1f", "<r>\x0b</r>", "_x000B_", "'=1", "''-a", "'-5", "'tis", "@you", "- 5"]
texts = st.sampled_from(awkward) | st.text("ab ,;|\t\n\"\\'é中😀", max_size=12)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
moments = st.datetimes().map(lambda moment: moment.replace(fold=0))
excel_values = st.dates() | moments | moments.map(dt.datetime.time) | st.timedeltas()


def through(table, name, exact=True):
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, Path(folder, name), exact=exact)
        return read_table(Path(folder, name))


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz", "a.xlsx", "a.parquet", "a.jsonl"])
@quick
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=6), st.booleans())
def test_every_cell_comes_back(name, rows, exact):
    table = Table(pd.DataFrame(rows, columns=["text", "note"], dtype="str"))
    table = table.with_columns({"predicted_label": ["x"] * len(rows)})
    back = through(table, name, exact)
    assert back.columns == table.columns
    assert list(zip(*(map(cell_text, cell_values(back.frame[c])) for c in ("text", "note")), strict=True)) == rows


@quick
@given(st.lists(json_values, min_size=1, max_size=5))
def test_json_values_come_back(values):
    table = Table(pd.DataFrame({"value": pd.Series(values, dtype=object)}))
    back = through(table, "a.jsonl")
    assert table_bytes(back, ".jsonl") == table_bytes(table, ".jsonl")
    assert repr(cell_values(back.typed_columns(back.columns)["value"])) == repr(values)
    assert len(through(table, "a.parquet")) == len(values)


@quick
@given(st.lists(json_values | excel_values, max_size=5))
def test_storage_keeps_mixed_columns(values):
    table = Table(pd.DataFrame({"a": pd.Series(values, dtype=object)}), (("",), ("Why?",)), notes=("A note.",))
    with tempfile.TemporaryDirectory() as folder:
        save_table(table, Path(folder, "a"))
        back = load_table(Path(folder, "a"))
    assert repr(back.frame["a"].tolist()) == repr(values)
    assert (back.header, back.options, back.notes) == (table.header, table.options, table.notes)


def test_parquet_types_survive_a_project(tmp_path):
    original = pa.table(
        {
            "id": [2**62 + 1, None],
            "text": pa.array(["a", None], pa.large_string()),
            "when": pa.array([dt.datetime(2024, 1, 2), None], pa.timestamp("us", "UTC")),
            "price": [Decimal("1.10"), None],
            "tags": [[{"a": 1}], None],
        }
    )
    pq.write_table(original, tmp_path / "in.parquet")
    save_table(read_table(tmp_path / "in.parquet"), tmp_path / "kept")
    for name in ("out.parquet", "out.xlsx", "out.csv", "out.jsonl"):
        write_table(load_table(tmp_path / "kept").with_columns({"n": [1, 2]}), tmp_path / name)
        assert str(read_table(tmp_path / name).frame["id"][0]) == str(2**62 + 1)
    assert pq.read_table(tmp_path / "out.parquet").drop(["n"]).equals(original)


def test_small_floats_and_missing_ones_are_written_as_they_read(tmp_path):
    pq.write_table(pa.table({"share": pa.array([0.93, float("nan")], pa.float32())}), tmp_path / "in.parquet")
    write_table(read_table(tmp_path / "in.parquet"), tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == '{"share": 0.93}\n{"share": null}\n'


def test_batches_with_different_columns():
    first = Table(pd.DataFrame({"id": [2**62 + 1], "text": ["a"]}), (("id", "text"), ("Id", "Why?")))
    both = concat_tables([first, Table(pd.DataFrame({"text": ["b"], "shop": ["c"]}))])
    assert both.frame.to_numpy().tolist() == [[2**62 + 1, "a", None], [None, "b", "c"]]
    assert both.header == (("id", "text", "shop"), ("Id", "Why?", ""))
    assert both.take([1]).frame["text"].to_dict() == {0: "b"}


def test_chunks_whose_types_differ_go_into_one_parquet_file(tmp_path):
    chunks = [Table(pd.DataFrame([row], columns=["a", "b"], dtype=object)) for row in ([None, 1], [2, "x"])]
    write_table(chunks, tmp_path / "a.parquet")
    assert pq.read_table(tmp_path / "a.parquet").to_pydict() == {"a": [None, 2], "b": ["1", "x"]}
