"""Words worth adding to a class, and words that mislead. docs/statistics.md says why each test is there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from wtc_core.discover.sampling import at_most, rows_by_class
from wtc_core.discover.telling import Contrast
from wtc_core.labels.predictions import Predictions
from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold
from wtc_core.words.spelling import with_forms


@dataclass(frozen=True)
class _Bar:
    """What a term must reach within a group of texts."""

    texts: int
    share: float  # of the group's texts
    purity: float  # the share of the term's own texts that are in the group


_AMONG_LABELLED = _Bar(3, 0.03, 0.8)
_AMONG_MATCHED = _Bar(12, 0.06, 0.75)
_LEAD_OVER_RIVALS = 3
_LEAST_AGREEMENT = 0.6
_COMPANY_LIFT, _COMPANY_EXPECTED = 1.6, 5
_CANDIDATES = 30
_COVERED_WEIGHT = 0.3
_SHORTEST_STEM, _LONGEST_ENDING = 5, 2
_FEWEST_TO_WARN = 5


@dataclass(frozen=True)
class Suggestion:
    word: str
    texts: int  # in the whole corpus
    example_rows: list[int]


def suggest_words(
    index: WordIndex,
    texts: Sequence[str],
    classes: Sequence[LabelClass],
    predictions: Predictions | None = None,
    count: int = 5,
) -> list[list[Suggestion]]:
    """For each class, up to `count` words and phrases, best first. A doubtful word is never offered.

    `predictions` are paired with `classes` by name. A class that they lack is judged by the texts that its
    words match, as every class is before training.
    """
    if not classes:
        return []
    classes = with_forms(classes, index)
    matches = index.class_counts(classes).astype(bool).toarray()
    labelled = dict(zip(predictions.classes, rows_by_class(predictions.chosen), strict=True)) if predictions else {}
    groups = [labelled.get(c.name, rows) for c, rows in zip(classes, rows_by_class(matches), strict=True)]
    judge = _Judge(Contrast(index, groups), groups, matches)
    taken = _matched_tokens(index, classes)
    suggested: list[list[Suggestion]] = [[] for _ in classes]
    for k, (label_class, found) in enumerate(zip(classes, suggested, strict=True)):
        is_trained = label_class.name in labelled
        for term in chain(judge.other_forms(k, label_class, is_trained), judge.companions(k, is_trained)):
            first, second = judge.terms.parts[term].tolist()
            if taken & {(first, second), (first, 0), (second, 0)}:
                continue
            word = judge.terms.spelling(term, texts)
            # A name marks one story within a class. German gives every noun a capital.
            if word == word.lower() or index.language == "de":
                taken.add((first, second))
                rows = np.unique(index.find(word).rows)
                within = np.intersect1d(rows, groups[k])
                found.append(Suggestion(word, len(rows), at_most(within if len(within) else rows, 3).tolist()))
            if len(found) == count:
                break
    return suggested


class _Judge:
    """Finds terms for each group of rows. `matches` is rows x groups, true where the user's words occur."""

    def __init__(self, contrast: Contrast, groups: list[np.ndarray], matches: np.ndarray) -> None:
        self.terms = contrast.terms
        self._contrast, self._groups, self._matches = contrast, groups, matches
        self._matched = rows_by_class(matches)
        self._sampled = np.array([len(rows) for rows in groups]) / contrast.scale[:-1].clip(1)
        self._by_term = contrast.seen[:-1].tocsc()
        self._by_stem: dict[str, list[int]] = {}
        vocabulary, (first, second) = self.terms.index.vocabulary, self.terms.parts.T
        for term in np.flatnonzero((second == 0) & (contrast.texts_with >= 2)).tolist():
            self._by_stem.setdefault(vocabulary[first[term]][:_SHORTEST_STEM], []).append(term)

    def other_forms(self, k: int, label_class: LabelClass, is_trained: bool) -> Iterator[int]:
        """Those that no dictionary gives, such as "friendly" for "friend", unless their texts belong elsewhere."""
        for word in (fold(word, self.terms.index.language) for word in label_class.words if word.isalpha()):
            for term in self._by_stem.get(word[:_SHORTEST_STEM], []):
                stem, longer = sorted([word, *self.terms.tokens(term)], key=len)
                if longer.startswith(stem) and len(longer) - len(stem) <= _LONGEST_ENDING:
                    rows = self.terms.rows_with(term)
                    elsewhere = self._matches[rows].any(1) & ~self._matches[rows, k]
                    belongs = np.isin(rows, self._groups[k]) if is_trained else ~elsewhere
                    if belongs.mean() >= _AMONG_LABELLED.purity:
                        yield term

    def companions(self, k: int, is_trained: bool) -> Iterator[int]:
        """Terms that mark the group's texts, each chosen to reach texts that the earlier ones missed."""
        own = self._matched[k][self._matches[self._matched[k]].sum(1) == 1]
        if is_trained and np.isin(own, self._groups[k]).sum() < _LEAST_AGREEMENT * (len(own) + 1):
            return
        terms, purity = self._candidates(k, _AMONG_LABELLED if is_trained else _AMONG_MATCHED)
        if not len(terms):
            return
        holders = self.terms.presence[:, terms].T
        is_matched = self._matches[self.terms.rows, k]
        expected = holders.sum(1) * is_matched.mean()
        keeps_company = (expected < _COMPANY_EXPECTED) | (holders @ is_matched >= _COMPANY_LIFT * expected)
        merit, wanted = keeps_company * purity**4, np.isin(self.terms.rows, self._groups[k]).astype(float)
        while merit.any():
            best = np.argmax((holders @ wanted + 1e-9) * merit)
            merit[best] = 0
            wanted[holders.indices[slice(*holders.indptr[best : best + 2])]] *= _COVERED_WEIGHT
            yield int(terms[best])

    def _candidates(self, k: int, bar: _Bar) -> tuple[np.ndarray, np.ndarray]:
        """Terms, and for each the share of its texts that are in the group."""
        contrast = self._contrast
        terms, seen = contrast.counts(k)
        purity = seen * contrast.scale[k] / (contrast.texts_with[terms] + contrast.scale[k] / 2)
        kept = (seen >= max(bar.texts, bar.share * self._sampled[k])) & (purity >= bar.purity)
        terms, seen, purity = terms[kept], seen[kept], purity[kept]
        # A small class can lose most of its texts to a word that is almost pure for a large one.
        rates = self._by_term[:, terms].toarray() / (self._sampled[:, None] + 3)
        leads = rates[k] >= _LEAD_OVER_RIVALS * np.delete(rates, k, 0).max(0, initial=0)
        ranked = contrast.ranked(terms[leads], (seen * purity**4)[leads])
        is_best = np.isin(terms, [term for term, _ in islice(ranked, _CANDIDATES)])
        return terms[is_best], purity[is_best]


def _matched_tokens(index: WordIndex, classes: Sequence[LabelClass]) -> set[tuple[int, ...]]:
    """The words and pairs that some class has already, as `Terms.parts` has them."""
    taken: set[tuple[int, ...]] = set()
    for word in (word for label_class in classes for word in (*label_class.terms, *label_class.not_forms)):
        found = index.find(word)
        starts = index.offsets[found.rows] + found.starts
        length = found.ends - found.starts
        taken |= {(int(token), 0) for token in np.unique(index.tokens[starts[length == 1]])}
        taken |= {tuple(index.tokens[start : start + 2].tolist()) for start in starts[length == 2][:200]}
    return taken


@dataclass(frozen=True)
class StrayWord:
    """A class's word whose texts mostly land in another class."""

    class_name: str
    word: str
    texts: int
    lands_in: str
    share: float  # of `texts`, those labelled `lands_in` and not `class_name`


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
