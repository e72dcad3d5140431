"""Groups of like texts that could become classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.corpus.vectors import unit
from wtc_core.discover.geometry import principal_components, typical_rows
from wtc_core.discover.sampling import at_most
from wtc_core.discover.telling import Contrast
from wtc_core.words.index import WordIndex

_MOST_CLUSTERED = 1_500
_FEWEST_TEXTS = 3
_WORDS = 5
# Groups whose middles are this alike are one theme.
_SAME_THEME = 0.4


@dataclass(frozen=True)
class Theme:
    name: str
    words: tuple[str, ...]
    texts: int  # estimated from a sample, when there are many rows
    rows: np.ndarray  # its members within that sample
    example_rows: list[int]


def find_themes(
    index: WordIndex, texts: Sequence[str], embeddings: np.ndarray, rows: np.ndarray | None = None, most: int = 8
) -> list[Theme]:
    """Themes among `rows`, largest first. Without rows, a first set of classes for the whole corpus."""
    filled = np.diff(index.offsets) > 1
    rows = np.flatnonzero(filled) if rows is None else rows[filled[rows]]
    drawn = at_most(rows, _MOST_CLUSTERED)
    sample = drawn[embeddings[drawn].any(1)]  # non-answers have no meaning
    if len(sample) < _FEWEST_TEXTS:
        return []
    clusters = _clusters(embeddings[sample].astype(np.float32), min(most, round(np.sqrt(len(sample) / 3))))
    groups = sorted((sample[clusters == k] for k in np.unique(clusters)), key=len, reverse=True)
    contrast = Contrast(index, groups)
    themes: list[Theme] = []
    for k, group in enumerate(groups):
        used = {word.casefold() for theme in themes for word in theme.words}
        telling = (found.word for found in contrast.telling_words(k, texts, 2 * _WORDS))
        words = tuple(word for word in telling if word.casefold() not in used)[:_WORDS]
        if words and len(group) >= _FEWEST_TEXTS:
            size = round(len(group) * len(rows) / len(drawn))
            name = words[0][0].upper() + words[0][1:]
            themes.append(Theme(name, words, size, group, typical_rows(embeddings, group, 3).tolist()))
    return themes


def _clusters(vectors: np.ndarray, count: int) -> np.ndarray:
    """Ward's clusters, tidied by a few rounds of k-means, with very alike ones merged."""
    from scipy.cluster.hierarchy import fcluster, linkage

    reduced = unit(principal_components(vectors, 30))
    clusters = fcluster(linkage(reduced, "ward"), count, "maxclust")
    for _ in range(5):
        clusters = (reduced @ _middles(reduced, clusters).T).argmax(1)
    while len(names := np.unique(clusters)) > 1:
        middles = _middles(vectors, clusters)
        likeness = np.triu(middles @ middles.T, 1)
        if likeness.max() < _SAME_THEME:
            break
        kept, merged = np.unravel_index(likeness.argmax(), likeness.shape)
        clusters[clusters == names[merged]] = names[kept]
    return clusters


def _middles(vectors: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return unit((np.unique(clusters)[:, None] == clusters).astype(np.float32) @ vectors)
