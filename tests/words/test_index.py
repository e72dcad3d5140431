import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.words.classes import LabelClass
from wtc_core.words.coverage import highlight, measure_coverage
from wtc_core.words.index import WordIndex
from wtc_core.words.language import detect_language


@pytest.mark.parametrize(
    ("language", "term", "matching", "other"),
    [
        ("en", "art", "Modern ART.", "a party"),
        ("en", "refund*", "It was Refunded", "nonrefundable"),
        ("en", "stock market", "the stock\n market fell", "out of stock. Market closed"),
        ("en", "top up", "my top-up failed", "top of the list, up there"),
        ("en", "customer", "the customer's view", "customers"),
        ("en", "won", "I won T-shirts", "it won't work"),
        ("en", "can't", "I CAN’T pay", "can T-Mobile pay"),
        ("en", "didn’t*", "it didn`t come", "it did"),
        ("en", "john", "John's parcel", "Johnny"),
        ("en", "c++", "I write C++ daily", "plan c"),
        ("en", "(.+", "odd (.+ signs", "anything else"),
        ("de", "STRASSE", "Die Straße ist zu", "Straßenbahn"),
        ("de", "*steuer", "die Mehrwertsteuer", "steuerfrei"),
        ("fr", "hôtel", "l'HO\u0302TEL est bien", "hôtellerie"),
        ("tr", "ılık", "ILIK su", "İLİK"),
        ("tr", "istanbul", "İSTANBUL'da", "ıstanbul"),
        ("ar", "خدمة", "خِدْمَة ممتازة", "خدمات"),
        ("hi", "भाषा", "हिन्दी भाषा है", "परिभाषा"),
        ("zh", "音质", "这个耳机音质很好", "音乐质量"),
        ("zh", "蓝牙耳机", "我的蓝牙耳机坏了", "蓝色的耳机"),
    ],
)
def test_whole_words_match_in_any_script(language, term, matching, other):
    assert WordIndex.build([other, matching, ""], language).find(term).rows.tolist() == [1]
    assert any(marked for _, marked in highlight(matching, [term], language))


words = st.sampled_from(["ab", "abc", "b", "Ab", "ca"])
sentences = st.lists(words, max_size=6).map(" ".join)


@given(st.lists(sentences, max_size=8), st.lists(words | st.just("a*"), min_size=1, max_size=3).map(" ".join))
def test_matches_are_those_of_a_regular_expression(texts, term):
    pattern = re.compile(rf"\b{term.replace('*', '[a-z]*')}\b", re.IGNORECASE)
    found = set(WordIndex.build(texts, "en").find(term).rows)
    assert found == {row for row, text in enumerate(texts) if pattern.search(text)}


@given(st.text(), st.text(max_size=8))
def test_highlighting_keeps_the_text(text, term):
    assert "".join(stretch for stretch, _ in highlight(text, [term, *text.split()[:1]], "en")) == text


def test_coverage_counts_texts_not_occurrences():
    index = WordIndex.build(["late late bus", "late refund", "refunds", "fine", " "], "en")
    classes = [LabelClass("Delay", ("late", "slow")), LabelClass("Money", ("refund*",))]
    known = np.array([[1, 0], [0, 1], [1, 0], [0, 1], [0, 0]], bool)
    coverage = measure_coverage(index, classes, known)
    assert (coverage.texts, coverage.matched, coverage.right) == (4, 3, 2)
    assert coverage.contested_rows.tolist() == [1]
    assert coverage.unused_words == ["slow"]
    assert [(each.texts, each.shared, each.right) for each in coverage.classes] == [(2, 1, 1), (2, 1, 1)]


def test_an_index_survives_saving(tmp_path):
    WordIndex.build(["ILIK su", "", "soğuk su"], "tr").save(tmp_path / "index")
    index = WordIndex.load(tmp_path / "index")
    assert (len(index), index.language, index.find("SU").rows.tolist()) == (3, "tr", [0, 2])


def test_a_large_minority_decides_the_language():
    english = ["The parcel arrived three days late and the box was broken."]
    german = ["Das Paket kam drei Tage zu spät und der Karton war kaputt."]
    assert detect_language(english * 19 + german) == "en"
    assert detect_language(english * 14 + german * 6) == "de"
    assert detect_language(["ok", "Nothing", "n/a"]) == "en"
