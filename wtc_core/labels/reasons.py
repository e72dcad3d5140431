"""Why a text is left without a label, whatever the classes are."""

from collections.abc import Mapping
from enum import IntEnum

import numpy as np


class Reason(IntEnum):
    """Saved runs hold these numbers. 0 stands for a text that is read, and for an empty one."""

    NO_ANSWER = 1
    BOILERPLATE = 2
    OTHER_LANGUAGE = 3
    UNSURE = 4  # below the cut-off: never in a run, only in final labels

    @property
    def label(self) -> str:
        """As the export has it."""
        return self.name.lower().replace("_", " ")


_COUNTED = {
    Reason.NO_ANSWER: "with no answer",
    Reason.BOILERPLATE: "with only boilerplate",
    Reason.OTHER_LANGUAGE: "in a language that the encoder cannot read",
}


def reason_labels(reasons: np.ndarray) -> np.ndarray:
    return np.array(["", *(reason.label for reason in Reason)], object)[reasons]


def reason_counts(reasons: np.ndarray) -> dict[Reason, int]:
    """Of those that occur."""
    return {reason: count for reason in Reason if (count := int(np.count_nonzero(reasons == reason)))}


def counts_in_words(counts: Mapping[Reason, int]) -> str:
    return ", ".join(f"{count:,} {_COUNTED[reason]}" for reason, count in counts.items())


def left_out_note(counts: Mapping[Reason, int]) -> str | None:
    """What to say beside shares, which are of the other texts."""
    return f"Texts with no label, left out of the shares: {counts_in_words(counts)}." if counts else None
