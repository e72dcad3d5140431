"""Each step of the one-label start, on made-up vectors: poor with the step switched off, and good with it."""

import numpy as np
import pytest
import torch

from wtc_core.corpus.graph import Graph, nearest
from wtc_core.corpus.vectors import unit
from wtc_core.model.start import first_scores, fits_none, mistakes, self_labelling, word_scores
from wtc_core.model.start.clues import Clues
from wtc_core.model.start.first_labels import logits_from_meaning
from wtc_core.model.start.word_scores import WordScorer

SIZE = 64
AXES = np.eye(SIZE, dtype=np.float32)


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def blobs(sizes, centres=AXES, blur=0.12):
    """Unit vectors around a centre for each group, and the group of each."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return unit(centres[groups] + blur * noise(len(groups), SIZE)), groups


def rough_scores(labels, classes, blur):
    return np.eye(classes, dtype=np.float32)[labels] + blur * noise(len(labels), classes, seed=1)


def clues_of(vectors, classes, answers=None, matches=None):
    given = np.zeros((len(vectors), classes), bool)
    for row, label in (answers or {}).items():
        given[row, label] = True
    graph = Graph(nearest(torch.from_numpy(vectors), len(vectors)), classes)
    matches = np.zeros(given.shape, np.float32) if matches is None else matches
    return Clues(
        vectors, vectors - vectors.mean(0), graph, matches, given, np.isin(range(len(given)), [*(answers or ())])
    )


def start(scores, clues):
    return logits_from_meaning(scores, [], clues, clues.answers, 0.5).argmax(1)


@pytest.fixture
def without_and_with(monkeypatch):
    def both(measure, module, **switched_off):
        with monkeypatch.context() as patch:
            for name, value in switched_off.items():
                patch.setattr(module, name, value)
            without = measure()
        return without, measure()

    return both


def by_words(texts, classes, moods):
    views, vectors = [torch.from_numpy(texts)], [torch.from_numpy(np.vstack([classes, AXES[-1]]))]
    scorer = WordScorer.fit(views, vectors, [torch.from_numpy(moods)])
    return scorer(views, torch.zeros(len(texts), len(classes))).argmax(1).numpy()


def test_a_class_whose_words_are_near_every_text_does_not_take_them_all(without_and_with):
    texts, labels = blobs([100, 100], AXES + 2 * AXES[9], blur=0.05)
    classes = np.array([AXES[0] + AXES[9], AXES[1]])
    poor, good = without_and_with(
        lambda: np.mean(by_words(texts, classes, AXES[20:22]) == labels), word_scores, _MEAN_REMOVED=0
    )
    assert poor < 0.6 < 0.95 < good


def test_mild_praise_among_much_praise_is_no_complaint(without_and_with):
    moods = np.array([AXES[9] + AXES[0], AXES[9] - AXES[0]])
    texts, groups = blobs([150, 40, 10], AXES[9] + np.outer([1, 0.25, -1], AXES[0]).astype(np.float32), blur=0.03)
    poor, good = without_and_with(
        lambda: np.mean(by_words(texts, moods, moods)[groups == 1] == 0),
        word_scores,
        _without_mood=lambda mean, _: mean,
    )
    assert poor < 0.2 < 0.95 < good


def test_neighbours_outvote_a_text_s_own_score(without_and_with):
    texts, labels = blobs([100, 100, 100], blur=0.2)
    scores, clues = rough_scores(labels, 3, 0.9), clues_of(texts, 3)
    poor, good = without_and_with(
        lambda: np.mean(first_scores.first_scores(scores, clues).argmax(1) == labels), first_scores, _VOTES_WEIGHT=0
    )
    assert poor < 0.75 < 0.9 < good


def test_paraphrases_keep_a_class_alive_beside_one_with_better_words(without_and_with):
    texts, labels = blobs([60] * 4, blur=0.08)
    scores, clues = rough_scores(labels, 4, 0.2), clues_of(texts, 4)
    scores[labels == 1, 0] += 1.2 * (np.arange(60) >= 12)
    poor, good = without_and_with(
        lambda: np.mean(first_scores.first_scores(scores, clues).argmax(1)[labels == 1] == 1),
        first_scores,
        _PARAPHRASE_WEIGHT=0,
    )
    assert poor < 0.6 < 0.9 < good


def test_the_rounds_learn_what_neighbours_cannot_see():
    texts, labels = blobs([300] * 3, blur=0.35)
    scores, clues = rough_scores(labels, 3, 1.2), clues_of(texts, 3)
    assert np.mean(first_scores.first_scores(scores, clues).argmax(1) == labels) < 0.8
    assert np.mean(start(scores, clues) == labels) > 0.9


def test_regression_tells_classes_apart_where_their_centres_do_not(without_and_with):
    # The texts also vary in a way that looks like the classes' difference, and that another axis gives away.
    labels = np.repeat([0, 1], 150)
    features = np.outer(labels - 0.5, AXES[0]) + np.outer(noise(300, seed=3), 0.5 * AXES[0] + AXES[1])
    features, lessons = features + 0.1 * noise(300, SIZE), np.eye(2)[labels]
    poor, good = without_and_with(
        lambda: np.mean(self_labelling._learnt(2 * features, lessons).argmax(1) == labels), self_labelling, _STEPS=0
    )
    assert poor < 0.9 < 0.97 < good


def test_regression_does_not_overshoot_on_classes_that_stand_far_apart():
    centres = np.array([AXES[k // 2] * (1 + k % 2 / 2) + k % 2 / 4 * AXES[20 + k] for k in range(8)])
    labels = np.repeat(np.arange(8), 60)
    features = centres[labels] + 0.08 * noise(len(labels), SIZE)
    assert (
        np.mean(self_labelling._learnt(4 * (features - features.mean(0)), np.eye(8)[labels]).argmax(1) == labels) > 0.95
    )


def test_a_small_class_teaches_nearly_as_much_as_a_large_one(without_and_with):
    texts, labels = blobs([200, 10])
    beliefs, clues = 0.01 + 0.98 * np.eye(2)[labels], clues_of(texts, 2)
    poor, good = without_and_with(
        lambda: np.divide(*self_labelling._lessons(beliefs, clues).sum(0)), self_labelling, _BALANCE=0
    )
    assert good < 2 < 10 < poor


def test_a_match_anchors_a_text_against_those_around_it(without_and_with):
    texts, labels = blobs([200, 200], blur=0.3)
    matches = np.zeros((400, 2), np.float32)
    matches[:200:25, 1] = 1
    scores, clues = rough_scores(labels, 2, 0.3) + matches, clues_of(texts, 2, matches=matches)
    poor, good = without_and_with(
        lambda: first_scores.word_anchor(scores, clues)[:200:25].argmax(1).mean(), first_scores, _MATCH=0
    )
    assert poor < 0.7 < 0.9 < good


def test_the_words_keep_the_classes_from_drifting_to_topics(without_and_with):
    # Two topics that stand far apart, each leaning to one class, and a faint difference that the classes are about.
    centres = np.array([topic * 0.5 * AXES[0] + side * 0.2 * AXES[1] for topic in (1, -1) for side in (1, -1)])
    texts, groups = blobs([130, 70, 70, 130], centres)
    scores, clues = rough_scores(groups % 2, 2, 0.4), clues_of(texts, 2)
    poor, good = without_and_with(lambda: np.mean(start(scores, clues) == groups % 2), self_labelling, _ANCHOR=(0, 0))
    assert poor < 0.75 < 0.79 < good


def test_with_a_handful_of_texts_the_words_decide(without_and_with):
    texts, _ = blobs([5] * 4, blur=0.1)
    labels = np.arange(20) % 2
    scores, clues = rough_scores(labels, 2, 0.2), clues_of(texts, 2)
    poor, good = without_and_with(
        lambda: np.mean(start(scores, clues) == labels), self_labelling, _ANCHOR_WITH_FEW_TEXTS=0
    )
    assert poor < 0.8 < 0.95 < good


def test_a_class_with_no_texts_stays_small(without_and_with):
    texts, labels = blobs([300, 300], blur=0.35)
    scores, clues = rough_scores(labels, 3, 0.5), clues_of(texts, 3)
    poor, good = without_and_with(
        lambda: np.mean(start(scores, clues) == 2), self_labelling, _SIZE_IN_SCORES=(0, 0), _SIZE_IN_BELIEFS=(0, 0)
    )
    assert good < 0.02 < 0.05 < poor


def test_a_few_answers_move_the_whole_group_that_the_words_got_wrong(without_and_with):
    texts, groups = blobs([200, 200, 100])
    scores = rough_scores(groups % 2, 2, 0.3)
    clues = clues_of(texts, 2, dict.fromkeys(range(400, 405), 1))
    poor, good = without_and_with(lambda: np.mean(start(scores, clues)[groups == 2] == 1), mistakes, _GAIN=0)
    assert poor < 0.3 < 0.9 < good


def test_one_wrong_answer_moves_little():
    texts, labels = blobs([200, 200])
    assert np.mean(start(rough_scores(labels, 2, 0.3), clues_of(texts, 2, {0: 1})) == labels) > 0.98


def test_more_answers_than_landmarks_are_all_heard(monkeypatch):
    monkeypatch.setattr(mistakes, "_MOST_LANDMARKS", 20)
    texts, groups = blobs([200, 200, 100])
    labels = np.minimum(groups, 1)
    clues = clues_of(texts, 2, {row: labels[row] for row in range(0, 500, 4)})
    assert np.mean(start(rough_scores(groups % 2, 2, 0.3), clues) == labels) > 0.98


def test_fits_none_is_judged_by_the_texts_around(without_and_with):
    texts, groups = blobs([150, 150, 100], blur=0.3)
    scores, clues = texts[:, :2] / texts[:, :2].std(), clues_of(texts, 2)
    vectors = [torch.from_numpy(np.vstack([AXES[:2], 0 * AXES[0]]))]

    def f1():
        taken = fits_none.lead_of_none(vectors, scores, clues, 0.5) > 0
        return 2 * np.sum(taken & (groups == 2)) / (taken.sum() + 100)

    poor, good = without_and_with(f1, fits_none, _REACH=0)
    assert poor < 0.75 < 0.9 < good
