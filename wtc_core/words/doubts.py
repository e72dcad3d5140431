"""Words of a class that will not do what the analyst hopes. They need no training to find."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import spelling_of

_COMMON_IN_TEXTS = 0.2
_COMMON_IN_WORDS = 0.01  # long texts hold many words without being about them
_AS_COMMON_ELSEWHERE = 0.8  # a large class's word is common too, but rare beside the other classes' words
_LEAST_TEXTS = 20


@dataclass(frozen=True)
class Doubt:
    word: str
    message: str
    meant: str | None = None  # what to put in its place


def doubts_about(index: WordIndex, classes: Sequence[LabelClass]) -> list[list[Doubt]]:
    """For each class."""
    found = []
    for each in classes:
        rivals = [word for other in classes if other is not each for word in other.words]
        doubts = (
            _misspelt(index, word) or (None if each.words_only else _too_common(index, word, rivals))
            for word in each.words
        )
        found.append([doubt for doubt in doubts if doubt])
    return found


def _misspelt(index: WordIndex, word: str) -> Doubt | None:
    meant = None if len(index.find(word).rows) else spelling_of(index).meant(word)
    return Doubt(word, f"“{word}” never occurs. Did you mean “{meant}”?", meant) if meant else None


def _too_common(index: WordIndex, word: str, rivals: Sequence[str]) -> Doubt | None:
    uses = index.find(word).rows
    rows = np.unique(uses)
    share = len(rows) / max(index.filled_texts, 1)
    if len(rows) < _LEAST_TEXTS or share < _COMMON_IN_TEXTS or len(uses) < _COMMON_IN_WORDS * len(index.tokens):
        return None
    is_elsewhere = np.zeros(len(index), bool)
    for found in (index.find(rival).rows for rival in rivals):
        if len(found) <= len(uses):  # a commoner word of another class is the one at fault
            is_elsewhere[found] = True
    others = np.count_nonzero(is_elsewhere)
    if others < _LEAST_TEXTS or np.count_nonzero(is_elsewhere[rows]) / others < _AS_COMMON_ELSEWHERE * share:
        return None
    return Doubt(
        word,
        f"“{word}” is in {share:.0%} of the texts, and as often in those of other classes. "
        "It will pull in texts that do not belong, unless that many are about it.",
    )
