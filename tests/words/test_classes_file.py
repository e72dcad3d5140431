import pytest

from wtc_core import WTCError
from wtc_core.tables import write_table
from wtc_core.words.classes import LabelClass
from wtc_core.words.classes_file import classes_table, read_classes, split_words


def read(tmp_path, content):
    (tmp_path / "classes.csv").write_text(content, encoding="utf-8")
    return read_classes(tmp_path / "classes.csv")


@pytest.mark.parametrize(
    "content",
    [
        'class,words\nNA,"late, on hold"\n1,price\n',
        " Class , WORDS \n NA ,late;  on   hold ;\n1,price\n",
        'class,words\nNA,"late\non hold"\n\n1,price\n',
        "class,word\nNA,late\n1,price\nna,on hold\nNA,Late\n",
        "class,words\nNA,late\n,on hold\n1,price\n",
        "class,words\nNA,late, on hold\n1,price\n",
        "class;words\nNA;late;on hold\n1;price\n",
        "class,words,\nNA,late,on hold\n1,price,\n",
        'class, words\nNA, "late, on hold"\n1, price\n',
        'class,words\nNA, "late, on hold"\n1,price\n',
        "Our codebook\n\nCode,Class name,Keyword 1,Keyword 2\nA,NA,late,on hold\nB,1,price,\n",
    ],
)
def test_ways_to_type_the_same_classes(tmp_path, content):
    assert read(tmp_path, content) == [LabelClass("NA", ("late", "on hold")), LabelClass("1", ("price",))]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.parquet", "a.jsonl"])
def test_export_reads_back(tmp_path, name):
    classes = [
        LabelClass("[masked]", ("-5", "=x", "1,000"), "- Said, “so”;\nthen left"),
        LabelClass("=007", ("@united", "refund*")),
        LabelClass("No words"),
    ]
    write_table(classes_table(classes), tmp_path / name)
    assert read_classes(tmp_path / name) == classes


def test_split_words():
    assert split_words('a, "b  c";\nA，快递、物流،سعر,') == ("a", "b c", "快递", "物流", "سعر")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,a\n", "“class” and “words”"),
        ("class,words\n", "no classes"),
        ("class,words\n,late\n", "“late” belongs to no class"),
        ("class,words\n" + "".join(f"c{n},a\n" for n in range(1_001)), "limit"),
        ("class,words\n" + "".join(f"c,w{n}\n" for n in range(501)), "limit"),
    ],
    ids=["columns", "empty", "no name", "classes", "words"],
)
def test_unusable_files(tmp_path, content, message):
    with pytest.raises(WTCError, match=message):
        read(tmp_path, content)
