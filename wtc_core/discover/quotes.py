"""Passages to quote for a class: typical of it, long enough to say something, and unlike each other."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex

from wtc_core.corpus.boilerplate import Span
from wtc_core.corpus.splitter import Splitter
from wtc_core.discover.grammar_words import grammar_words
from wtc_core.discover.masking import Masker, words_of
from wtc_core.discover.sampling import at_most
from wtc_core.labels.predictions import Predictions
from wtc_core.model.evidence import Quoter
from wtc_core.words.index import WordIndex

_CANDIDATES, _SHORTLIST = 40, 5
_FEWEST_WORDS, _ENOUGH_WORDS, _MANY_WORDS = 3, 9, 16
_LONGEST, _LONGEST_STARRED = 240, 1_200  # characters
_ALIKE, _SAME = 0.5, 0.8  # parts of the shorter one's words that two quotes share
_MARK = regex.compile(r"\[(?:name|address|number)\]")
_BEGINS_SENTENCE = regex.compile(r"(?:^|[.!?…。！？\n])[^\p{L}\p{Nd}]*$")
_ENDS_SENTENCE = regex.compile(r"(?<=[.!?…。！？][\"'”’)]*)|[^\p{L}\p{Nd}]*(?:\n|$)")


@dataclass(frozen=True)
class Quote:
    row: int
    text: str
    is_starred: bool = False


@dataclass(frozen=True)
class _Candidate:
    row: int
    span: Span
    words: frozenset[str]  # those with a meaning
    merit: float


class QuoteFinder:
    """It quotes no text twice, so a report does not rest on a few talkative people."""

    def __init__(
        self, texts: Sequence[str], predictions: Predictions, quoter: Quoter, struck: Iterable[int] = ()
    ) -> None:
        """`struck` are rows to pass over."""
        self._texts, self._predictions, self._quoter = texts, predictions, quoter
        # Not the classes' words, to which a click can add a name.
        self._masker = Masker(texts, quoter.language, predictions.classes)
        self._grammar = grammar_words(quoter.language)
        joining = "|".join(map(regex.escape, ("and", "also", *Splitter.of(quoter.language).contrasts)))
        self._opening = regex.compile(rf"(?:{joining})[ ,]+|[*>] *", regex.IGNORECASE)
        self._lengths = np.fromiter(map(len, texts), int, len(texts))
        self._struck, self._quoted = set(struck), set[int]()
        self._said: list[frozenset[str]] = []  # the words of each quote so far

    def starred(self, row: int, is_masked: bool = True) -> Quote:
        """The whole text, as the user saw it when starring it."""
        self._quoted.add(row)
        text = self._texts[row]
        end = _word_end(text, 0, len(text), _LONGEST_STARRED)
        self._said.append(self._meaningful(words_of(text[:end])))
        shown = self._masker.mask(text, 0, end) if is_masked else text[:end]
        return Quote(row, " ".join(shown.split()) + "…" * (end < len(text)), is_starred=True)

    def best(self, k: int, rows: np.ndarray, count: int) -> list[Quote]:
        """From `rows`, which have class `k`. Fewer than `count` if the rest say too little, or the same again."""
        if count <= 0 or k >= len(self._quoter.classes):
            return []
        candidates = self._candidates(k, self._likely(k, rows))
        usual = Counter(word for each in candidates for word in each.words)

        def worth(candidate: _Candidate) -> float:
            shared = sum(math.log(usual[word]) for word in candidate.words)
            return candidate.merit * (0.5 + shared / math.sqrt(len(candidate.words)))

        # Masking is the slow step, so only the best are masked, and then ranked again.
        spent = {each.words for each in candidates if each.row in self._struck or each.row in self._quoted}
        distinct = {each.words: each for each in candidates if each.words not in spent}
        shortlist = sorted(distinct.values(), key=worth, reverse=True)[: _SHORTLIST * count]
        excerpts = {each: self._excerpt(self._texts[each.row], each.span) for each in shortlist}

        def worth_as_shown(each: _Candidate) -> float:
            return worth(each) * 0.3 ** len(_MARK.findall(excerpts[each])) * 0.7 ** excerpts[each].count("…")

        chosen: list[_Candidate] = []
        for each in sorted(shortlist, key=worth_as_shown, reverse=True):
            if len(chosen) < count and not self._is_said(each.words, chosen):
                chosen.append(each)
        self._said += [each.words for each in chosen]
        self._quoted.update(each.row for each in chosen)
        return [Quote(each.row, excerpts[each]) for each in chosen]

    def _is_said(self, words: frozenset[str], of_this_class: list[_Candidate]) -> bool:
        """Under another heading, only much the same words count as a repeat."""
        return any(_overlap(words, other.words) >= _ALIKE for other in of_this_class) or any(
            len(words & other) >= _SAME * len(words) for other in self._said
        )

    def _likely(self, k: int, rows: np.ndarray) -> np.ndarray:
        """Some of the surer half, since a quote under the wrong heading discredits a report."""
        if np.count_nonzero(is_long := self._lengths[rows] >= 30) >= _CANDIDATES:
            rows = rows[is_long]
        order = np.argsort(-self._predictions.probabilities[rows, k], kind="stable")
        return at_most(rows[order[: max(len(rows) // 2, 6)]], _CANDIDATES)

    def _candidates(self, k: int, rows: np.ndarray) -> list[_Candidate]:
        part, texts = self._predictions.rearranged(lambda array: array[rows]), [self._texts[row] for row in rows]
        part = replace(part, chosen=part.chosen & (np.arange(len(part.classes)) == k))
        found = []
        for row, text, spans in zip(rows.tolist(), texts, self._quoter.spans(part, texts), strict=True):
            start, end = spans[k]
            if opening := self._opening.match(text, start, end):
                start = opening.end()
            end = _word_end(text, start, end, _LONGEST)
            words = words_of(text[start:end])
            meaningful = self._meaningful(words)
            if len(words) >= _FEWEST_WORDS and len(meaningful) >= 2:
                # A word that nobody else uses is a slip, or a name that the mask may miss.
                rare = sum(self._masker.texts_with(word) < 2 for word in meaningful)
                length = min(len(words) / _ENOUGH_WORDS, 1) ** 2 * min(_MANY_WORDS / len(words), 1) ** 0.5
                found.append(_Candidate(row, (start, end), meaningful, length * 0.5**rare))
        # One of the class's own words makes it likelier that the passage is about the class.
        passages = [self._texts[each.row][slice(*each.span)] for each in found]
        matches = WordIndex.build(passages, self._quoter.language).class_counts([self._quoter.classes[k]]).sum(1)
        return [replace(each, merit=each.merit * (2 if n else 1)) for each, n in zip(found, matches, strict=True)]

    def _meaningful(self, words: list[str]) -> frozenset[str]:
        return frozenset(map(str.lower, words)) - self._grammar

    def _excerpt(self, text: str, span: Span) -> str:
        """With a "…" wherever it cuts into a sentence."""
        start, end = span
        passage = " ".join(self._masker.mask(text, start, end).split())
        before = "" if _BEGINS_SENTENCE.search(text, max(start - 24, 0), start) else "…"
        return f"{before}{passage}{'' if _ENDS_SENTENCE.match(text, end) else '…'}"


def _word_end(text: str, start: int, end: int, most: int) -> int:
    return end if end - start <= most else max(text.rfind(" ", start, start + most), start + most // 2)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / max(min(len(one), len(other)), 1)
