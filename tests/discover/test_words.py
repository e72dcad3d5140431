import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.synthetic import embeddings_of, predictions_of
from tests.tiny import CLASSES, TOPICS, tiny_texts
from wtc_core.discover import telling
from wtc_core.discover.explain import explain
from wtc_core.discover.sampling import rows_by_class
from wtc_core.discover.suggestions import stray_words, suggest_words
from wtc_core.discover.telling import Contrast
from wtc_core.words.classes import as_classes
from wtc_core.words.index import WordIndex

TEXTS, LABELS = tiny_texts()
INDEX = WordIndex.build(TEXTS, "en")
PREDICTIONS = predictions_of(LABELS, list(TOPICS))


def words_of_first_half(first, second, language):
    texts = [first] * 5 + [second] * 5
    contrast = Contrast(WordIndex.build(texts, language), [np.arange(5)])
    return {found.word for found in contrast.telling_words(0, texts)}


@pytest.mark.parametrize("budget", [600_000, 1_000])
def test_telling_words_are_those_of_the_topic(monkeypatch, budget):
    monkeypatch.setattr(telling, "_TOKENS_READ", budget)
    contrast = Contrast(INDEX, rows_by_class(PREDICTIONS.chosen))
    for k, topic in enumerate(TOPICS.values()):
        assert {word for found in contrast.telling_words(k, TEXTS, 8) for word in found.word.split()} <= set(
            topic.split()
        )


@pytest.mark.parametrize(
    ("language", "first", "second", "expected"),
    [
        ("en", "The bill is good, a problem.", "The room is fine.", {"bill", "good", "problem"}),
        ("en", "We are in Hong Kong on a top-up.", "We saw it.", {"Hong Kong", "top-up"}),
        ("en", "@united lost it, @ home in Leeds", "We saw it at home.", {"lost", "Leeds"}),
        ("es", "Tiene mucha luz, pero estaba algo sucia.", "El hotel.", {"luz", "sucia"}),
        ("de", "Die Straße ist groß.", "Die Sonne ist warm.", {"Straße", "groß"}),
        ("tr", "İstanbul ve ışık", "Ankara ve gece", {"İstanbul", "ışık"}),
        ("ar", "الأسعار في الفندق", "الغرفة في الفندق", {"الأسعار"}),
        ("hi", "कमरा में सफ़ाई", "खाना में स्वाद", {"कमरा", "सफ़ाई"}),
        ("zh", "酒店的房间", "餐厅的服务", {"酒店", "房间"}),
    ],
)
def test_words_are_whole_and_spelt_as_typed(language, first, second, expected):
    assert words_of_first_half(first, second, language) == expected


@given(st.lists(st.text("ab é中*|<'-.\n😀", max_size=20), min_size=1, max_size=25))
def test_any_texts_give_words_that_occur_in_them(texts):
    index = WordIndex.build(texts, "en")
    contrast = Contrast(index, [np.arange(0, len(texts), 2), np.arange(0)])
    assert all(len(index.find(found.word).rows) for found in contrast.telling_words(0, texts))
    assert contrast.telling_words(1, texts) == []
    assert len(suggest_words(index, texts, as_classes({"A": ["a"], "B": []}))) == 2


def test_suggestions_are_new_words_of_the_class_with_counts_and_examples():
    suggested = suggest_words(INDEX, TEXTS, as_classes(CLASSES), PREDICTIONS)
    for name, suggestions in zip(CLASSES, suggested, strict=True):
        assert suggestions
        for suggestion in suggestions:
            assert set(suggestion.word.split()) <= set(TOPICS[name].split()[1:])
            assert suggestion.texts == sum(f" {suggestion.word} " in f" {text} " for text in TEXTS)
            assert suggestion.example_rows
            assert all(suggestion.word in TEXTS[row] for row in suggestion.example_rows)


def suggested_words(texts, classes, labels=None):
    predictions = labels and predictions_of(labels, list(classes))
    suggested = suggest_words(WordIndex.build(texts, "en"), texts, as_classes(classes), predictions)
    return [[found.word for found in suggestions] for suggestions in suggested]


def test_before_training_other_forms_and_constant_companions_are_suggested():
    texts = ["refund the money for today"] * 15 + ["refunds", "refunder"] * 2 + ["a parcel today"] * 15 + ["today"] * 20
    # "refunds" counts as a match already.
    assert suggested_words(texts, {"Refund": ["refund"], "Post": ["parcel"]}) == [["refunder", "money"], []]


def test_a_word_that_a_small_class_depends_on_is_not_suggested_for_a_large_one():
    texts = ["lost the bag and a tag"] * 60 + ["torn the bag"] * 5 + ["late"] * 100
    labels = ["Lost"] * 60 + ["Torn"] * 5 + ["Late"] * 100
    assert suggested_words(texts, {"Lost": ["lost"], "Torn": ["torn"], "Late": ["late"]}, labels)[0] == ["tag"]


def test_a_wildcard_keeps_its_words_from_being_suggested():
    classes = as_classes(CLASSES | {"Sport": ["*e*", "*a*"]})
    assert suggest_words(INDEX, TEXTS, classes, PREDICTIONS)[0] == []


def test_a_word_whose_texts_land_elsewhere_is_reported():
    (stray,) = stray_words(INDEX, as_classes(CLASSES | {"Food": ["dinner", "rocket"]}), PREDICTIONS)
    assert (stray.class_name, stray.word, stray.lands_in, stray.share) == ("Food", "rocket", "Space", 1)


def test_explanation_names_words_runner_up_and_neighbours():
    row = next(n for n, text in enumerate(TEXTS) if "rocket" in text)
    contrast = Contrast(INDEX, rows_by_class(PREDICTIONS.chosen))
    why = explain(row, TEXTS, as_classes(CLASSES), PREDICTIONS, contrast, embeddings_of(LABELS))
    assert why.matched == {"Space": ["rocket"]}
    assert "rocket" in why.telling
    assert set(why.telling) <= set(TEXTS[row].split())
    assert why.runner_up in ("Sport", "Money", "Food")
    assert row not in why.similar_rows
    assert [LABELS[other] for other in why.similar_rows] == ["Space"] * 4
