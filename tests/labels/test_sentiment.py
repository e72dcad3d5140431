import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import Sentiment, together

CHOSEN = np.array([[1, 0, 1], [0, 1, 0], [0, 0, 0]], bool)
SENTIMENT = np.array([[3, 2, 1], [1, 2, 3], [1, 1, 1]], np.int8)


def predictions(**arrays):
    return Predictions(["Food", "Parking", "Staff"], np.full((3, 3), 0.5), CHOSEN, np.ones(3), **arrays)


def test_the_column_follows_the_order_of_the_labels():
    columns = predictions(sentiment=SENTIMENT).columns()
    assert columns["predicted_label"].tolist() == ["Food|Staff", "Parking", ""]
    assert columns["sentiment"].tolist() == ["negative|positive", "neutral", ""]


def test_only_labels_that_are_given_count():
    assert np.argwhere(predictions(sentiment=SENTIMENT).chosen_with(Sentiment.POSITIVE)).tolist() == [[0, 2]]


def test_a_corrected_label_has_a_sentiment():
    given = np.array([[0, 1, 0], [0, 0, 1], [0, 0, 0]], bool)
    assert predictions(sentiment=SENTIMENT).corrected(given).sentiments.tolist() == ["neutral", "negative", ""]


def test_there_is_no_column_when_sentiment_is_off():
    assert "sentiment" not in predictions().columns()
    assert not predictions().chosen_with(Sentiment.NEUTRAL).any()


@given(st.lists(st.integers(0, 3), min_size=1, max_size=5))
def test_several_sentiments_as_one(values):
    sides = set(values) - {0, Sentiment.NEUTRAL}
    assert together(np.array(values)) == (sides.pop() if len(sides) == 1 else Sentiment.NEUTRAL * any(values))
