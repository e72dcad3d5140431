"""One run of the assistant: the trial, and then the texts from which the model can learn most."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
import pandas as pd

from wtc_core.assistant.asking import Answer
from wtc_core.assistant.client import AssistantError, UnusableReplyError, WhileWaiting
from wtc_core.assistant.trial import Trial
from wtc_core.discover.queue import review_queue
from wtc_core.labels.predictions import Predictions
from wtc_core.progress import OnProgress, Progress

DEFAULT_TEXTS = 300
SMALL_SURVEY = 500  # distinct texts: by default all of these are answered
MOST_TEXTS = 2_000
TRYING = "Trying the assistant on clear texts"
_UNUSABLE_IN_A_ROW = 5

Ask = Callable[[str, WhileWaiting], Answer]
_Asked = TypeVar("_Asked")
_Reply = TypeVar("_Reply")


@dataclass(frozen=True, eq=False)
class Material:
    """What a run picks its texts from. Arrays have a row per text."""

    texts: Sequence[str]
    predictions: Predictions
    embeddings: np.ndarray
    has_word: np.ndarray  # a column per class
    several: bool
    corrections: Mapping[int, Answer]  # a person's
    barred: Collection[int] = ()  # the rows of accuracy checks

    @cached_property
    def same_text(self) -> np.ndarray:
        """For each row, a number that the rows with its text share."""
        return pd.factorize(np.array(self.texts, object))[0]

    @cached_property
    def readable(self) -> np.ndarray:
        """A row for each text that may be sent. Not non-answers: one wrong answer would relabel hundreds of rows."""
        is_barred = np.isin(self.same_text, self.same_text[list(self.barred)])
        rows = np.flatnonzero(self.predictions.is_labelled & ~is_barred)
        rows = rows[np.argsort(~np.isin(rows, list(self.corrections)), kind="stable")]  # a text's corrected row first
        return np.sort(rows[np.unique(self.same_text[rows], return_index=True)[1]])

    @cached_property
    def open_rows(self) -> np.ndarray:
        return np.setdiff1d(self.readable, list(self.corrections))

    @property
    def default_count(self) -> int:
        return len(self.open_rows) if len(self.open_rows) <= SMALL_SURVEY else DEFAULT_TEXTS

    @cached_property
    def trial(self) -> Trial:
        return Trial.of(self.predictions, self.has_word, self.several, self.corrections, self.readable)

    def waiting(self, answered: Collection[int]) -> np.ndarray:
        """`answered` rows have an answer of the assistant's."""
        return self.open_rows[~np.isin(self.same_text[self.open_rows], self.same_text[list(answered)])]

    def most_useful(self, count: int, answered: Collection[int] = ()) -> list[int]:
        """Best first."""
        waiting = self.waiting(answered)
        known, others = np.array([*self.corrections, *answered], int), np.setdiff1d(range(len(self.texts)), waiting)
        queued = review_queue(self.predictions, self.embeddings, known, others, count, self.several)
        # The queue leaves out near repeats.
        return [*queued.tolist(), *np.setdiff1d(waiting, queued).tolist()][:count]


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_TEXTS:
        raise AssistantError(f"The assistant can answer from 1 to {MOST_TEXTS:,} texts at a time.")


def answers(
    material: Material, rows: Sequence[int], ask: Ask, model: str, on_progress: OnProgress
) -> Iterator[dict[int, Answer]]:
    """Each answer as soon as it is there, for all the rows with that text. Texts with unusable replies are left out."""
    known: dict[int, Answer] = {}

    def ask_once(row: int, while_waiting: WhileWaiting) -> Answer:
        if row not in known:
            known[row] = ask(material.texts[row], while_waiting)
        return known[row]

    if not rows:
        return
    material.trial.judge(list(replies(TRYING, material.trial.rows, ask_once, on_progress)), model)
    for row, answer in zip(rows, replies("The assistant is answering", rows, ask_once, on_progress), strict=True):
        if answer is not None:
            yield dict.fromkeys(np.flatnonzero(material.same_text == material.same_text[row]).tolist(), answer)


def replies(
    stage: str, asked: Sequence[_Asked], ask: Callable[[_Asked, WhileWaiting], _Reply], on_progress: OnProgress
) -> Iterator[_Reply | None]:
    """None for an unusable one. Several of those in a row end the run."""
    unusable = 0
    for done, each in enumerate(asked):
        report = partial(on_progress, Progress(stage, done, len(asked)))
        report()
        try:
            reply, unusable = ask(each, report), 0
        except UnusableReplyError as error:
            reply, unusable = None, unusable + 1
            if unusable == _UNUSABLE_IN_A_ROW:
                raise AssistantError(f"{error} That happened {unusable} times in a row.") from None
        yield reply
