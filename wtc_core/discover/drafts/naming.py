"""A name for a class, in the texts' own words."""

import numpy as np

from wtc_core.corpus.vectors import unit
from wtc_core.discover.drafts import word_lists
from wtc_core.discover.drafts.grouping import same_stem
from wtc_core.discover.drafts.nouns import noun_chances
from wtc_core.discover.drafts.sample import Sample
from wtc_core.discover.drafts.screening import Kind
from wtc_core.discover.drafts.vocabulary import Vocabulary
from wtc_core.discover.terms import spelling

OPINIONS = {Kind.PRAISE: "General praise", Kind.COMPLAINT: "General complaints"}
_NOUN_BONUS = 4
_USUAL_PHRASE = 0.3  # of a word's uses
_SECOND_WORD = 0.2  # of the first one's claim
_SYNONYM = 0.7
_SAME_QUALITY, _SAME_STEM = 0.45, 0.2
_OWN_NOUNS = 0.3  # a class with nouns of its own gives them up less readily
_OFTEN_PLURAL = 0.1


class Namer:
    def __init__(self, sample: Sample, vocabulary: Vocabulary, groups: list[np.ndarray]) -> None:
        self._sample, self._vocabulary = sample, vocabulary
        self._is_english = sample.index.language == "en"
        self._uses = dict(zip(sample.index.vocabulary, np.bincount(sample.index.tokens), strict=True))
        self._listed = {tuple(vocabulary.tokens[term]): term for terms in groups for term in terms}
        self._nouns = noun_chances(sample.index, vocabulary.tokens)

    def name(self, terms: np.ndarray) -> str:
        vocabulary, claims = self._vocabulary, self._claims(terms)
        if self._is_english and self._is_opinion(terms):
            return OPINIONS[vocabulary.kinds[terms[0]]]
        first, *others = terms[np.argsort(-claims, kind="stable")]
        rivals = others[: (claims >= _SECOND_WORD * claims.max()).sum() - 1]
        second = next((term for term in rivals if self._go_together(first, term)), None)
        name = (
            self._usual_phrase(first, second, terms)
            or (self._is_english and self._quality(terms))
            or self._joined([first] if second is None else [first, second])
        )
        return _capitalised(name, self._sample.index.language)

    def of_several(self, groups: list[np.ndarray]) -> str:
        """A name for classes together, from the leading terms of the first two."""
        leading = [terms[self._claims(terms).argmax()] for terms in sorted(groups, key=self._is_opinion)[:2]]
        return _capitalised(self._joined(leading), self._sample.index.language)

    def _is_opinion(self, terms: np.ndarray) -> bool:
        return self._vocabulary.kinds[terms[0]] in OPINIONS

    def _claims(self, terms: np.ndarray) -> np.ndarray:
        """A name is a common noun from the middle of its class."""
        vocabulary = self._vocabulary
        centrality = (vocabulary.vectors[terms] @ vocabulary.centre(terms)).clip(0.01)
        return vocabulary.weights[terms] * centrality**2 * (1 + (_NOUN_BONUS - 1) * self._nouns[terms])

    def _joined(self, terms: list[int]) -> str:
        return word_lists.AND.get(self._sample.index.language, " & ").join(map(self._word, terms))

    def _word(self, term: int) -> str:
        """An English noun is named in the plural, if people often use that."""
        word, last = self._vocabulary.words[term], self._vocabulary.tokens[term][-1]
        is_countable = self._uses.get(last + "s", 0) >= max(3, _OFTEN_PLURAL * self._uses[last])
        is_countable &= last not in word_lists.UNCOUNTABLE
        return word + "s" * bool(self._is_english and word == last and self._nouns[term] >= 0.5 and is_countable)

    def _quality(self, terms: np.ndarray) -> str:
        vocabulary = self._vocabulary
        likeness = vocabulary.embed(word_lists.QUALITIES) @ unit(vocabulary.weights[terms] @ vocabulary.own[terms])
        likeness += _SAME_STEM * np.array(
            [same_stem(each.lower(), vocabulary.words[terms[0]]) for each in word_lists.QUALITIES]
        )
        nouns = np.average(self._nouns[terms], weights=vocabulary.weights[terms])
        return word_lists.QUALITIES[likeness.argmax()] if likeness.max() > _SAME_QUALITY + _OWN_NOUNS * nouns else ""

    def _go_together(self, first: int, second: int) -> bool:
        vocabulary = self._vocabulary
        return (
            not any(same_stem(one, other) for one in vocabulary.tokens[first] for other in vocabulary.tokens[second])
            and abs(self._nouns[first] - self._nouns[second]) < 0.5
            and vocabulary.own[first] @ vocabulary.own[second] < _SYNONYM
        )

    def _usual_phrase(self, term: int, second: int | None, terms: np.ndarray) -> str:
        """The phrase in which a term mostly stands, or often with the second, unless it is another class's."""
        index, own = self._sample.index, self._vocabulary.tokens[term]
        found = index.find(" ".join(own))
        seen: dict[tuple[str, ...], list[int]] = {}
        for row, start, end in zip(found.rows, found.starts, found.ends, strict=True):
            tokens = index.tokens[index.offsets[row] : index.offsets[row + 1] - 1]
            for first, last in ((start - 2, end), (start - 1, end), (start, end + 1), (start, end + 2)):
                if first >= 0 and last <= len(tokens) and self._is_phrase(tokens[first:last]):
                    seen.setdefault(tuple(index.vocabulary[token] for token in tokens[first:last]), []).append(row)
        partner = self._vocabulary.tokens[second][0] if second is not None else ""

        def share_needed(phrase: tuple[str, ...]) -> float:
            return _USUAL_PHRASE / (3 if partner and any(same_stem(partner, token) for token in phrase) else 1)

        usual = [
            phrase
            for phrase, rows in seen.items()
            if len(rows) >= max(3, share_needed(phrase) * len(found.rows)) and self._listed.get(phrase, term) in terms
        ]
        if not usual:
            return ""
        best = max(usual, key=lambda phrase: len(seen[phrase]) * len(phrase))
        typed = spelling(list(best), (self._sample.passages[row] for row in seen[best][:5]), index.language)
        proper = {word.lower(): word for word in self._vocabulary.words if not word.islower()}
        return " ".join(proper.get(word, word) for word in typed.split())

    def _is_phrase(self, tokens: np.ndarray) -> bool:
        words = [self._sample.index.vocabulary[token] for token in tokens]
        if len(words) > 2 and words[-2] in word_lists.LINKS:  # “value for money”, “easy to use”
            words = words[:-2] + words[-1:] * (words[-1] != "use")
        return self._vocabulary.tokens_of[Kind.SUBJECT].issuperset(words)


def _capitalised(name: str, language: str) -> str:
    if not name.partition(" ")[0].islower():  # iPhone
        return name
    return ("İ" if name[0] == "i" and language in ("tr", "az") else name[0].upper()) + name[1:]
