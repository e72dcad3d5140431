"""A word's other forms and misspellings among a corpus's words, and what a misspelt word may have meant."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import islice, product

import numpy as np
import simplemma
from rapidfuzz import process
from rapidfuzz.distance import OSA
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold, is_unspaced

_SHARED_START = 3  # letters that all forms of a word have in common: "better" is no form of "good" to an analyst
_LENGTH_FOR_ONE_SLIP, _LENGTH_FOR_TWO = 5, 9  # shorter words are too near each other
_MOST_FORMS = 12
_MOST_PHRASES_TRIED = 50


def with_forms(classes: Sequence[LabelClass], index: WordIndex) -> list[LabelClass]:
    """The classes with the `forms` that this corpus has. A word that any class lists is never another's form."""
    spelling = spelling_of(index)
    typed = {word.casefold() for each in classes for word in each.words}
    found = []
    for each in classes:
        barred = typed | {word.casefold() for word in (*each.not_forms, *each.unless)}
        # "Boots" is a shop, and "boot" is not.
        forms = (form for word in each.words for form in spelling.forms(word, inflect=not each.words_only))
        found.append(replace(each, forms=tuple(form for form in dict.fromkeys(forms) if form not in barred)))
    return found


@lru_cache(maxsize=2)
def spelling_of(index: WordIndex) -> "Spelling":
    return Spelling(index)


class Spelling:
    def __init__(self, index: WordIndex) -> None:
        self._index = index
        self._language = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(index.language, index.language)
        self._has_dictionary = self._language in SUPPORTED_LANGUAGES
        self.forms = cache(self._forms)

    def is_misspelt(self, word: str) -> bool:
        """False where there is no dictionary to tell."""
        parts = (part for part in self._parts(word) if part.isalpha() and not is_unspaced(part))
        return self._has_dictionary and not all(map(self._is_known, parts))

    def meant(self, word: str) -> str | None:
        """For a misspelt word or phrase, the one in the texts that is nearest."""
        parts = self._parts(word)
        if "*" in word or (self._has_dictionary and not self.is_misspelt(word)):
            return None
        mended = " ".join(self._mended(part) for part in parts)
        return mended if mended != " ".join(parts) and len(self._index.find(mended).rows) else None

    def _forms(self, word: str, inflect: bool) -> list[str]:
        """Those that occur, commonest first."""
        if "*" in word or not self._has_dictionary:
            return []
        choices = [[part, *self._part_forms(part, inflect)] for part in self._parts(word)]
        phrases = (" ".join(parts) for parts in islice(product(*choices), 1, _MOST_PHRASES_TRIED))
        counts = {phrase: len(self._index.find(phrase).rows) for phrase in phrases}
        return sorted(filter(counts.get, counts), key=lambda phrase: (-counts[phrase], phrase))[:_MOST_FORMS]

    def _part_forms(self, part: str, inflect: bool) -> list[str]:
        if not part.isalpha() or len(part) < _SHARED_START:
            return []
        alike = self._by_start.get(part[:_SHARED_START], [])
        forms = [each for each in alike if inflect and each != part and self._is_form(each, part)]
        slips = (slip for right in (part, *forms) for slip in self._slips(right))
        return list(dict.fromkeys([*forms, *slips]))

    def _is_form(self, form: str, word: str) -> bool:
        if self._language == "en" and word.endswith("ing"):  # "training" and "parking" are not about trains or parks
            return form == word + "s"
        return self._is_known(form) and self._root(form) == self._root(word)

    def _slips(self, right: str) -> list[str]:
        """Words of no dictionary, rarer than this one, and nearer to it than to any other."""
        most = (len(right) >= _LENGTH_FOR_ONE_SLIP) + (len(right) >= _LENGTH_FOR_TWO)
        rarer = (each for each in self._near(right, most) if self._uses[each] < self._uses.get(right, 0))
        return [each for each in rarer if not self._is_known(each) and self._mended(each, most) == right]

    def _mended(self, part: str, most: int | None = None) -> str:
        if self._is_known(part) or not part.isalpha():
            return part
        near = self._near(part, (len(part) > 3) + (len(part) > 5) if most is None else most)
        right = [each for each in near if self._is_known(each) or self._uses[each] > self._uses.get(part, 0)]
        return min(right, key=lambda w: (not self._is_known(w), OSA.distance(part, w), -self._uses[w]), default=part)

    def _near(self, word: str, most: int) -> list[str]:
        """People seldom miss the first letter."""
        alike = self._by_start.get(word[:1], [])
        found = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        return [each for each, distance, _ in found if distance]

    def _parts(self, word: str) -> list[str]:
        return [fold(part, self._index.language) for part in word.split()]

    def _is_known(self, word: str) -> bool:
        return self._has_dictionary and simplemma.is_known(word, self._language)

    def _root(self, word: str) -> str:
        """Without a doubled last letter, which the dictionary leaves on some: "cancell"."""
        return re.sub(r"(.)\1$", r"\1", simplemma.lemmatize(word, self._language).casefold())

    @cached_property
    def _uses(self) -> dict[str, int]:
        counts = np.bincount(self._index.tokens, minlength=len(self._index.vocabulary)).tolist()
        return {word: count for word, count in zip(self._index.vocabulary, counts, strict=True) if word.isalpha()}

    @cached_property
    def _by_start(self) -> dict[str, list[str]]:
        """The corpus's words, by their first letter and by their first few."""
        by_start = defaultdict(list)
        for word in self._uses:
            for start in {word[:1], word[:_SHARED_START]}:
                by_start[start].append(word)
        return by_start
