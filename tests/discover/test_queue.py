import numpy as np

from wtc_core.discover.queue import review_queue
from wtc_core.labels.predictions import Predictions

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
