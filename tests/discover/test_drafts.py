import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tiny import TOPICS, tiny_texts
from wtc_core import Corpus, LabelClass, WTCClassifier, WTCError, draft_classes
from wtc_core.discover.drafts import sample
from wtc_core.words.classes import as_classes


def without_filler(texts):
    """The tiny encoder cannot tell that "new" and "text" say nothing."""
    return [" ".join(word for word in text.split() if word not in ("new", "text")) for text in texts]


TEXTS, LABELS = without_filler(tiny_texts()[0]), tiny_texts()[1]
WORDS = {name: words.split() for name, words in TOPICS.items()}


@pytest.fixture(scope="module")
def draft(tiny_encoder):
    return lambda texts, *classes, **options: draft_classes(texts, *classes, encoder=tiny_encoder, **options)


def topic_of(drafted):
    (topic,) = {name for name, words in WORDS.items() if set(words) & set(" ".join(drafted.words).split())}
    return topic


def test_each_subject_becomes_a_class_with_its_size_and_examples(draft):
    drafted = draft(TEXTS)
    assert [topic_of(each) for each in drafted] == list(TOPICS)
    assert [each.size for each in drafted] == pytest.approx([120, 80, 50, 30], abs=8)
    for each in drafted:
        assert len(set(each.examples)) == len(each.examples) > 3
        assert {LABELS[TEXTS.index(example)] for example in each.examples} == {topic_of(each)}
    assert draft(TEXTS) == drafted


def test_classes_come_from_passages_and_not_from_whole_texts(draft):
    by_topic = {name: [text for text, label in zip(TEXTS, LABELS, strict=True) if label == name] for name in TOPICS}
    drafted = draft([f"{one}, but {other}" for one, other in zip(by_topic["Sport"], by_topic["Money"], strict=False)])
    assert {topic_of(each) for each in drafted} == {"Sport", "Money"}
    assert all(each.size > 70 for each in drafted)


def test_a_draft_trains_as_it_is_and_leaves_no_quotation_in_the_model(draft, tiny_encoder, tmp_path):
    drafted = draft(TEXTS)
    model = WTCClassifier(drafted, encoder=tiny_encoder).fit(TEXTS)
    topics = {each.name: topic_of(each) for each in drafted}
    assert np.mean([topics[name] == label for name, label in zip(model.predict(TEXTS), LABELS, strict=True)]) > 0.9
    model.save(tmp_path / "model")
    saved = b"".join(path.read_bytes() for path in (tmp_path / "model").rglob("*") if path.is_file())
    assert drafted[0].name.encode() in saved
    assert drafted[0].examples[0].encode() not in saved


def test_what_is_left_skips_the_classes_that_there_are(draft):
    drafted = draft(TEXTS, {"Games": WORDS["Sport"], "Meals": WORDS["Food"]})
    assert [topic_of(each) for each in drafted] == ["Money", "Space"]


def test_a_split_gives_the_parts_of_one_class_under_its_name(draft):
    classes = {"Hobbies": WORDS["Sport"] + WORDS["Food"], "Money": WORDS["Money"], "Space": WORDS["Space"]}
    drafted = draft(TEXTS, classes, split="hobbies")
    assert {topic_of(each) for each in drafted} == {"Sport", "Food"}
    assert {each.parent for each in drafted} == {"Hobbies"}


def test_sizes_from_a_sample_stand_for_all_rows(draft, monkeypatch):
    monkeypatch.setattr(sample, "_MOST_PASSAGES", 200)
    texts = without_filler(tiny_texts((600, 400, 0, 0))[0]) + ["rocket orbit planet"] * 2_000
    assert {topic_of(each): each.size for each in draft(texts)} == pytest.approx(
        {"Sport": 600, "Money": 400, "Space": 2_000}, rel=0.25
    )


@pytest.mark.parametrize("texts", [[], [""], [None, "n/a", "Nothing"], ["one", "two"], ["the and of"] * 9, ["12 34"]])
def test_texts_with_no_subject_give_an_empty_draft(draft, texts):
    assert draft(texts) == draft(texts, ["Sport"]) == draft(texts, ["Sport"], split="Sport") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [({"most": 0}, "whole number"), ({"most": 2.5}, "whole number"), ({"split": "Tea"}, "no class “Tea”")],
)
def test_bad_options_are_refused(draft, options, message):
    with pytest.raises(WTCError, match=message):
        draft(TEXTS, ["Sport"], **options)


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(st.sampled_from(["soup", "bread", "goal", "rocket", ",", ".", "|", "[x]", "好吃", "İyi", "a", "good"]))
    ),
    st.integers(2, 9),
    st.sampled_from([(), (LabelClass("Soup", ("sou*",)),)]),
)
def test_any_draft_is_a_valid_set_of_classes(draft, texts, most, known):
    texts = [" ".join(words) for words in texts] * 3
    drafted = draft(Corpus(texts), known, most=most)
    assert len(drafted) <= most
    assert [each.name for each in as_classes([*known, *drafted])][len(known) :] == [each.name for each in drafted]
    assert all(each.words and 0 < each.size <= len(texts) for each in drafted)


def test_another_language_is_named_and_themed_in_its_own_words(draft):
    texts = [f"Und dann immer wieder {text}" for text in TEXTS]
    drafted = draft(Corpus(texts, language="de"), most=60)
    assert {topic_of(each) for each in drafted} == set(TOPICS)
    used = {word.lower() for each in drafted for word in f"{each.name} {each.parent}".split()}
    assert used <= {"und", *" ".join(TOPICS.values()).split()}
