import pytest

from wtc_core import LabelClass
from wtc_core.words.coverage import measure_coverage
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import with_forms

TEXTS = [
    *["my flight was cancelled"] * 3,
    "they cancel every time",
    "canceled again",
    "it got cancelld",
    "staff training is poor",
    "the train was late",
    "stuff everywhere, no staff",
    "lost my luggage",
    "luggage and more lugage",
    "two gift cards",
    "I went to Boots for one boot",
]
INDEX = WordIndex.build(TEXTS, "en")


def forms(*classes):
    return set(with_forms(classes, INDEX)[0].forms)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("cancel", {"cancelled", "canceled", "cancelld"}),
        ("Luggage", {"lugage"}),
        ("gift card", {"gift cards"}),
        ("training", set()),
        ("staff", set()),
        ("cancel*", set()),
    ],
)
def test_a_word_finds_its_forms_and_misspellings_but_no_other_word(word, expected):
    assert forms(LabelClass("A", (word,))) == expected


def test_a_form_can_be_removed_or_claimed_by_another_class():
    assert forms(LabelClass("A", ("cancel",), not_forms=("Canceled",)), LabelClass("B", ("cancelld",))) == {"cancelled"}


def test_a_brand_has_no_other_forms():
    assert forms(LabelClass("A", ("boots",))) == {"boot"}
    assert forms(LabelClass("A", ("boots",), words_only=True)) == set()


def test_forms_in_another_language_and_none_without_a_dictionary():
    german = WordIndex.build(["Die Preise sind hoch", "der Preis"], "de")
    assert with_forms([LabelClass("A", ("Preis",))], german)[0].forms == ("preise",)
    assert with_forms([LabelClass("A", ("价格",))], WordIndex.build(["价格太高"], "zh"))[0].forms == ()


def test_coverage_counts_forms_and_what_is_ruled_out():
    (covered,) = measure_coverage(INDEX, [LabelClass("A", ("cancel",), unless=("again", "train"))]).classes
    assert (covered.texts, covered.ruled_out, covered.words) == (5, 1, {"cancel": 1})
    assert covered.forms == {"cancelled": 3, "canceled": 1, "cancelld": 1}


@pytest.mark.parametrize(
    ("word", "meant"),
    [("cancled", "canceled"), ("gfit cards", "gift cards"), ("fright", None), ("creche", None), ("qwxz", None)],
)
def test_only_a_misspelt_word_gets_did_you_mean(word, meant):
    (covered,) = measure_coverage(INDEX, [LabelClass("A", (word,))]).classes
    assert [doubt.meant for doubt in covered.doubts] == [meant] * bool(meant)


def test_a_word_that_is_common_in_every_class_is_doubted_and_a_large_classes_word_is_not():
    texts = ["flight late"] * 60 + ["flight bag"] * 15 + ["my bag"] * 15 + ["flight seat"] * 10
    classes = [LabelClass("Late", ("late",)), LabelClass("Bags", ("bag",)), LabelClass("Seat", ("seat", "flight"))]
    doubted = [
        [d.word for d in each.doubts] for each in measure_coverage(WordIndex.build(texts, "en"), classes).classes
    ]
    assert doubted == [[], [], ["flight"]]
