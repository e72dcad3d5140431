"""Rounds in which the corpus teaches itself the classes. docs/method.md explains the steps.

Nothing here picks a winner or cuts a list, so a small change to the texts makes a small change to the result.
"""

import numpy as np

from wtc_core.corpus.vectors import unit
from wtc_core.model.start.clues import Clues
from wtc_core.model.start.mistakes import Mistakes
from wtc_core.model.start.scores import chances, standardised

_ROUNDS = 5
# A pair is the value in the first round and in the last.
_SHARPNESS = (1.15, 6.0)
_SHRINKAGE = (0.015, 0.0012)  # added to each feature's variance: the weaker axes are heard only later
_ANCHOR = (0.24, 0.18)
_SIZE_IN_SCORES = (0.3, 0.1)
_SIZE_IN_BELIEFS = (0.0, 0.8)

_ANCHOR_WITH_FEW_TEXTS = 4.0
_SURENESS = 2.9
_BALANCE = 0.87
_CENTRE_GAIN = 0.9
_STEPS = 4
_STEP = 0.16
_SMOOTHING = 0.28
_VOTES_WEIGHT = 0.35
_VOTES_REACH = 0.68
_ANSWER_WEIGHT = 3.0
_ANSWERS_TO_HALVE_ANCHOR = 250


def self_train(scores: np.ndarray, anchor: np.ndarray, clues: Clues) -> np.ndarray:
    """Each round learns the classes from the last one's scores, which it trusts a little more."""
    classes = scores.shape[1]
    mistakes, graph = Mistakes(clues), clues.graph
    variances = np.square(clues.features).mean(0)
    # With a handful of texts per class there is little to learn from, and the words decide.
    few_texts = _ANCHOR_WITH_FEW_TEXTS * (1 - graph.trust) ** 2
    anchor = anchor / (1 + len(clues.answered) / _ANSWERS_TO_HALVE_ANCHOR)
    schedule = np.column_stack(
        [np.geomspace(*pair, _ROUNDS) for pair in (_SHARPNESS, _SHRINKAGE)]
        + [np.linspace(*pair, _ROUNDS) for pair in (_ANCHOR, _SIZE_IN_SCORES, _SIZE_IN_BELIEFS)]
    )
    for sharpness, shrinkage, anchor_weight, size_in_scores, size_in_beliefs in schedule.tolist():
        sizes = classes * chances(sharpness * scores).mean(0)  # 1 is an even share
        beliefs = chances(sharpness * scores + size_in_beliefs * np.log(sizes + 0.1))
        lessons = _lessons(beliefs, clues)
        beliefs[clues.answered] = clues.answer_shares
        learnt = _learnt(clues.features / np.sqrt(variances + shrinkage), lessons)
        votes = standardised(np.log(graph.smooth(beliefs, _VOTES_REACH, steps=4) + 1 / classes))
        scores = graph.smooth(learnt, _SMOOTHING, steps=2) + _VOTES_WEIGHT * votes
        scores += (anchor_weight + few_texts) * anchor + size_in_scores * np.log1p(sizes)
        scores = mistakes.mended(standardised(scores))
    return scores


def _lessons(beliefs: np.ndarray, clues: Clues) -> np.ndarray:
    """How much each text teaches each class: the surest most, and a small class nearly as much as a large one."""
    lessons = chances(_SURENESS * np.log(beliefs), axis=0) * np.maximum(beliefs.sum(0), 1)
    lessons[clues.is_answer] = 0
    lessons[clues.answered] = _ANSWER_WEIGHT * clues.answer_shares
    return lessons / (lessons.sum(0) + 1) ** _BALANCE


def _learnt(features: np.ndarray, lessons: np.ndarray) -> np.ndarray:
    """Scores from the classes' centres, and a few steps of logistic regression: more would learn the errors too."""
    logits = _CENTRE_GAIN * standardised(features @ unit(lessons.T @ features).T)
    lessons = lessons / max(lessons.sum(), 1e-9)
    weights = lessons.sum(1, keepdims=True)
    for _ in range(_STEPS):
        said = chances(logits)
        gradient = features.T @ (lessons - weights * said)
        change = features @ gradient
        # Where classes stand far apart the usual step would overshoot, so it is at most Newton's.
        curvature = np.sum(weights * said * np.square(change - (said * change).sum(1, keepdims=True)))
        logits += min(_STEP * lessons.shape[1], np.square(gradient).sum() / max(curvature, 1e-12)) * change
    return standardised(logits)
