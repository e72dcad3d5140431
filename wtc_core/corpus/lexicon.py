"""A compressed TF-IDF of a corpus's words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wtc_core.corpus.vectors import unit
from wtc_core.words.index import WordIndex

_COMPONENTS = 128
_MOST_TERMS = 20_000


@dataclass(frozen=True)
class Lexicon:
    """Sees the corpus's own jargon, and the part of a long text that the encoders cut off."""

    terms: list[str]
    idf: np.ndarray
    components: np.ndarray  # terms x components

    @classmethod
    def fit(cls, words: WordIndex, rows: np.ndarray) -> "Lexicon":
        counts = words.counts[rows]
        texts_with = np.bincount(counts.indices, minlength=counts.shape[1])
        commonest = np.argsort(-texts_with, kind="stable")[:_MOST_TERMS]
        kept = commonest[texts_with[commonest] >= 2]
        idf = (1 + np.log((1 + len(rows)) / (1 + texts_with[kept]))).astype(np.float32)
        return cls([words.vocabulary[i] for i in kept], idf, _top_components(_tfidf(counts[:, kept], idf)))

    def transform(self, words: WordIndex, rows: np.ndarray) -> np.ndarray:
        # A term that these texts lack reads the end-of-text column, which is empty.
        columns = np.array([words.ids.get(term, 0) for term in self.terms], int)
        return unit(_tfidf(words.counts[rows][:, columns], self.idf) @ self.components)


def _tfidf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """As scikit-learn's sublinear TF-IDF, whose import would add 0.7 seconds to every `wtc predict`."""
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    lengths = np.sqrt(counts.power(2).sum(1))
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))
    return counts


def _top_components(matrix: sparse.csr_array) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    size = min(_COMPONENTS, *matrix.shape)
    if not size:
        return np.zeros((matrix.shape[1], 0), np.float32)
    return np.ascontiguousarray(randomized_svd(matrix, size, n_iter=2, random_state=0)[2].T)
