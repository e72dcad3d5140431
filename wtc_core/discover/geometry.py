"""Small sums on the texts' vectors."""

import numpy as np

from wtc_core.corpus.vectors import unit
from wtc_core.discover.sampling import at_most

_MOST_SEARCHED = 20_000


def principal_components(vectors: np.ndarray, count: int) -> np.ndarray:
    """The vectors along their `count` main directions, or as many as they have."""
    from sklearn.decomposition import PCA

    analysis = PCA(min(count, *vectors.shape), svd_solver="randomized", iterated_power=3, random_state=0)
    with np.errstate(invalid="ignore"):  # equal vectors have no variance to share out
        return analysis.fit_transform(vectors.astype(np.float32))


def typical_rows(embeddings: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """The rows nearest the middle of `rows`, with no text twice."""
    rows = at_most(rows, 500)
    vectors = embeddings[rows].astype(np.float32)
    return _best_distinct(rows, (vectors * unit(vectors.sum(0))).sum(1), count)


def similar_rows(embeddings: np.ndarray, row: int, candidates: np.ndarray, count: int = 5) -> np.ndarray:
    """The candidates nearest in meaning to a row, leaving out its repeats. A long list is sampled."""
    candidates = at_most(candidates, _MOST_SEARCHED)
    vector = embeddings[row].astype(np.float32)
    blocks = np.split(candidates, range(1024, len(candidates), 1024))
    likeness = np.concatenate([embeddings[block].astype(np.float32) @ vector for block in blocks])
    differs = likeness < vector @ vector - 1e-5
    return _best_distinct(candidates[differs], likeness[differs], count)


def tightness(features: np.ndarray, chosen: np.ndarray, rows: np.ndarray) -> float:
    """The share of the features' variance that lies between the classes and not within them."""
    rows = at_most(rows, 5_000)
    vectors, classes = features[rows].astype(np.float32), chosen[rows].argmax(1)
    vectors -= vectors.mean(0)
    members = (np.unique(classes)[:, None] == classes).astype(np.float32)
    between = (((members @ vectors) ** 2).sum(1) / members.sum(1)).sum()
    return float(between / max((vectors**2).sum(), 1e-12))


def _best_distinct(rows: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """Repeats of a text have the same score."""
    order = np.argsort(-scores, kind="stable")
    is_new = np.diff(scores[order], prepend=np.inf) < -1e-6
    return rows[order[is_new][:count]]
