"""Mends the words' rough scores by how the corpus itself hangs together, before anything is learnt."""

import numpy as np

from wtc_core.model.start.clues import Clues
from wtc_core.model.start.scores import chances, standardised

_ANSWER_SCORE = 6.0
_REACH = 0.8
_VOTES_WEIGHT = 0.7
_EXEMPLARS = (6, 16)  # for each class: two thirds of an even share of the texts, within these
_EXEMPLAR_SHARPNESS = 3
_NEARNESS = 10
_PARAPHRASE_COSINE = 0.42
_PARAPHRASE_WEIGHT = 12
_MATCH = 2.0
_MATCHES_NEARBY = 3.5
_WORD_FREQUENCY = 0.2


def first_scores(word_scores: np.ndarray, clues: Clues) -> np.ndarray:
    """Draws near-paraphrases of each class's clearest texts to that class, and lets neighbours vote."""
    scores = standardised(word_scores) + np.float32(_ANSWER_SCORE) * clues.answers
    closeness = _closeness_to_clearest(standardised(scores + _votes(scores, clues)), clues.embeddings)
    scores = standardised(scores + _PARAPHRASE_WEIGHT * np.maximum(closeness - _PARAPHRASE_COSINE, 0))
    return standardised((1 - _VOTES_WEIGHT) * scores + _VOTES_WEIGHT * _votes(scores, clues))


def word_anchor(word_scores: np.ndarray, clues: Clues) -> np.ndarray:
    """What the words say in every round, so that the classes do not drift towards the corpus's own topics.

    A match says most where the texts around lack it. A class whose words occur more often is likely to be larger.
    """
    unusual = _MATCH * clues.matches - _MATCHES_NEARBY * clues.graph.smooth(clues.matches, _REACH)
    counts = clues.matches.sum(0)
    return word_scores + unusual + _WORD_FREQUENCY * np.log(counts + 1 + 0.1 * counts.mean())


def _votes(scores: np.ndarray, clues: Clues) -> np.ndarray:
    return standardised(np.log(clues.graph.smooth(chances(scores), _REACH) + 1e-6))


def _closeness_to_clearest(scores: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    """A soft maximum of each text's cosines with each class's clearest texts.

    An exemplar counts by its rank and its chance. If all counted fully, a few of a look-alike's texts at the
    end of the list would bring all the others with them.
    """
    texts, classes = scores.shape
    count = min(texts, int(np.clip(2 * texts // classes // 3, *_EXEMPLARS)))
    # In float32 the chances of the clearest texts all round to 1.
    beliefs = chances(_EXEMPLAR_SHARPNESS * scores.astype(float)).T
    clearest = np.argsort(-beliefs, axis=1)[:, :count]
    by_rank = np.arange(count, 0, -1)
    weights = by_rank / by_rank.sum() * np.take_along_axis(beliefs, clearest, 1) ** 2
    nearness = embeddings @ (_NEARNESS * embeddings[clearest.ravel()]).T
    nearness = np.exp(nearness, out=nearness).reshape(texts, classes, count)
    return np.log(np.einsum("tce,ce->tc", nearness, weights.astype(np.float32)) + 1e-9) / _NEARNESS
