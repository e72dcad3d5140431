"""Tries the assistant on texts whose answer is known or near certain, before any answer of its own is kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wtc_core.assistant.asking import Answer
from wtc_core.assistant.client import AssistantError
from wtc_core.labels.predictions import Predictions

TRIAL_TEXTS = 24
_LEAST_AGREEMENT = 0.4
_LEAST_FOUND = 0.55  # of the labels that must be given
_MOST_CORRECTIONS = 8  # people correct the hard texts
_NEAR_CERTAIN = 0.75
_NEAR_IMPOSSIBLE = 0.005
_WITHOUT_A_WORD = 0.5  # how much less sure a label is taken to be


class WeakAssistantError(AssistantError):
    """The model failed the trial."""


@dataclass(frozen=True, eq=False)
class Trial:
    """Arrays are `rows` x classes. A class that a text may or may not have counts neither for nor against."""

    rows: list[int]
    must: np.ndarray
    must_not: np.ndarray

    @classmethod
    def of(
        cls,
        predictions: Predictions,
        has_word: np.ndarray,
        several: bool,
        corrections: Mapping[int, Answer],
        rows: np.ndarray,
    ) -> Self:
        """From among `rows`. `has_word` is all rows x classes: whether the text holds a word of the class."""
        classes = has_word.shape[1]
        corrected = np.random.default_rng(0).permutation(np.intersect1d(rows, list(corrections))).astype(int).tolist()
        free = np.setdiff1d(rows, corrected)
        sureness = predictions.probabilities[free, :classes] * np.where(has_word[free], 1, _WITHOUT_A_WORD)
        clear = free[_in_turns(sureness)[:TRIAL_TEXTS]].tolist()
        picked = [*corrected[:_MOST_CORRECTIONS], *clear, *corrected[_MOST_CORRECTIONS:]][:TRIAL_TEXTS]
        if classes == 1:  # nothing shows a model that always says yes but texts that lack the class
            half = TRIAL_TEXTS // 2
            picked = list(dict.fromkeys([*picked[:half], *free[np.argsort(sureness[:, 0])[:half]].tolist()]))
        chances, must = predictions.probabilities[picked, :classes], predictions.chosen[picked, :classes]
        must_not = (chances < _NEAR_IMPOSSIBLE) & ~has_word[picked] if several and classes > 1 else ~must
        must = must & ((chances > _NEAR_CERTAIN) | (chances == chances.max(1, keepdims=True)))
        for n, row in enumerate(picked):
            if row in corrections:
                must[n] = np.isin(range(classes), corrections[row])
                must_not[n] = ~must[n]
        return cls(picked, must, must_not)

    def agreement(self, answers: Sequence[Answer | None]) -> float:
        """F1, scaled so that the same answers dealt out at random get 0. None is an unusable reply."""
        given = self._matrix(answers)

        def f1(chosen: np.ndarray) -> float:
            right, wrong = (chosen * self.must).sum(), (chosen * self.must_not).sum()
            return 2 * right / (right + wrong + self.must.sum()) if self.must.any() else 1 - wrong / self.must.size

        # If all the texts are of one class, nothing can do better than chance.
        by_chance = 0 if (self.must == self.must[0]).all() else f1(given.mean(0))
        return float((f1(given) - by_chance) / max(1 - by_chance, 1e-6))

    def is_passed(self, answers: Sequence[Answer | None]) -> bool:
        """Among many classes it is easy to beat chance, so that alone is not enough."""
        found = (self._matrix(answers) & self.must).sum()
        return found >= _LEAST_FOUND * self.must.sum() and self.agreement(answers) >= _LEAST_AGREEMENT

    def judge(self, answers: Sequence[Answer | None], model: str) -> None:
        if not self.is_passed(answers):
            given = self._matrix(answers)
            wrong = ((self.must & ~given) | (self.must_not & given)).any(1).sum()
            raise WeakAssistantError(
                f"“{model}” is not good enough for these classes: of {len(answers)} texts whose answer is near certain "
                f"or yours, it got {wrong} wrong. It was stopped, and has changed no label. Try a larger model, or "
                "describe your classes."
            )

    def _matrix(self, answers: Sequence[Answer | None]) -> np.ndarray:
        return np.array([np.isin(range(self.must.shape[1]), answer or ()) for answer in answers])


def _in_turns(sureness: np.ndarray) -> np.ndarray:
    """The texts, surest first. The classes take turns, so that always giving the commonest gets a model nowhere."""
    best, groups = sureness.max(1), sureness.argmax(1)
    order, turn = np.argsort(-best, kind="stable"), np.zeros(len(best))
    for group in np.unique(groups):
        members = order[groups[order] == group]
        turn[members] = np.arange(len(members))
    return np.lexsort((-best, turn, best < _NEAR_CERTAIN))
