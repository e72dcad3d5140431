"""Words worth adding to a class, and words that mislead."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.insights.sampling import at_most, rows_by_class
from wtc_core.insights.telling import Contrast
from wtc_core.model.predictions import Predictions
from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex

_FEWEST_TEXTS = 3
_LEAST_PURITY = 0.7
_FEWEST_TO_WARN = 5


@dataclass(frozen=True)
class Suggestion:
    word: str
    texts: int  # in the whole corpus
    example_rows: list[int]


@dataclass(frozen=True)
class StrayWord:
    """A class's word whose texts mostly land in another class."""

    class_name: str
    word: str
    texts: int
    lands_in: str
    share: float  # of `texts`, those labelled `lands_in` and not `class_name`


def suggest_words(
    index: WordIndex,
    texts: Sequence[str],
    classes: Sequence[LabelClass],
    predictions: Predictions | None = None,
    count: int = 5,
) -> list[list[Suggestion]]:
    """For each class, up to `count` words and phrases, best first.

    `predictions` are paired with `classes` by name. A class that they lack is judged by the texts that its
    words match, as every class is before training.
    """
    if not classes:
        return []
    matched = rows_by_class(index.class_counts(classes).toarray() > 0)
    labelled = (
        dict(zip(predictions.classes, rows_by_class(predictions.chosen), strict=True)) if predictions else {}
    )
    groups = [labelled.get(c.name, rows) for c, rows in zip(classes, matched, strict=True)]
    contrast = Contrast(index, groups)
    taken = _matched_tokens(index, classes)
    return [_best(contrast, k, groups[k], taken, texts, count) for k in range(len(classes))]


def _matched_tokens(index: WordIndex, classes: Sequence[LabelClass]) -> set[tuple[int, ...]]:
    taken = set()
    for word in (word for label_class in classes for word in label_class.words):
        found = index.find(word)
        starts = index.offsets[found.rows] + found.starts
        length = found.ends - found.starts
        taken |= {(int(t), 0) for t in np.unique(index.tokens[starts[length == 1]])}
        taken |= {tuple(index.tokens[s : s + 2].tolist()) for s in starts[length == 2][:200]}
    return taken


def _best(
    contrast: Contrast,
    group: int,
    rows: np.ndarray,
    taken: set[tuple[int, ...]],
    texts: Sequence[str],
    count: int,
) -> list[Suggestion]:
    terms, seen = contrast.counts(group)
    purity = seen * contrast.scale[group] / (contrast.texts_with[terms] + 1)
    good = (seen >= _FEWEST_TEXTS) & (purity >= _LEAST_PURITY)
    found: list[Suggestion] = []
    for term, _ in contrast.ranked(terms[good], (seen * purity**4)[good]):
        first, second = contrast.terms.parts[term].tolist()
        if taken & {(first, second), (first, 0), (second, 0)}:
            continue
        taken.add((first, second))
        word = contrast.terms.spelling(term, texts)
        holders = np.unique(contrast.terms.index.find(word).rows)
        found.append(Suggestion(word, len(holders), at_most(np.intersect1d(holders, rows), 3).tolist()))
        if len(found) == count:
            break
    return found


def stray_words(index: WordIndex, classes: Sequence[LabelClass], predictions: Predictions) -> list[StrayWord]:
    """Words for which one other class takes over half of the texts. Classes are paired by name."""
    strays = []
    for label_class in classes:
        if label_class.name not in predictions.classes:
            continue
        own = predictions.classes.index(label_class.name)
        for word in label_class.words:
            rows = np.unique(index.find(word).rows)
            chosen = predictions.chosen[rows[rows < len(predictions.chosen)]]
            elsewhere = chosen[~chosen[:, own]].sum(0)
            if len(chosen) >= _FEWEST_TO_WARN and elsewhere.max() > len(chosen) / 2:
                lands_in = predictions.classes[elsewhere.argmax()]
                share = float(elsewhere.max() / len(chosen))
                strays.append(StrayWord(label_class.name, word, len(chosen), lands_in, share))
    return strays
