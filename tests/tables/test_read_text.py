import bz2
import gzip
import pickle
import random

import pytest

from wtc_core import WTCError
from wtc_core.tables import ReadOptions, column_texts, concat_tables, read_chunks, read_table

CLEAN = 'ref,remark\n007,"Late, cold, and wet"\n8,NA\n'
ROWS = [["007", "Late, cold, and wet"], ["8", "NA"]]


def cells(table):
    return table.frame.to_numpy().tolist()


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (CLEAN, ""),
        (CLEAN.encode("utf-8-sig"), ""),
        (CLEAN.encode("utf-16"), ""),
        (CLEAN.replace("\n", "\r\n").encode("utf-16-le"), ""),
        (gzip.compress(CLEAN.encode(), mtime=0), ""),
        (CLEAN.replace("\n", "\r\n"), ""),
        (CLEAN.replace("\n", "\r"), ""),
        ("ref;remark\n007;Late, cold, and wet\n8;NA", ""),
        ("ref\tremark\n007\tLate, cold, and wet\n8\tNA", ""),
        ("sep=|\nref|remark\n007|Late, cold, and wet\n8|NA", ""),
        ('ref, remark\n007, "Late, cold, and wet"\n8, NA\n', ""),
        (CLEAN.replace("NA", "NA,,"), ""),
        ("Spring survey\n" + CLEAN, "Spring survey"),
        ("Spring survey,\n,\n" + CLEAN, "2 rows above"),
        ("Feedback\n\n" + CLEAN, "Feedback"),
        (CLEAN.replace("\n8", "\n\n,\n8"), "2 rows with nothing in any column, first at line 3"),
        (f"```csv\n{CLEAN}```\n", "backticks"),
    ],
)
def test_variations_give_the_same_table_and_say_what_was_skipped(saved, content, note):
    table = read_table(saved(content))
    assert (table.columns, cells(table)) == (["ref", "remark"], ROWS)
    assert note in " ".join(table.notes) if note else table.notes == ()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Le café était très froid, et ça coûte 5 €."),
        ("cp1251", "Доставка задержалась на две недели, очень плохо."),
        ("gbk", "这个耳机的音质非常好，但是价格有点贵。"),
        ("utf-8", "é"),
    ],
)
def test_first_letter_beyond_ascii_deep_in_the_file(saved, encoding, text):
    content = "id,text\n" + "1,plain enough\n" * 20_000 + f'2,"{text}"\n'
    assert column_texts(read_table(saved(content.encode(encoding))), "text")[-1] == text


@pytest.mark.parametrize("word", ["café", "naïve", "£5", "don’t", "Straße", "señor", "20°C", "à", "København"])
def test_one_accent(saved, word):
    text = f"The {word} was fine"
    table = read_table(saved(f"id,text\n1,{text}\n2,Late again\n".encode("cp1252")))
    assert column_texts(table, "text")[0] == text
    assert word in table.notes[0]


@pytest.mark.parametrize("good", ["Can’t pay £20 at the café", "Доставка задержалась", "价格有点贵", "Great 😀"])
@pytest.mark.parametrize("bad", ["déçu".encode("cp1252"), "cut 😀".encode()[:-1], b"\xff"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_bad_byte_in_utf8_is_named_and_garbles_nothing(saved, good, bad, place):
    lines = [good.encode()] * 3
    lines.insert(place, bad)
    with pytest.raises(WTCError, match=f"Line {place + 2} is not valid utf-8: “.*\ufffd"):
        read_table(saved(b"text\n" + b"\n".join(lines) + b"\n"))


@pytest.mark.parametrize(
    "content",
    [
        b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n" + b"1 0 obj\n<< /Type /Page >>\nendobj\n" * 9,
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        b"SQLite format 3\0" + bytes(500),
        random.Random(0).randbytes(6_000),
        pickle.dumps(list(range(300))),
        b"".join(number.to_bytes(8, "little") for number in range(120)),
        bz2.compress(CLEAN.encode()),
    ],
    ids=["pdf", "png", "sqlite", "random", "pickle", "numbers", "bz2"],
)
@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_a_binary_file_is_refused(saved, content, encoding):
    with pytest.raises(WTCError, match="not text"):
        read_table(saved(content), ReadOptions(encoding=encoding))


@pytest.mark.parametrize("text", ["a\x0bb", "é\x0cb\x1a", "%PDF is all that I got"])
def test_odd_characters_do_not_make_a_file_binary(saved, text):
    assert cells(read_table(saved(f"BMI,text\n1,{text}\n"))) == [["1", text]]


@pytest.mark.parametrize("name", ["texts.csv", "texts.txt"])
def test_one_column_keeps_commas_and_empty_texts(saved, name):
    table = read_table(saved("text\nGood, thanks\n\nBad, slow\nFine, really\n\n", name))
    assert cells(table) == [["Good, thanks"], [""], ["Bad, slow"], ["Fine, really"]]


def test_plain_text_has_no_header_and_no_quoting(saved):
    table = read_table(saved('Fine\n"Great\nawful", I said\n', "texts.txt"))
    assert column_texts(table, "text") == ["Fine", '"Great', 'awful", I said']


@pytest.mark.parametrize("last", ['he said" and left', 'a screen of 15"'])
def test_stray_quotes_merge_no_rows(saved, last):
    table = read_table(saved(f'ham\t"Hello\nspam\t{last}\nham\t"Bye"\n', "texts.tsv"))
    assert column_texts(table, "Column 2") == ['"Hello', last, '"Bye"']


def test_quotes_that_may_join_rows_are_pointed_out(saved):
    table = read_table(saved('id,text\n1,"Hello\n2,a screen of 15"\n'))
    assert "first at line 2" in table.notes[0]


def test_backslashes_before_quotes(saved):
    assert cells(read_table(saved('id,text\n1,"a \\"b\\", c"\n'))) == [["1", 'a "b", c']]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("StartDate,Q1\nStart Date,Why?\n", ["StartDate", "Q1"]),
        ('Q0,Q1\nWhen?,Why?\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\n', ["Q0", "Q1"]),
        ("Respondent ID,Why?\n,Open-Ended Response\n", ["Respondent ID", "Why?"]),
        ("text,text\n", ["text", "text_2"]),
        (",text\n", ["Column 1", "text"]),
        ("Stars,Is there anything else that you would like to tell us?\n", None),
        ("", ["Column 1", "Column 2"]),
    ],
)
def test_headers(saved, header, names):
    table = read_table(saved(header + "1,good\n2,bad\n"))
    assert cells(table) == [["1", "good"], ["2", "bad"]]
    assert table.columns == (names or header.strip().split(","))


