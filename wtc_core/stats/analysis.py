"""The five questions, asked of one set of labels and its table. The app, the report and the exports all read this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.labels.reasons import Reason, counts_in_words, reason_counts
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.check import Sample
from wtc_core.stats.columns import read_column, read_dates, read_weights, wording_of
from wtc_core.stats.crosstab import CrossTab, cross_tab
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.stats.findings import Finding, findings
from wtc_core.stats.groups import Groups, Regrouping, column_groups
from wtc_core.stats.intervals import effective_base
from wtc_core.stats.means import Means, means
from wtc_core.stats.mentions import Mentions, mentions_of
from wtc_core.stats.overview import Overview, overview
from wtc_core.stats.trend import Trend, trend
from wtc_core.tables import Table
from wtc_core.words.classes import LabelClass


@dataclass(frozen=True)
class AnalysisChoices:
    """Columns go by their names in the table, and "" is none."""

    by: tuple[str, ...] = ()
    regroupings: Mapping[str, Regrouping] = field(default_factory=dict)
    weight: str = ""
    with_non_answers: bool = False
    date: str = ""
    day_first: bool | None = None
    period: str = ""  # one of `trend.PERIODS`; by default one that suits the dates
    number: str = ""

    def to_json(self) -> dict[str, Any]:
        # Pairs, since the order of a regrouping matters and that of a JSON object does not.
        pairs = {name: [list(each.groups.items()), each.starts] for name, each in self.regroupings.items()}
        return asdict(self) | {"regroupings": pairs}

    @staticmethod
    def from_json(saved: Mapping[str, Any]) -> "AnalysisChoices":
        known = {each.name: saved[each.name] for each in fields(AnalysisChoices) if each.name in saved}
        regroupings = {
            name: Regrouping(dict(groups), tuple(starts))
            for name, (groups, starts) in saved.get("regroupings", {}).items()
        }
        known |= {"by": tuple(saved.get("by", ())), "regroupings": regroupings}
        return AnalysisChoices(**known)


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each answer is worked out when it is first asked for. A column that cannot serve raises `WTCError`."""

    labels: FinalLabels
    classes: Sequence[LabelClass]  # for their themes
    table: Table  # row by row with the labels
    choices: AnalysisChoices = field(default_factory=AnalysisChoices)
    members: np.ndarray | None = None  # the rows to count, if not all
    sample: Sample | None = None  # the blind check
    _kept: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def sentiments(self) -> list[Sentiment | None]:
        """What a table can count: every mention, and with sentiment only praise or only complaints."""
        return [None, Sentiment.POSITIVE, Sentiment.NEGATIVE] if self.labels.final.has_sentiment else [None]

    @cached_property
    def overview(self) -> Overview:
        return overview(self.mentions())

    def mentions(self, sentiment: Sentiment | None = None) -> Mentions:
        def make() -> Mentions:
            if sentiment:
                return self.mentions().with_sentiment(sentiment)
            with_non_answers = self.choices.with_non_answers
            return mentions_of(self.labels, self.classes, self.members, self._weights, with_non_answers, self.sample)

        return self._once(("mentions", sentiment), make)

    def groups(self, column: str) -> Groups:
        regrouping = self.choices.regroupings.get(column)
        return self._once(("groups", column), lambda: column_groups(read_column(self.table, column), regrouping))

    def cross_tab(self, sentiment: Sentiment | None = None) -> CrossTab:
        columns = [self.groups(column) for column in dict.fromkeys(self.choices.by)]
        return self._once(("cross-tab", sentiment), lambda: cross_tab(self.mentions(sentiment), columns))

    def trend(self, sentiment: Sentiment | None = None) -> Trend | None:
        """Nothing without a date column, or without a date in the base."""
        if not (column := self.choices.date):
            return None
        if (dates := read_dates(self.table, column, self.choices.day_first)) is None:
            raise WTCError(f"The column “{column}” does not hold dates.")
        about = self.choices.period, column, wording_of(self.table, column)
        return self._once(("trend", sentiment), lambda: trend(self.mentions(sentiment), dates, *about))

    def means(self, sentiment: Sentiment | None = None) -> Means | None:
        """Nothing without a numeric column. Values that its regrouping leaves out are left out here too."""
        if not (name := self.choices.number):
            return None
        column, regrouping = read_column(self.table, name), self.choices.regroupings.get(name, Regrouping())
        if (scores := column.scores(regrouping.left_out)) is None:
            raise WTCError(f"The column “{name}” holds neither numbers nor a rating scale.")
        about: dict[str, Any] = {"column": name, "wording": column.wording, "key": scores[1]}
        return self._once(("means", sentiment), lambda: replace(means(self.mentions(sentiment), scores[0]), **about))

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(
            [banner for sentiment in self.sentiments for banner in self.cross_tab(sentiment).banners],
            list(filter(None, map(self.trend, self.sentiments))),
            list(filter(None, map(self.means, self.sentiments))),
        )

    @cached_property
    def base_note(self) -> str:
        """Who is counted, and who is not. The weight column's name stands in “…”."""
        mentions, choices = self.mentions(), self.choices
        inside = np.ones_like(mentions.in_base) if self.members is None else self.members
        counted = "texts, non-answers included" if choices.with_non_answers else "answers"
        note = f"Base: {np.count_nonzero(mentions.in_base):,} {counted}"
        if choices.weight:
            effective = effective_base(mentions.weights.sum(), mentions.weights @ mentions.weights)
            note += f", weighted by “{choices.weight}” (effective base {effective:,.0f})"
        outside = inside & ~mentions.in_base
        is_eligible = self.labels.is_counted | (
            (self.labels.final.reasons == Reason.NO_ANSWER) & choices.with_non_answers
        )
        left_out = [counts_in_words(reason_counts(self.labels.final.reasons[outside & ~is_eligible]))]
        if unweighted := np.count_nonzero(outside & is_eligible):
            left_out.append(f"{unweighted:,} with no weight")
        return f"{note}." + (f" Left out: {', '.join(filter(None, left_out))}." if any(left_out) else "")

    @property
    def _weights(self) -> np.ndarray | None:
        return read_weights(self.table, self.choices.weight) if self.choices.weight else None

    def _once(self, key: Any, make: Callable[[], Any]) -> Any:
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]
