"""A stand-in for a language model: the coders' labels, spoilt to a chosen score. No language model is run."""

import numpy as np
from scipy.special import softmax

from wtc_core.corpus.vectors import unit

LABELS_GIVEN = 1.2  # for each of the coders', with several labels
LEANING = 2.0  # log-odds of a wrong class, for each standard deviation of likeness


def class_likeness(truth: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Texts x classes: how like the text's true classes each class is. A text with none stands for itself."""
    vectors = vectors.astype(np.float32)
    centres = unit(truth.T.astype(np.float32) @ vectors)
    between = centres @ centres.T
    nearest = np.array([between[row].max(0, initial=-1) for row in truth])
    return np.where(truth.any(1, keepdims=True), nearest, vectors @ centres.T)


def spoilt(truth: np.ndarray, likeness: np.ndarray, score: float, several: bool, seed: int) -> np.ndarray:
    """Texts x classes, with a micro-F1 of `score`. Missed labels go to look-alikes, and so do the extra ones."""
    random, answers = np.random.default_rng(seed), truth.copy()
    given = LABELS_GIVEN if several else 1
    labels = np.argwhere(truth)
    missed = random.permutation(labels)[: round(len(labels) * (1 - score / 100 * (1 + given) / 2))]
    extra = random.choice(len(truth), round(len(labels) * (given - 1)))
    answers[tuple(missed.T)] = False
    odds = LEANING * likeness / likeness[~truth].std()
    for row in [*missed[:, 0], *extra]:
        if len(wrong := np.flatnonzero(~truth[row] & ~answers[row])):
            answers[row, random.choice(wrong, p=softmax(odds[row, wrong].astype(float)))] = True
    return answers
