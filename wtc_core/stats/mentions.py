"""Who is in the base, with what weight, and which themes and classes each of them mentions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.check import Sample
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.shares import FEWEST_ANSWERS, NO_CLASS, corrected_shares
from wtc_core.words.classes import LabelClass

UNSURE, NO_ANSWER = "(unsure)", "(no answer)"


@dataclass(frozen=True)
class Topic:
    """A line of every table. The "rest" are texts with no class, or that fit none: they are never tested."""

    name: str
    kind: Literal["theme", "class", "rest"]
    classes: tuple[int, ...] = ()  # the labels' columns
    theme: str = ""  # the theme that a class stands under


@dataclass(frozen=True, eq=False)
class Mentions:
    labels: FinalLabels
    sample: Sample | None
    topics: list[Topic]  # largest first, each theme followed by its classes, and the rest at the end
    has: sparse.csc_array  # rows x topics: 1 where a row of the base has the topic
    weights: np.ndarray  # per row: 0 outside the base, and 1 inside it unless `is_weighted`
    is_weighted: bool
    sentiment: Sentiment | None = None  # if only labels with this sentiment count

    @cached_property
    def in_base(self) -> np.ndarray:
        return self.weights > 0

    @cached_property
    def is_tested(self) -> np.ndarray:
        return np.array([topic.kind != "rest" for topic in self.topics], bool)

    def rows(self, topic: int) -> np.ndarray:
        return np.sort(self.has.indices[self.has.indptr[topic] : self.has.indptr[topic + 1]])

    def sums(self, values: np.ndarray, of_row: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
        """The sum of `values` in each group of the base: by topic (topics x groups), and over all its rows."""
        rows = np.flatnonzero(self.in_base & (of_row >= 0))
        spread = sparse.csr_array((values[rows].astype(float), (rows, of_row[rows])), (len(of_row), groups))
        return (self.has.T @ spread).toarray(), spread.sum(0)

    def with_sentiment(self, sentiment: Sentiment | None) -> "Mentions":
        """The same base and topics, counting only the labels with this sentiment."""
        if sentiment is None:
            return self
        has = _by_topic(_sparse(self.labels.final.chosen_with(sentiment), self.in_base), self.topics)
        return replace(self, has=has, sentiment=sentiment)

    def checked(self, members: np.ndarray) -> Estimate | None:
        """Each topic's share of these rows as the blind check corrects it, with the model's error as its interval.

        Nothing without enough answers among them, and NaN for what the check says nothing of.
        """
        labels, sample, members = self.labels, self.sample, members & self.in_base
        if sample is None or self.sentiment or members[sample.rows].sum() < min(FEWEST_ANSWERS, members.sum()):
            return None
        weights = self.weights if self.is_weighted else None
        by_class = corrected_shares(
            labels.raw.chosen, labels.final.chosen, labels.is_labelled, members, sample, weights
        )
        if by_class is None:
            return None
        ends = np.full((3, len(self.topics)), np.nan)
        for place, topic in enumerate(self.topics):
            if topic.kind != "theme" and topic.classes:
                ends[:, place] = by_class[topic.classes[0]].ends
        if themes := [place for place, topic in enumerate(self.topics) if topic.kind == "theme"]:
            raw, final = self._by_theme
            themed = replace(sample, truth=self.by_topic(sample.truth)[:, themes])
            by_theme = corrected_shares(raw, final, labels.is_labelled, members, themed, weights)
            assert by_theme is not None
            ends[:, themes] = np.array(by_theme.ends)[:, :-1]
        return Estimate(*ends)

    def checked_topic(self, topic: int, members: np.ndarray) -> Estimate | None:
        """As `checked`, for one topic alone."""
        assert self.sample is not None
        labels, classes = self.labels, list(self.topics[topic].classes)
        raw, final, truth = (
            np.any(each[:, classes], axis=1)[:, None]
            for each in (labels.raw.chosen, labels.final.chosen, self.sample.truth)
        )
        sample = replace(self.sample, truth=truth)
        found = corrected_shares(raw, final, labels.is_labelled, members & self.in_base, sample, self.weights)
        return found[0] if found else None

    def as_answered(self) -> "Mentions":
        """Only the texts of the blind check, with a person's labels in place of the model's."""
        assert self.sample is not None
        truth, is_answered = np.zeros_like(self.labels.raw.chosen), np.zeros_like(self.in_base)
        truth[self.sample.rows], is_answered[self.sample.rows] = self.sample.truth, True
        has = _by_topic(_sparse(truth, self.in_base), self.topics)
        return replace(self, has=has, weights=self.weights * is_answered)

    def by_topic(self, chosen: np.ndarray) -> np.ndarray:
        """From rows x classes to rows x topics."""
        return _by_topic(_sparse(chosen), self.topics).astype(bool).toarray()

    @cached_property
    def _by_theme(self) -> list[np.ndarray]:
        themes = [topic for topic in self.topics if topic.kind == "theme"]
        both = self.labels.raw.chosen, self.labels.final.chosen
        return [_by_topic(_sparse(chosen), themes).astype(bool).toarray(order="C") for chosen in both]


def mentions_of(
    labels: FinalLabels,
    classes: Iterable[LabelClass],
    members: np.ndarray | None = None,
    weights: np.ndarray | None = None,
    with_non_answers: bool = False,
    sample: Sample | None = None,
) -> Mentions:
    """`classes` give the themes. A label that is not among them is the one for texts that fit none."""
    final = labels.final
    is_non_answer = ~labels.is_counted & (final.reasons == Reason.NO_ANSWER) & with_non_answers
    in_base = (labels.is_counted | is_non_answer) & (True if members is None else members)
    row_weights = in_base * (1.0 if weights is None else weights)
    in_base = row_weights > 0
    chosen = _sparse(final.chosen, in_base)
    topics = _ranked_topics(labels.names, {each.name: each.parent for each in classes}, chosen, row_weights)
    has_none = (chosen.sum(1) == 0) & labels.is_counted & ~labels.is_unsure
    rest = {NO_CLASS: has_none, UNSURE: labels.is_unsure, NO_ANSWER: is_non_answer}
    rest = {name: rows for name, rows in rest.items() if (rows & in_base).any()}
    parts = [_by_topic(chosen, topics), *(_sparse(rows[:, None], in_base) for rows in rest.values())]
    topics += [Topic(name, "rest") for name in rest]
    return Mentions(labels, sample, topics, sparse.hstack(parts, "csc"), row_weights, weights is not None)


def _ranked_topics(
    names: list[str], parents: dict[str, str], chosen: sparse.csc_array, weights: np.ndarray
) -> list[Topic]:
    classes = [Topic(name, "class", (k,), parents[name]) for k, name in enumerate(names) if name in parents]
    themes = [
        Topic(theme, "theme", tuple(each.classes[0] for each in classes if each.theme == theme))
        for theme in dict.fromkeys(each.theme for each in classes if each.theme)
    ]
    topics = themes + classes
    ranked = [topics[k] for k in np.argsort(-(weights @ _by_topic(chosen, topics)), kind="stable")]
    lines = []
    for top in (topic for topic in ranked if not topic.theme):
        lines += [top, *(topic for topic in ranked if top.kind == "theme" and topic.theme == top.name)]
    return lines + [Topic(name, "rest", (k,)) for k, name in enumerate(names) if name not in parents]


def _sparse(chosen: np.ndarray, keep: np.ndarray | None = None) -> sparse.csc_array:
    rows, columns = np.divmod(np.flatnonzero(chosen), chosen.shape[1])
    kept = slice(None) if keep is None else keep[rows]
    return sparse.csc_array((np.ones(len(rows))[kept], (rows[kept], columns[kept])), chosen.shape)


def _by_topic(chosen: sparse.csc_array, topics: list[Topic]) -> sparse.csc_array:
    """A respondent counts once in a theme, however many of its classes they have."""
    holds = np.zeros((chosen.shape[1], len(topics)))
    for place, topic in enumerate(topics):
        holds[list(topic.classes), place] = 1
    has = chosen @ sparse.csc_array(holds)
    has.data[:] = 1
    return has
