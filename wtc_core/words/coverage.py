"""How well the classes' words cover the texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy import sparse

from wtc_core.words.classes import LabelClass
from wtc_core.words.doubts import Doubt, doubts_about
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold, split
from wtc_core.words.spelling import with_forms


@dataclass(frozen=True)
class ClassCoverage:
    name: str
    texts: int
    shared: int  # of `texts`, those that another class's words match too
    words: dict[str, int]  # texts per word
    right: int | None  # of `texts`, those whose known label is this class
    forms: dict[str, int]  # texts per other form or misspelling of its words
    ruled_out: int  # texts that hold one of its words, and one that rules them out
    doubts: list[Doubt]


@dataclass(frozen=True)
class Coverage:
    texts: int  # all but the empty ones
    matched: int
    contested_rows: np.ndarray  # claimed by several classes
    right: int | None  # texts matched by a word of their known class
    classes: list[ClassCoverage]

    @property
    def unused_words(self) -> list[str]:
        return [word for covered in self.classes for word, texts in covered.words.items() if not texts]


def measure_coverage(index: WordIndex, classes: Sequence[LabelClass], known: np.ndarray | None = None) -> Coverage:
    """`known` is rows x classes, true where a row's known label is that class."""
    classes = with_forms(classes, index)
    claimed = sparse.coo_array(index.class_counts(classes))
    unruled = (index.class_counts([replace(each, unless=()) for each in classes]) > 0).sum(0).tolist()
    doubts = doubts_about(index, classes)
    claims = np.bincount(claimed.row, minlength=len(index))
    is_right = np.zeros(claimed.nnz, bool) if known is None else known[claimed.row, claimed.col]
    texts, shared, right = (
        np.bincount(columns, minlength=len(classes)).tolist()
        for columns in (claimed.col, claimed.col[claims[claimed.row] > 1], claimed.col[is_right])
    )

    def texts_with(terms: Iterable[str]) -> dict[str, int]:
        return {term: len(np.unique(index.find(term).rows)) for term in terms}

    return Coverage(
        texts=index.filled_texts,
        matched=int(np.count_nonzero(claims)),
        contested_rows=np.flatnonzero(claims > 1),
        right=None if known is None else len(np.unique(claimed.row[is_right])),
        classes=[
            ClassCoverage(
                label_class.name,
                texts[k],
                shared[k],
                texts_with(label_class.words),
                None if known is None else right[k],
                texts_with(label_class.forms),
                unruled[k] - texts[k],
                doubts[k],
            )
            for k, label_class in enumerate(classes)
        ],
    )


def highlight(text: str, terms: Iterable[str], language: str) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it is a match of one of the terms."""
    index = WordIndex.build([text], language)
    token_spans, place = [], 0
    for piece in split(text):
        if fold(piece, language):
            token_spans.append((place, place + len(piece)))
        place += len(piece)
    marked = np.zeros(len(text), bool)
    for matches in map(index.find, terms):
        for start, end in zip(matches.starts, matches.ends, strict=True):
            marked[token_spans[start][0] : token_spans[end - 1][1]] = True
    edges = [0, *(np.flatnonzero(np.diff(marked)) + 1), len(text)]
    return [(text[a:b], bool(marked[a])) for a, b in pairwise(edges) if a < b]
