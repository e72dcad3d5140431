"""Terms into classes."""

from math import ceil

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from wtc_core.discover.drafts.screening import Kind
from wtc_core.discover.drafts.vocabulary import Vocabulary

# How far apart, in cosine distance, a class's terms may lie on average, by the most classes wanted.
_SPREAD = {5: 0.9, 20: 0.8, 40: 0.72, 80: 0.55}
MOST_WORDS = 8
_FORMS_OF_A_WORD = 2
_LEAST_WEIGHT = 0.04  # of the class's weightiest term
_LEAST_FIT = 0.55


def term_groups(vocabulary: Vocabulary, most: int) -> list[np.ndarray]:
    """Each class's terms, the weightiest class and term first. Praise and complaint are one class each."""
    subjects = np.flatnonzero(vocabulary.kinds == Kind.SUBJECT)
    spread = np.interp(np.log(most), np.log(list(_SPREAD)), list(_SPREAD.values()))
    numbers = np.zeros(len(subjects))
    if len(subjects) > 1:
        numbers = fcluster(linkage(vocabulary.vectors[subjects], "average", "cosine"), spread, "distance")
    groups = [subjects[numbers == number] for number in np.unique(numbers)]
    groups += [np.flatnonzero(vocabulary.kinds == kind) for kind in (Kind.PRAISE, Kind.COMPLAINT)]
    groups = sorted(filter(len, groups), key=lambda terms: -vocabulary.weights[terms].sum())
    return [_best_terms(vocabulary, terms) for terms in groups]


def same_stem(first: str, second: str) -> bool:
    """Whether two words seem to be forms of one, as "caring" and "cared" are."""
    shorter = min(len(first), len(second))
    shared = max(min(3, shorter), ceil(0.6 * shorter))
    return first[:shared] == second[:shared]


def _best_terms(vocabulary: Vocabulary, terms: np.ndarray) -> np.ndarray:
    """Without strays, and without every form of one word."""
    fit, weights = vocabulary.vectors[terms] @ vocabulary.centre(terms), vocabulary.weights[terms]
    is_fit = fit >= min(_LEAST_FIT, fit.max())
    kept: list[int] = []
    for term in terms[is_fit & (weights >= _LEAST_WEIGHT * weights[is_fit].max())]:
        tokens, earlier = vocabulary.tokens[term], [vocabulary.tokens[each] for each in kept]
        forms = sum(any(same_stem(each[0], token) for token in tokens) for each in earlier)
        if forms < _FORMS_OF_A_WORD:
            kept.append(term)
    return np.array(kept[:MOST_WORDS])
