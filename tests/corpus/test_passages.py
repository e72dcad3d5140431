import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.corpus.passages import Passages
from wtc_core.corpus.splitter import Splitter


def passages(text, language="en"):
    return [text[start:end] for start, end in Splitter.of(language).spans(text)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Cold food but kind nurses. thanks!", ["Cold food", "but kind nurses.", "thanks!"]),
        ("en", "Dr. Example took 1,000 mg at 3.30, e.g. at tea", ["Dr. Example took 1,000 mg at 3.30", "e.g. at tea"]),
        ("en", "The butter was off.Nobody came", ["The butter was off.", "Nobody came"]),
        ("en", "1) parking\n2) food - cold\n3)", ["1) parking", "2) food", "cold\n3)"]),
        ("en", "see http://example.org/a//the war", ["see http://example.org/a", "the war"]),
        ("de", "Das Essen war kalt aber das Personal nett", ["Das Essen war kalt", "aber das Personal nett"]),
        ("ru", "Еда холодная но персонал добрый", ["Еда холодная", "но персонал добрый"]),
        ("zh", "菜很好吃但是太贵了，服务很慢。下次不来", ["菜很好吃", "但是太贵了", "服务很慢。", "下次不来"]),
        ("ja", "料理は美味しい、値段が高い。また来ます", ["料理は美味しい", "値段が高い。", "また来ます"]),
        ("th", "อาหารอร่อย พนักงานช้า", ["อาหารอร่อย", "พนักงานช้า"]),
        ("hi", "खाना ठंडा था। नर्स अच्छी थी", ["खाना ठंडा था।", "नर्स अच्छी थी"]),
        ("ar", "الطعام بارد، الموظفون لطفاء؟ نعم", ["الطعام بارد", "الموظفون لطفاء؟", "نعم"]),
        ("en", "👍", ["👍"]),
    ],
)
def test_texts_are_cut_in_every_script(language, text, expected):
    assert passages(text, language) == expected


@pytest.mark.parametrize("word", ["word ", "很好", "ดี"])
def test_a_long_stretch_with_no_stop_is_cut_into_even_parts_between_words(word):
    parts = passages(word * 300)
    assert max(len(part.encode()) for part in parts) <= 250
    assert min(map(len, parts)) > max(map(len, parts)) / 2
    assert {part[0] for part in parts} <= {"w", "很", "好", "ด"}


@given(st.text(st.sampled_from("ab B.,;!-/\n1 。很ก") | st.characters(), min_size=1, max_size=400))
def test_passages_are_in_order_and_lose_no_letter_or_digit(text):
    spans = Splitter(("but",), most_bytes=40).spans(text)
    edges = np.ravel(spans)
    assert (np.diff(edges) >= 0).all() and all(start < end for start, end in spans)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def test_a_passage_that_recurs_is_kept_once_and_counts_in_each_text():
    found = Passages.of(["food, thanks", "thanks", "bed, food, thanks"], Splitter.of("en"), "en")
    assert found.distinct == ["food", "thanks", "bed"]
    assert found.of_texts(np.array([2, 1])).tolist() == [3, 4, 5, 2]
    assert found.means(np.array([[2.0], [4.0], [9.0]])).ravel().tolist() == [3, 4, 5]