def test_options_overrule_and_what_was_understood_reads_the_same_again(saved):
    path = saved("Title\n\nid;text\n1;a,b\n")
    table = read_table(path)
    assert table.options == ReadOptions(None, 3, ";", "utf-8")
    assert cells(read_table(path, table.options)) == cells(table)
    assert cells(read_table(path, ReadOptions(header_row=3, separator="none"))) == [["1;a,b"]]
    assert len(read_table(saved(CLEAN), ReadOptions(header_row=0))) == 3


def test_short_rows_are_filled_and_reported(saved):
    table = read_table(saved("id,text,more\n1,a\n2,b,c\n"))
    assert cells(table)[0] == ["1", "a", ""]
    assert "line 2" in table.notes[0]


def test_chunks_add_up_to_the_table(saved, monkeypatch):
    path = saved("text\n" + "a\n\n" * 5)
    whole = read_table(path)
    monkeypatch.setattr("wtc_core.tables.delimited.PARSE_ONCE_BYTES", 0)
    chunks = list(read_chunks(path, rows=4))
    assert [len(chunk) for chunk in chunks] == [4, 4, 1]
    assert (cells(concat_tables(chunks)), chunks[-1].notes) == (cells(whole), whole.notes)


def test_json_lines_keep_values_and_late_keys(saved):
    path = saved('{"id": 12345678901234567890, "text": "cut \\ud83d"}\n\n{"text": "b", "x": [1]}\n', "a.jsonl")
    first, second = read_chunks(path, rows=1)
    assert cells(first) == [[12345678901234567890, "cut \ufffd", None]]
    assert cells(second) == [[None, "b", [1]]]
    assert len(second.notes) == 2


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        ("", "a.csv", {}, "empty"),
        ('id,text\n1,"a, b"\n2,c, d\n', "a.csv", {}, "Line 3 has 3 cells"),
        ('id,text\n1,"a, b"\n2,"open\n3,c\n', "a.csv", {}, "line 3 is not closed"),
        (b"id,text\n1,caf\xe9\n", "a.csv", {"encoding": "utf-8"}, "Line 2 is not valid utf-8"),
        (CLEAN, "a.csv", {"encoding": "klingon"}, "no encoding"),
        (CLEAN, "a.csv", {"separator": "::"}, "one character"),
        (CLEAN, "a.csv", {"header_row": 9}, "Row 9 is empty"),
        (CLEAN, "a.csv", {"header_row": -1}, "header row must be"),
        ('{"a": 1}\n{"a": \n', "a.jsonl", {}, "Line 2"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "a.csv.gz", {}, "cut short"),
        (CLEAN, "a.xlsx", {}, "not really"),
        ("<html><table>\n<tr><td>text</td></tr>\n</table></html>", "a.xls", {}, "web page"),
        (b"PK\x03\x04 and no more", "a.xlsx", {}, "not a workbook"),
        (b"PAR1 and no more", "a.parquet", {}, "damaged"),
    ],
)
def test_broken_files_name_the_cause(saved, content, name, options, message):
    with pytest.raises(WTCError, match=message):
        read_table(saved(content, name), ReadOptions(**options))


def test_missing_file(tmp_path):
    with pytest.raises(WTCError, match="no such file"):
        read_table(tmp_path / "gone.csv")
