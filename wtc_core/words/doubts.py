"""Words of a class that will not do what the analyst hopes. They need no training to find."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    # Without the common words, or one of them would make every other class's words look common elsewhere too.
    telling = [replace(each, words=tuple(w for w in each.words if not _is_common(index, w))) for each in classes]
    is_matched, found = index.class_counts(telling) > 0, []
    claims = is_matched.sum(1)
    for column, label_class in enumerate(classes):
        doubts = [doubt for word in label_class.words if (doubt := _misspelt(index, word))]
        if not label_class.words_only and telling[column].words != label_class.words:
            is_elsewhere = claims > is_matched[:, [column]].toarray()[:, 0]
            common = (word for word in label_class.words if word not in telling[column].words)
            doubts += [doubt for word in common if (doubt := _too_common(index, word, is_elsewhere))]
        found.append(doubts)
    return found


def _misspelt(index: WordIndex, word: str) -> Doubt | None:
    meant = None if len(index.find(word).rows) else spelling_of(index).meant(word)
    return Doubt(word, f"“{word}” never occurs. Did you mean “{meant}”?", meant) if meant else None


def _is_common(index: WordIndex, word: str) -> bool:
    uses = index.find(word).rows
    least_texts = max(_LEAST_TEXTS, _COMMON_IN_TEXTS * index.filled_texts)
    return len(uses) >= _COMMON_IN_WORDS * len(index.tokens) and len(np.unique(uses)) >= least_texts


def _too_common(index: WordIndex, word: str, is_elsewhere: np.ndarray) -> Doubt | None:
    rows = np.unique(index.find(word).rows)
    share = len(rows) / index.filled_texts
    others = np.count_nonzero(is_elsewhere)
    if others < _LEAST_TEXTS or np.count_nonzero(is_elsewhere[rows]) / others < _AS_COMMON_ELSEWHERE * share:
        return None
    return Doubt(
        word,
        f"“{word}” is in {share:.0%} of the texts, and as often in those of other classes. "
        "It will pull in texts that do not belong, unless that many are about it.",
    )
