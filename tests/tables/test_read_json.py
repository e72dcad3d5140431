import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wtc_core import WTCError, limits
from wtc_core.tables import (
    column_texts,
    concat_tables,
    guess_text_column,
    load_table,
    read_chunks,
    read_table,
    save_table,
    table_bytes,
    write_table,
)

ROWS = [{"id": 2**70, "text": "Late again"}, {"id": 2, "text": "Très bien"}, {"id": 3, "text": "Wet box"}]
TEXTS = [row["text"] for row in ROWS]
NESTED = [
    {"id": 1, "data": {"text": "The box came wet", "by": {"town": "Leeds"}}, "author": "Ann Tester"},
    {"id": 2, "data": None, "author": "Bo Tester"},
    {"id": 3, "data": {"tags": ["a"], "text": "No reply for a week"}, "author": "Cy Tester"},
]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document",
    [
        ROWS,
        TEXTS,
        {"count": 3, "fields": ["id", "text", "a", "b"], "result": {"items": ROWS}},
        {"id": [1, 2, 3], "text": TEXTS},
        {"text": dict(enumerate(TEXTS))},
        dict(zip("abc", ROWS, strict=True)),
    ],
    ids=["objects", "texts", "wrapped", "columns", "pandas", "by id"],
)
def test_shapes_of_a_json_file(saved, document, indent):
    assert column_texts(read_table(saved(json.dumps(document, indent=indent), "a.json")), "text") == TEXTS


@pytest.mark.parametrize(("content", "name"), [(json.dumps(ROWS), "a.jsonl"), (lines(ROWS), "a.json")])
def test_either_kind_under_either_name(saved, content, name):
    assert [chunk.frame.to_dict("records") for chunk in read_chunks(saved(content, name), rows=2)] == [
        ROWS[:2],
        ROWS[2:],
    ]


def test_nested_keys_are_columns_and_go_back_into_their_objects(saved, tmp_path):
    table = concat_tables(read_chunks(saved(lines(NESTED), "a.jsonl"), rows=2))
    assert table.columns == ["id", "data.text", "data.by.town", "data.tags", "author"]
    assert guess_text_column(table) == "data.text"
    assert column_texts(table, "data.text") == ["The box came wet", "", "No reply for a week"]
    save_table(table, tmp_path / "kept")
    labelled = load_table(tmp_path / "kept").take([2, 1]).with_columns({"label": ["x", "y"]})
    assert table_bytes(labelled, ".jsonl").decode() == lines([NESTED[2] | {"label": "x"}, NESTED[1] | {"label": "y"}])
    assert table_bytes(labelled, ".csv").decode("utf-8-sig").startswith("id,data.text,data.by.town,")


def test_a_flat_file_beside_a_nested_one_loses_no_text(saved):
    both = concat_tables([read_table(saved(lines(NESTED), "a.jsonl")), read_table(saved("id,data.text\n4,Flat\n"))])
    written = [json.loads(line)["data.text"] for line in table_bytes(both, ".jsonl").splitlines()]
    assert written == ["The box came wet", None, "No reply for a week", "Flat"]


@pytest.mark.parametrize(
    "records",
    [
        [{"a": {"b": 1}, "a.b": 2}],
        [{"a": {"b": 1}}, {"a": "a text"}],
        [{"a": {str(number): 1}} for number in range(300)],
    ],
    ids=["name taken", "not always an object", "a lookup"],
)
def test_objects_that_stay_one_cell(saved, records):
    assert read_table(saved(lines(records), "a.jsonl")).frame.to_dict("records") == records


def test_structs_in_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist(NESTED), tmp_path / "in.parquet")
    table = read_table(tmp_path / "in.parquet")
    assert column_texts(table, "data.by.town") == ["Leeds", "", ""]
    save_table(table, tmp_path / "kept")
    write_table(load_table(tmp_path / "kept"), tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == pq.read_table(tmp_path / "in.parquet").to_pylist()


def test_an_array_on_one_line_is_not_one_row(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_LENGTH", 100)
    assert len(read_table(saved(json.dumps(ROWS * 50), "a.json"))) == 150


def test_half_an_emoji_in_an_array(saved):
    table = read_table(saved('["fine", "cut \\ud83d"]', "a.json"))
    assert column_texts(table, "text")[1] == "cut \ufffd"
    assert "item 2" in table.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"a": 1},\n{"a": 2,}\n]', "line 3"),
        ("[]", "empty"),
        ("{}", "empty"),
        ("[[1, 2]]", "Item 1 is a list"),
        ("[" * 5_000, "too deeply"),
        (json.dumps(["a" * 9_000]), "the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_broken_json_names_the_cause(saved, monkeypatch, content, message):
    monkeypatch.setattr(limits, "MAX_JSON_BYTES", 8_000)
    with pytest.raises(WTCError, match=message):
        read_table(saved(content, "a.json"))
