"""Whether a label is praise, a complaint or neither."""

from enum import IntEnum

import numpy as np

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


def sentiment_names(chosen: np.ndarray, sentiment: np.ndarray) -> np.ndarray:
    """A string per text: the sentiment of each of its labels, joined as the labels are."""
    names = np.array(["", *(each.label for each in Sentiment)], object)
    counts = chosen.sum(1)
    cells = names[sentiment[np.arange(len(chosen)), chosen.argmax(1)] * (counts > 0)]
    for row in np.flatnonzero(counts > 1):
        cells[row] = LABEL_SEPARATOR.join(names[sentiment[row, chosen[row]]])
    return cells
