import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tests.synthetic import labels_of, members_of, noisy_model
from wtc_core.labels.predictions import Predictions
from wtc_core.stats.check import Sample, check_accuracy, margin
from wtc_core.stats.cutoff import kept_at
from wtc_core.stats.intervals import clopper_pearson
from wtc_core.stats.shares import NO_CLASS, shares_table


def class_shares(chosen, members, sample):
    return labels_of(chosen).shares(members, sample)


def everyone(chosen):
    return np.ones(len(chosen), bool)


@given(st.integers(1, 400), st.floats(0, 1))
def test_clopper_pearson_agrees_with_scipy(tries, share):
    hits = round(share * tries)
    ours, theirs = clopper_pearson(hits, tries), binomtest(hits, tries).proportion_ci()
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high), abs=1e-6)


def test_four_times_the_answers_halve_the_margin():
    assert margin(100) == pytest.approx(0.083, abs=0.002)
    assert margin(400) == pytest.approx(margin(100) / 2, rel=0.05)


def test_check_scores_only_classes_with_enough_answers():
    chosen = members_of(["A"] * 20 + ["B"] * 4, "AB")
    truth = members_of(["A"] * 15 + [""] * 5 + ["B"] * 4, "AB")
    result = check_accuracy(chosen, Sample(np.arange(24), truth, skipped=3))
    assert (result.answered, result.skipped, result.accuracy.value) == (24, 3, 19 / 24)
    assert (result.precision[0].value, result.recall[0].value) == (0.75, 1)
    assert result.precision[1] is result.recall[1] is None
    assert check_accuracy(chosen, Sample(np.arange(0), truth[:0])) is None


@pytest.mark.parametrize("accuracy", [0.4, 0.9])
def test_share_intervals_hold_the_truth_and_beat_the_sample_alone(accuracy):
    truth, chosen = noisy_model([0.6, 0.25, 0.1, 0.03, 0.015, 0.005], accuracy, 4000)
    random, held, ours, plain = np.random.default_rng(1), [], [], []
    for _ in range(400):
        rows = random.choice(len(truth), 100, replace=False)
        found = class_shares(chosen, everyone(chosen), Sample(rows, truth[rows])).checked
        low, high, alone = found.low[:-1], found.high[:-1], clopper_pearson(truth[rows].sum(0), 100)
        held.append((low <= truth.mean(0)) & (truth.mean(0) <= high))
        ours.append(high - low)
        plain.append(alone.high - alone.low)
    assert np.mean(held) >= 0.93
    assert np.mean(held, 0)[3:].mean() >= 0.93
    assert np.mean(ours) < np.mean(plain)


@given(st.integers(2, 150), st.integers(30, 200), st.floats(0, 1), st.integers(0, 99))
def test_checked_shares_lie_in_their_intervals_and_sum_to_one(classes, answers, accuracy, seed):
    truth, chosen = noisy_model(np.full(classes, 1 / classes), accuracy, 3000, seed)
    found = class_shares(chosen, everyone(chosen), Sample(np.arange(answers), truth[:answers])).checked
    assert ((found.low >= 0) & (found.low <= found.value) & (found.value <= found.high)).all()
    assert found.high.max() <= 1
    assert found.value.sum() == pytest.approx(1, abs=0.01)


def test_checking_every_text_gives_the_exact_shares():
    truth, chosen = noisy_model([0.7, 0.3], 0.5, 20)
    found = class_shares(chosen, everyone(chosen), Sample(np.arange(20), truth)).checked
    assert found.low[:2] == pytest.approx(truth.mean(0))
    assert found.high[:2] == pytest.approx(truth.mean(0))


def test_shares_are_unchecked_counts_until_there_are_enough_answers():
    truth, chosen = noisy_model([0.7, 0.3], 0.8, 500)
    for sample in (None, Sample(np.arange(29), truth[:29])):
        table = shares_table(["A", "B"], class_shares(chosen, everyone(chosen), sample))
        assert table.share.tolist() == pytest.approx(chosen.mean(0))
        assert set(table.basis) == {"unchecked"}
        assert table.low_95.isna().all()


def test_texts_of_no_class_get_a_share_of_their_own():
    chosen = members_of(["A", "B"] * 200, "AB")
    truth = members_of(["A", "B", "A", ""] * 25, "AB")
    table = shares_table(["A", "B"], class_shares(chosen, everyone(chosen), Sample(np.arange(100), truth)))
    assert table["class"].tolist() == ["A", "B", NO_CLASS]
    assert table.share.tolist() == pytest.approx([0.5, 0.25, 0.25], abs=0.02)


def test_several_labels_may_add_up_to_more_than_one():
    chosen = members_of(["A|B", "A"] * 200, "AB")
    shares = class_shares(chosen, everyone(chosen), Sample(np.arange(60), chosen[:60]))
    assert shares.values[:2] == pytest.approx([1, 0.5], abs=0.02)


def test_files_checked_at_different_rates_count_by_their_size():
    truth = members_of(["A"] * 900 + ["B"] * 100, "AB")
    chosen = members_of(["A"] * 1000, "AB")
    rows = np.r_[0:50, 900:950]
    shares = class_shares(chosen, everyone(chosen), Sample(rows, truth[rows], edges=(900,)))
    assert shares.values[:2] == pytest.approx([0.9, 0.1], abs=0.01)
    first_file_only = Sample(rows[:50], truth[:50], edges=(900,))
    assert class_shares(chosen, everyone(chosen), first_file_only).checked is None


def test_a_cut_off_keeps_fewer_and_better_texts():
    chosen, truth = members_of(["A"] * 100, "AB"), members_of(["B"] * 40 + ["A"] * 60, "AB")
    predictions = Predictions(["A", "B"], chosen * 1.0, chosen, np.arange(100) / 100)
    sample = Sample(np.arange(0, 100, 2), truth[::2])
    every, half, none = kept_at(np.array([0, 0.5, 1]), predictions, everyone(chosen), sample)
    assert (every.texts, every.accuracy.value, half.texts, half.accuracy.value) == (100, 0.6, 50, 1)
    assert (none.texts, none.accuracy) == (0, None)
