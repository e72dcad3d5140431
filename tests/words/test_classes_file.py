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
        LabelClass("No words", parent="=Theme, 1"),
        LabelClass("No theme"),
    ]
    write_table(classes_table(classes), tmp_path / name)
    assert read_classes(tmp_path / name) == classes


@pytest.mark.parametrize(
    "content",
    [
        "class,words,parent\nPrice,cost,\nLate,delay,Delivery\nLost,missing, delivery \nRude,shout,Staff\n",
        "Net,Label,Keywords\n,Price,cost\nDelivery,Late,delay\nDelivery,Lost,missing\nStaff,Rude,shout\n",
        "Theme,Code,Words\n,Price,cost\nDelivery,Late,delay\n,Lost,missing\nStaff,Rude,shout\n",
        "group,class,words\n,Price,cost\nDelivery,,\n,Late,delay\n,Lost,missing\nStaff,,\n,Rude,shout\n",
        "Topic,Sub-topic,Words\n,Price,cost\nDelivery,Late,delay\n,Lost,missing\nStaff,Rude,shout\n",
        "Theme,Parent theme,Words\nPrice,,cost\nLate,Delivery,delay\nLost,Delivery,missing\nRude,Staff,shout\n",
    ],
)
def test_ways_to_type_the_same_themes(tmp_path, content):
    found = [(each.name, *each.words, each.parent) for each in read(tmp_path, content)]
    assert found == [
        ("Price", "cost", ""),
        ("Late", "delay", "Delivery"),
        ("Lost", "missing", "Delivery"),
        ("Rude", "shout", "Staff"),
    ]


def test_a_blank_among_themes_that_are_written_out_is_no_theme(tmp_path):
    classes = read(tmp_path, "theme,class\nDelivery,Late\nDelivery,Lost\n,Price\n")
    assert [each.parent for each in classes] == ["Delivery", "Delivery", ""]


def test_theme_alone_is_the_class(tmp_path):
    assert read(tmp_path, "theme,words\nLate,delay\n") == [LabelClass("Late", ("delay",))]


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
        ("class,words,parent\nOther,a,Price\nOther,b,Staff\n", "two themes, “Price” and “Staff”"),
        ("parent,class\nPrice,High\n,Other\nStaff,Rude\n,Other\n", "two themes, “Price” and “Staff”"),
    ],
    ids=["columns", "empty", "no name", "classes", "words", "two themes", "two themes above"],
)
def test_unusable_files(tmp_path, content, message):
    with pytest.raises(WTCError, match=message):
        read(tmp_path, content)
