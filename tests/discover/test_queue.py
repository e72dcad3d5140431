import numpy as np

from wtc_core.discover.queue import common_non_answers, review_queue
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.reasons import Reason

# Three groups of ten repeats: the first is sure, and the others are doubtful.
MEANING = np.repeat(np.eye(3, dtype=np.float16), 10, axis=0)
CONFIDENCE = np.repeat([0.99, 0.6, 0.7], 10)
SAID = Predictions(["a", "b"], np.c_[CONFIDENCE, 1 - CONFIDENCE], np.tile([True, False], (30, 1)), CONFIDENCE)
NONE = np.array([], int)


def test_doubtful_groups_come_first_and_each_once():
    assert (review_queue(SAID, MEANING, NONE, NONE) // 10).tolist() == [1, 2, 0]


def test_answered_and_barred_rows_are_not_offered():
    assert review_queue(SAID, MEANING, np.array([12]), np.r_[0:10, 20:29]).tolist() == [29]
    assert not len(review_queue(SAID, MEANING, NONE, np.arange(30)))


def test_a_common_non_answer_is_asked_about_once():
    texts = ["Nothing", "nothing.", "n/a"] * 4 + ["real"]
    reasons = np.array([Reason.NO_ANSWER] * 12 + [0], np.uint8)
    said = Predictions(["A"], np.zeros((13, 1)), np.zeros((13, 1), bool), np.zeros(13), reasons)
    none = np.empty(0, int)
    assert common_non_answers(said, texts, none, none) == [0]
    assert common_non_answers(said, texts, np.array([4]), none) == []
    assert common_non_answers(said, texts, none, np.array([0])) == []
