import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from tests.synthetic import members_of, noisy_model, predictions_of
from wtc_core.stats.compare import compare_runs
from wtc_core.stats.scores import score
from wtc_core.words.classes import as_classes


@given(st.integers(2, 12), st.floats(0, 1), st.integers(0, 99))
def test_single_label_scores_agree_with_scikit_learn(classes, accuracy, seed):
    truth, chosen = noisy_model(np.full(classes, 1 / classes), accuracy, 40, seed)
    true, given_labels, scores = truth.argmax(1), chosen.argmax(1), score(chosen, truth)
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(true, given_labels))
    macro = metrics.f1_score(true, given_labels, average="macro", labels=np.unique(true))
    assert scores.macro_f1 == pytest.approx(macro)
    confusion = metrics.confusion_matrix(true, given_labels, labels=range(classes))
    assert (scores.confusion[:-1, :-1] == confusion).all()


def test_several_labels_are_right_only_as_a_whole_set():
    truth, chosen = members_of(["A|B", "A", "C"], "ABC"), members_of(["A", "A", "B"], "ABC")
    scores = score(chosen, truth, multi_label=True)
    assert scores.accuracy == pytest.approx(1 / 3)
    assert scores.micro_f1 == pytest.approx(metrics.f1_score(truth, chosen, average="micro"))
    assert scores.confusion.tolist() == [[2, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 0]]


def test_one_class_and_a_class_that_never_occurs():
    truth, chosen = np.array([[1, 0], [1, 0], [0, 0]], bool), np.array([[1, 0], [0, 0], [0, 0]], bool)
    for columns in 1, 2:
        scores = score(chosen[:, :columns], truth[:, :columns], np.arange(3), multi_label=True)
        assert (scores.precision[0], scores.recall[0], scores.support.tolist()) == (1, 0.5, [2, 0][:columns])
        assert scores.macro_f1 == scores.micro_f1 == pytest.approx(2 / 3)
        assert np.isnan([scores.precision[1:], scores.recall[1:], scores.f1[1:]]).all()


def test_rows_without_a_known_label_are_left_out():
    chosen = members_of(["A", "B", "A"], "AB")
    assert score(chosen, members_of(["A", "", ""], "AB")).texts == 1
    assert score(chosen, members_of(["", "", ""], "AB")) is None


def test_comparison_lists_words_sizes_and_moves():
    old, new = as_classes({"A": ["a", "x"], "B": ["b"]}), as_classes({"C": ["c"], "A": ["a", "y"]})
    before = predictions_of(["A", "A", "B", "B", ""], "AB")
    after = predictions_of(["A", "C", "C", "C", "", "A"], "CA")
    comparison = compare_runs(old, before, new, after)
    assert [tuple(vars(change).values()) for change in comparison.classes] == [
        ("C", None, 3, ("c",), ()),
        ("A", 2, 1, ("y",), ("x",)),
        ("B", 2, None, (), ("b",)),
    ]
    assert [(m.source, m.target, m.rows.tolist()) for m in comparison.moves] == [
        ("B", "C", [2, 3]),
        ("A", "C", [1]),
    ]
    assert not compare_runs(old, before, old, before).moves
