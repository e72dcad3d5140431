"""From the words' rough scores to good starting labels, using how the corpus itself hangs together."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from wtc_core.corpus.graph import Graph

# docs/method.md explains the steps. Scores have unit spread, so these weights compare directly.
_SPREAD_WEIGHT = 0.8
_EXEMPLARS = 10
_NEAREST_EXEMPLARS = 3
_PARAPHRASE_COSINE = 0.45
_PARAPHRASE_WEIGHT = 10
_TRUSTED_SHARES = (0.4, 0.6, 0.8, 1.0)
_FIRST_WORDS = 0.3
_VAGUE_SHARE = 0.3
_ROUND_SMOOTHING = 0.3
_ANCHOR = 0.3
_MATCH_ANCHOR = 0.3
_BALANCE = 0.85
_PENALTY = 0.1
_ANSWER_SCORE = 6.0
_LEAST_ANSWER_WEIGHT = 5.0
_ANSWER_SHARE = 0.012
_ANSWERS_TO_HALVE_ANCHOR = 200


@dataclass(frozen=True)
class Evidence:
    """Arrays have a row per training text; the last two have a column per class."""

    meaning: np.ndarray
    features: np.ndarray
    graph: Graph
    matches: np.ndarray  # each class's share of the text's matched words
    answers: np.ndarray  # true where a person gave the text that class

    @property
    def answered(self) -> np.ndarray:
        return np.any(self.answers, axis=1)


def spread_scores(scores: np.ndarray, evidence: Evidence) -> np.ndarray:
    """Lets neighbours vote, and draws near-paraphrases of each class's clearest texts to that class.

    Without the second step, a class whose words are a little worse than a similar class's loses all its texts.
    """

    def spread(own: np.ndarray) -> np.ndarray:
        votes = softmax(standardised(own), axis=1)
        return standardised(np.log(evidence.graph.smooth(votes, _SPREAD_WEIGHT) + 1e-6))

    scores = standardised(scores) + _ANSWER_SCORE * evidence.answers
    texts, classes = scores.shape
    count = min(texts, int(np.clip(texts // classes // 3, _NEAREST_EXEMPLARS, _EXEMPLARS)))
    clearest = np.argpartition(-log_softmax(2 * spread(scores), axis=1), count - 1, axis=0)[:count]
    cosines = (evidence.meaning @ evidence.meaning[clearest.T.ravel()].T).reshape(texts, classes, count)
    closeness = np.sort(cosines, axis=2)[:, :, -_NEAREST_EXEMPLARS:].mean(2)
    return spread(scores + _PARAPHRASE_WEIGHT * np.maximum(closeness - _PARAPHRASE_COSINE, 0))


def self_train(start: np.ndarray, word_scores: np.ndarray, evidence: Evidence) -> np.ndarray:
    """Rounds of logistic regression on the surest texts of each class. The start stays as an anchor."""
    if start.shape[1] == 1:  # with several labels a lone class is allowed, and has no rival to be told from
        return start
    # Neighbours outvote the weaker of two look-alike classes, so the first round also hears the words alone.
    # Not on vague texts, whose words would hand them to a class that has no texts of its own.
    is_clear = start.max(1, keepdims=True) > np.quantile(start.max(1), _VAGUE_SHARE)
    scores, answered = standardised(start + _FIRST_WORDS * word_scores * is_clear), evidence.answered
    own = 2 * (1 - evidence.graph.trust) ** 2 * word_scores
    for share in _TRUSTED_SHARES:
        labels = scores.argmax(1)
        trusted = _surest(scores, labels, share) & ~answered
        targets = np.where(answered[:, None], evidence.answers, np.eye(scores.shape[1], dtype=bool)[labels])
        targets = targets / targets.sum(1, keepdims=True, dtype=np.float32)
        weights = trusted + answered * max(_LEAST_ANSWER_WEIGHT, _ANSWER_SHARE * trusted.sum())
        weights = weights * (targets @ np.maximum(weights @ targets, 1) ** -_BALANCE)
        learnt = standardised(_logistic_regression(evidence.features, targets, weights))
        learnt = evidence.graph.smooth(learnt, _ROUND_SMOOTHING, steps=3)
        anchor = 1 / (1 + answered.sum() / _ANSWERS_TO_HALVE_ANCHOR)
        scores = standardised(learnt + anchor * (_ANCHOR * start + _MATCH_ANCHOR * evidence.matches + own))
    return scores


def standardised(scores: np.ndarray) -> np.ndarray:
    """Centred within each text, and with unit spread overall."""
    centred = scores - scores.mean(1, keepdims=True)
    return (centred / max(centred.std(), 1e-6)).astype(np.float32)


def _surest(scores: np.ndarray, labels: np.ndarray, share: float) -> np.ndarray:
    """True for the `share` of each class's texts that lead the runner-up by most."""
    best = np.partition(scores, -2, axis=1)
    order = np.lexsort((best[:, -2] - best[:, -1], labels))
    sizes = np.bincount(labels)
    rank = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[labels[order]]
    surest = np.empty(len(order), bool)
    surest[order] = rank < share * sizes[labels[order]]
    return surest


def _logistic_regression(features: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Every text's logits, from a fit to soft targets. It stops early, which keeps it from learning errors."""
    features = np.column_stack([features, np.full(len(features), 0.3, np.float32)])
    used = weights > 0
    inputs, targets = features[used], targets[used]
    weights = (weights[used] / weights.sum()).astype(np.float32)[:, None]
    penalty = _PENALTY / len(inputs)

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        matrix = flat.reshape(features.shape[1], -1).astype(np.float32)
        logs = log_softmax(inputs @ matrix, axis=1)
        loss = penalty / 2 * np.square(matrix).sum() - (weights * targets * logs).sum()
        return float(loss), (inputs.T @ (weights * (np.exp(logs) - targets)) + penalty * matrix).ravel()

    zero = np.zeros(features.shape[1] * targets.shape[1])
    fitted = minimize(loss_and_gradient, zero, jac=True, method="L-BFGS-B", options={"maxiter": 15})
    return features @ fitted.x.reshape(features.shape[1], -1).astype(np.float32)
