import pickle

import numpy as np
import pandas as pd
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, WTCClassifier, WTCError
from wtc_core.labels.given import given_sentiments
from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.settings import Settings

TEXTS, TOPICS = tiny_texts((40, 30, 20, 20))
CORPUS = Corpus([*TEXTS, "", "n/a"])
NAMES = ["Food", "Staff"]


@pytest.mark.parametrize("settings", [{}, {"multi_label": True}, {"other": "Other", "asks_for": "praise"}])
def test_taught_sentiments_reach_other_texts_and_are_saved(settings, tiny_encoder, tmp_path):
    wanted = np.where(np.array(TOPICS) == "Sport", "negative", "positive")
    model = WTCClassifier(CLASSES, encoder=tiny_encoder, sentiment=True, **settings)
    model.fit(CORPUS, corrections=dict(enumerate(TOPICS[:60])), sentiments=dict(enumerate(wanted[:60])))
    labels = model.label(CORPUS)
    is_right = labels.labels[60:-2] == np.array(TOPICS[60:])
    assert is_right.mean() > 0.6
    assert (labels.sentiments[60:-2] == wanted[60:])[is_right].mean() > 0.9
    assert labels.sentiments[-2:].tolist() == ["", ""]
    model.save(tmp_path / "model")
    for again in (WTCClassifier.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(again.label(CORPUS.texts).sentiment, labels.sentiment)
        np.testing.assert_array_equal(again.label(CORPUS.texts).chosen, labels.chosen)
    np.testing.assert_array_equal(model.label(TEXTS[7:9]).sentiment, labels.sentiment[7:9])
    assert model.sentiments([]) == []
    assert model.sentiments([""]) == [{}]


@pytest.mark.parametrize("settings", [{}, {"multi_label": True}, {"preset": "paper-static", "epochs": 1}])
def test_sentiment_changes_no_label(settings, tiny_encoder):
    off, on = (WTCClassifier(CLASSES, encoder=tiny_encoder, sentiment=s, **settings).fit(CORPUS) for s in (False, True))
    np.testing.assert_array_equal(on.predict_proba(CORPUS), off.predict_proba(CORPUS))
    assert on.label(CORPUS).sentiment[:-2].all()
    with pytest.raises(WTCError, match="sentiment=True"):
        off.sentiments(CORPUS)


def test_settings_saved_without_sentiment_load():
    saved = {name: value for name, value in Settings().to_json().items() if name not in ("sentiment", "asks_for")}
    assert Settings.from_json(saved) == Settings()


def test_mistakes_are_named(tiny_encoder):
    with pytest.raises(WTCError, match="complaints or praise"):
        WTCClassifier(CLASSES, asks_for="ideas")
    with pytest.raises(WTCError, match="sentiment=True"):
        WTCClassifier(CLASSES, encoder=tiny_encoder).fit(CORPUS, sentiments={0: {"Sport": "positive"}})


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("positive|negative", {1: 1, 0: 3}),
        ([" Positive", "MIXED"], {1: 1, 0: 2}),
        ("negative", {1: 3, 0: 3}),
        ("|neutral", {0: 2}),
        ({"food": Sentiment.NEGATIVE, "Staff": None}, {0: 3}),
        (pd.NA, None),
        ("", None),
    ],
)
def test_given_sentiments_follow_the_order_of_the_given_labels(cell, wanted):
    assert given_sentiments([cell], 1, NAMES, {0: [1, 0]}).get(0) == wanted


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("good", "“good” is no sentiment"),
        ("positive|" * 2 + "negative", "3 sentiments for 2"),
        ({"Beds": "neutral"}, "Beds"),
    ],
)
def test_bad_sentiments_are_refused(cell, message):
    with pytest.raises(WTCError, match=message):
        given_sentiments([cell], 1, NAMES, {0: [1, 0]})
