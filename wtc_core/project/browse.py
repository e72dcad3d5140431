"""Finding rows to look at: by search, by filter, or as most worth a person's answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd

from wtc_core.discover.queue import common_non_answers, review_queue
from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.codebook import OTHER
from wtc_core.project.files import Rows
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.tables import column_texts
from wtc_core.words.index import WordIndex
from wtc_core.words.search import search


@dataclass(frozen=True)
class Filter:
    search: str = ""
    class_ids: Sequence[int] = ()
    confidence: tuple[float, float] = (0, 1)
    source: Literal["model", "assistant", "person"] | None = None  # who gave the label
    column: str | None = None
    values: Sequence[str] = ()  # of `column`; a cell must equal one, or hold `contains`
    contains: str = ""
    order: int = 0  # 1 puts the least sure first, -1 the surest, and 0 keeps the order of the file
    reasons: Sequence[Reason] = ()  # texts with these are wanted beside those of the classes
    sentiment: Sentiment | None = None  # of a label among `class_ids`, or of any label


def filter_rows(question: Question, labels: Labels, index: WordIndex, wanted: Filter) -> np.ndarray:
    least, most = wanted.confidence
    kept = labels.raw.is_reached & (labels.final.confidence >= least) & (labels.final.confidence <= most)
    if wanted.search.strip():
        kept &= search(index, wanted.search)
    if wanted.class_ids or wanted.reasons:
        chosen = labels.final.chosen
        has_no_class = OTHER in wanted.class_ids and labels.is_labelled & ~labels.is_unsure & ~chosen.any(1)
        has_reason = np.isin(labels.final.reasons, wanted.reasons)
        kept &= chosen[:, np.isin(labels.class_ids, wanted.class_ids)].any(1) | has_no_class | has_reason
    elif not wanted.search.strip():  # non-answers would only be in the way
        kept &= labels.is_labelled | labels.is_corrected
    if wanted.sentiment:
        columns = np.isin(labels.class_ids, wanted.class_ids or labels.class_ids)
        kept &= labels.final.chosen_with(wanted.sentiment)[:, columns].any(1)
    if wanted.source is not None:
        answered = {"person": labels.is_corrected, "assistant": labels.is_assisted}
        kept &= answered.get(wanted.source, ~labels.is_corrected & ~labels.is_assisted)
    if wanted.column is not None and (wanted.values or wanted.contains):
        codes, values = column_values(question.rows(), wanted.column)
        fits = values.isin(wanted.values) if wanted.values else values.str.contains(wanted.contains, False, regex=False)
        kept &= np.asarray(fits)[codes]
    rows = np.flatnonzero(kept)
    # By the model's confidence, so that a row keeps its place when it is corrected.
    return rows[np.argsort(wanted.order * labels.raw.confidence[rows], kind="stable")]


@lru_cache(maxsize=4)
def column_values(rows: Rows, column: str) -> tuple[np.ndarray, pd.Index]:
    """A column's distinct values as text, in order, and each row's place among them."""
    return pd.factorize(pd.Series(column_texts(rows.table, column), dtype="str").str.strip(), sort=True)


def next_in_queue(question: Question, labels: Labels, embeddings: np.ndarray, passed: Collection[int]) -> list[int]:
    """Rows, best first, without those `passed` over and those of an accuracy check."""
    answered = np.array(list(labels.corrections), int)
    barred = np.array([*question.checks.rows(), *passed], int)
    common = common_non_answers(labels.raw, question.rows().texts, answered, barred)
    return common + review_queue(labels.raw, embeddings, answered, barred, several=labels.several).tolist()
