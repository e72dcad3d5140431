"""Whether a label is praise, a complaint or neither."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.words.classes import LABEL_SEPARATOR


class Sentiment(IntEnum):
    """Saved runs and answers hold these numbers. 0 stands for none."""

    POSITIVE = 1
    NEUTRAL = 2
    NEGATIVE = 3

    @property
    def label(self) -> str:
        """As the export has it."""
        return self.name.lower()

    @classmethod
    def named(cls, name: object) -> "Sentiment":
        key = name.name if isinstance(name, cls) else str(name).strip().upper()
        if key not in cls.__members__ and key != "MIXED":
            raise WTCError(f"“{str(name)[:60]}” is no sentiment. Write positive, neutral or negative.")
        return cls.__members__.get(key, cls.NEUTRAL)


Sentiments = dict[int, Sentiment]
"""Those of one text, by class."""

ASKED_FOR = {"complaints": Sentiment.NEGATIVE, "praise": Sentiment.POSITIVE}
"""What a question can ask for, and so what a mere mention in its answers is."""


def together(sentiments: np.ndarray) -> np.ndarray:
    """Several as one, along the last axis: praise with a complaint is neutral, and a mere mention yields to either."""
    is_praised, is_blamed = ((sentiments == each).any(-1) for each in (Sentiment.POSITIVE, Sentiment.NEGATIVE))
    cases = [is_praised & ~is_blamed, is_blamed & ~is_praised, sentiments.any(-1)]
    return np.select(cases, [Sentiment.POSITIVE, Sentiment.NEGATIVE, Sentiment.NEUTRAL]).astype(np.int8)


def merged(pairs: Iterable[tuple[int, Sentiment]]) -> Sentiments:
    """By class, where a class may come up more than once."""
    by_class: dict[int, list[Sentiment]] = {}
    for key, sentiment in pairs:
        by_class.setdefault(key, []).append(sentiment)
    return {key: Sentiment(int(together(np.array(own)))) if own[1:] else own[0] for key, own in by_class.items()}


def sentiment_matrix(by_row: Mapping[int, Sentiments], rows: int, classes: Sequence[int]) -> np.ndarray:
    """Rows x `classes`, with 0 where there is none."""
    matrix, column = np.zeros((rows, len(classes)), np.int8), {key: place for place, key in enumerate(classes)}
    for row, own in by_row.items():
        for key in own.keys() & column:
            matrix[row, column[key]] = own[key]
    return matrix


def sentiment_names(chosen: np.ndarray, sentiment: np.ndarray) -> np.ndarray:
    """A string per text: the sentiment of each of its labels, joined as the labels are."""
    names = np.array(["", *(each.label for each in Sentiment)], object)
    counts = chosen.sum(1)
    cells = names[sentiment[np.arange(len(chosen)), chosen.argmax(1)] * (counts > 0)]
    for row in np.flatnonzero(counts > 1):
        cells[row] = LABEL_SEPARATOR.join(names[sentiment[row, chosen[row]]])
    return cells
