"""The labels that the export holds. Every count, in the app and on the command line, is made from these."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.labels.reasons import Reason, reason_counts
from wtc_core.model.rules import RULED_OUT
from wtc_core.stats.check import Sample
from wtc_core.stats.scores import Scores, score, with_no_class
from wtc_core.stats.shares import Shares, corrected_shares


@dataclass(frozen=True, eq=False)
class FinalLabels:
    raw: Predictions  # the model's own word: only for scores
    given: np.ndarray  # rows x classes: the corrections
    is_corrected: np.ndarray  # also where the correction is "no class"
    cut_off: float
    given_sentiment: np.ndarray | None = field(default=None, kw_only=True)  # like `given`; 0 leaves it to the model
    # The rows whose classes in `given` are the assistant's. None of them is corrected.
    is_assisted: np.ndarray = field(default_factory=lambda: np.empty(0, bool), kw_only=True)

    def __post_init__(self) -> None:
        if not len(self.is_assisted):
            object.__setattr__(self, "is_assisted", np.zeros_like(self.is_corrected))

    @staticmethod
    def of(raw: Predictions, cut_off: float = 0.0) -> "FinalLabels":
        """Without corrections."""
        return FinalLabels(raw, np.zeros_like(raw.chosen), np.zeros(len(raw.chosen), bool), cut_off)

    def with_assistant(self, rows: np.ndarray, answers: np.ndarray, several: bool, has_other: bool) -> Self:
        """`answers` is `rows` x classes, "fits none" included. They give way to corrections and the classes' rules."""
        chances = self.raw.probabilities[rows]
        is_barred, is_kept = np.isclose(chances, RULED_OUT, atol=0), self.is_labelled[rows] & ~self.is_corrected[rows]
        if several:  # a class that goes by its words alone is certain
            answers = (answers & ~is_barred) | (chances == 1)
            if has_other:
                answers = with_no_class(answers[:, :-1])
        else:
            is_kept &= ~(answers & is_barred).any(1)
        given, is_assisted = self.given.copy(), np.zeros_like(self.is_corrected)
        given[rows[is_kept]], is_assisted[rows[is_kept]] = answers[is_kept], True
        return replace(self, given=given, is_assisted=is_assisted)

    @property
    def names(self) -> list[str]:
        return self.raw.classes

    @cached_property
    def final(self) -> Predictions:
        """A corrected row has the person's classes and a confidence of 1. An unsure one has no class."""
        final = self.raw.corrected(self.given, self.is_corrected) if self.is_corrected.any() else self.raw
        if (given := self.given_sentiment) is not None and final.has_sentiment:
            final = replace(final, sentiment=np.where(given > 0, given, final.sentiment))
        if self.is_assisted.any():
            final = replace(final, chosen=np.where(self.is_assisted[:, None], self.given, final.chosen))
        if not self.is_unsure.any():
            return final
        reasons = np.where(self.is_unsure, np.uint8(Reason.UNSURE), final.reasons)
        return replace(final, chosen=final.chosen & ~self.is_unsure[:, None], reasons=reasons)

    @cached_property
    def is_labelled(self) -> np.ndarray:
        """By the model: false for empty texts, non-answers and the like, and for rows that it has not reached."""
        return np.asarray(self.raw.is_labelled)

    @cached_property
    def is_unsure(self) -> np.ndarray:
        return self.is_labelled & ~self.is_corrected & ~self.is_assisted & (self.raw.confidence < self.cut_off)

    @cached_property
    def is_counted(self) -> np.ndarray:
        """The texts that shares are of. Unsure ones are among them."""
        return self.is_labelled | self.given.any(1)

    def take(self, rows: slice) -> "FinalLabels":
        raw, sentiment = self.raw.take(rows), None if self.given_sentiment is None else self.given_sentiment[rows]
        return FinalLabels(
            raw,
            self.given[rows],
            self.is_corrected[rows],
            self.cut_off,
            given_sentiment=sentiment,
            is_assisted=self.is_assisted[rows],
        )

    def shares(self, members: np.ndarray | None = None, sample: Sample | None = None) -> Shares:
        """The counts and shares among the rows for which `members` is true, or among all."""
        members = np.ones_like(self.is_labelled) if members is None else members
        counted, chosen = members & self.is_counted, self.final.chosen
        texts, unsure = int(counted.sum()), int((counted & self.is_unsure).sum())
        counts = with_no_class(chosen[counted & ~self.is_unsure]).sum(0)
        shares = Shares(texts, counts, 0, None, unsure, reason_counts(self.final.reasons[members & ~counted]))
        if sample is None:
            return shares
        checked = corrected_shares(self.raw.chosen, chosen, self.is_labelled, counted, sample)
        return replace(shares, answers=int((members & self.is_labelled)[sample.rows].sum()), checked=checked)


def known_scores(
    raw: Predictions, truth: np.ndarray, is_known: np.ndarray, is_taught: np.ndarray, several: bool
) -> Scores | None:
    """Of the model's own labels, on the rows with a known label that it was not taught."""
    # A model that must give every text a class is not scored on texts that have none.
    is_fair = raw.is_reached & ~is_taught & (is_known if several else truth.any(1))
    return score(raw.chosen, truth, np.flatnonzero(is_fair), several)
