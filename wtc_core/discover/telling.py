"""The words and phrases that set a group of texts apart from the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import sparse

from wtc_core.discover.sampling import at_most
from wtc_core.discover.terms import Terms
from wtc_core.words.index import WordIndex

_TOKENS_READ = 600_000
_FEWEST_ROWS_PER_GROUP = 60
_LEAST_LIFT = 1.5
# A word gives way to a phrase that accounts for this much of it, as "Kong" does to "Hong Kong".
_MOSTLY = 0.7


@dataclass(frozen=True)
class TellingWord:
    word: str
    weight: float


class Contrast:
    """How often each term occurs within each group of rows, and outside it.

    Groups may overlap. A large one is read from a sample, whose counts are scaled up.
    """

    def __init__(self, index: WordIndex, groups: Sequence[np.ndarray]) -> None:
        ungrouped = np.diff(index.offsets) > 1
        for group in groups:
            ungrouped[group] = False
        strata = [*groups, np.flatnonzero(ungrouped)]
        budget = _TOKENS_READ * len(index) // max(len(index.tokens), 1)
        most = max(_FEWEST_ROWS_PER_GROUP, _fair_share([len(rows) for rows in strata], budget))
        samples = [at_most(rows, most) for rows in strata]
        rows, places = np.unique(np.concatenate(samples), return_inverse=True)
        self.terms = Terms.of(index, rows)
        sizes = np.array([len(sample) for sample in samples])
        cells = np.repeat(np.arange(len(samples)), sizes), places
        members = sparse.csr_array((np.ones(len(places), np.float32), cells), (len(samples), len(rows)))
        self.seen = sparse.csr_array(members @ self.terms.presence)  # strata x terms, in sampled texts
        self.scale = np.array([len(rows) for rows in strata]) / np.maximum(sizes, 1)
        self.texts_with = self.scale @ self.seen
        self._fewest = np.where(sizes < 10, 1, 2)

    def counts(self, group: int) -> tuple[np.ndarray, np.ndarray]:
        """The terms that occur in a group, and the number of its sampled texts that hold each."""
        span = slice(*self.seen.indptr[group : group + 2])
        return self.seen.indices[span], self.seen.data[span]

    def weights(self, group: int) -> tuple[np.ndarray, np.ndarray]:
        """A group's telling terms, and how telling each is: frequent in the group and rare outside it."""
        terms, seen = self.counts(group)
        inside = seen * self.scale[group]
        # Rates are per term rather than per text, or every word would seem typical of a class of long texts.
        total_inside = max(inside.sum(), 1)
        total_outside = max(self.texts_with.sum() - total_inside, total_inside / 100)
        outside = self.texts_with[terms] - inside
        unseen = 0.5 * self.scale.max() / max(total_outside, total_inside)
        lift = inside / total_inside / (outside / total_outside + unseen)
        telling = (lift >= _LEAST_LIFT) & (seen >= self._fewest[group])
        return terms[telling], (seen**0.75 * np.log(lift))[telling]

    def ranked(self, terms: np.ndarray, weights: np.ndarray) -> Iterator[tuple[int, float]]:
        """Best first, without words that mostly occur as part of one of the phrases."""
        first, second = self.terms.parts[terms].T
        in_phrases = np.zeros(len(self.terms.index.vocabulary))
        for part in (first, second):
            np.maximum.at(in_phrases, part[second > 0], self.texts_with[terms[second > 0]])
        stands_alone = (second > 0) | (in_phrases[first] < _MOSTLY * self.texts_with[terms])
        terms, weights = terms[stands_alone], weights[stands_alone]
        return ((int(terms[k]), float(weights[k])) for k in np.argsort(-weights, kind="stable"))

    def telling_words(self, group: int, texts: Sequence[str], count: int = 50) -> list[TellingWord]:
        best = islice(self.ranked(*self.weights(group)), count)
        return [TellingWord(self.terms.spelling(term, texts), weight) for term, weight in best]

    def telling_in(self, group: int, row: int, texts: Sequence[str], count: int = 6) -> list[str]:
        """The group's most telling words among those of one text."""
        index = self.terms.index
        terms, weights = self.weights(group)
        first, second = self.terms.parts[terms].T
        held = (second == 0) & np.isin(first, index.tokens[index.offsets[row] : index.offsets[row + 1]])
        return [self.terms.spelling(term, texts) for term in terms[held][np.argsort(-weights[held])[:count]]]


def _fair_share(sizes: list[int], budget: int) -> int:
    """The most rows that any one group may have, if small groups leave what they do not need to the rest."""
    for done, size in enumerate(sorted(sizes)):
        if size * (len(sizes) - done) > budget:
            return budget // (len(sizes) - done)
        budget -= size
    return max(sizes)
