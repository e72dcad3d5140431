"""How many texts each class has: the model's counts, corrected by the accuracy check."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from wtc_core.labels.reasons import Reason, left_out_note
from wtc_core.stats.check import Sample
from wtc_core.stats.intervals import Estimate, stratified
from wtc_core.stats.scores import with_no_class

FEWEST_ANSWERS = 30
_MOST_UNREACHED = 0.05  # the share of texts that may lie in files with no answer
_BORROWED_ANSWERS = 2
NO_CLASS = "(no class)"
CHECKED, UNCHECKED = "checked", "unchecked"


@dataclass(frozen=True)
class Shares:
    """Arrays have an entry per class, and a last one for texts with no class."""

    texts: int
    counts: np.ndarray  # as they are exported
    answers: int
    checked: Estimate | None  # nothing while there are too few answers
    unsure: int = 0  # among `texts`, and in none of the counts
    left_out: dict[Reason, int] = field(default_factory=dict)  # non-answers and the like: not among `texts`

    @property
    def values(self) -> np.ndarray:
        return self.counts / max(self.texts, 1) if self.checked is None else self.checked.value

    @property
    def shown(self) -> np.ndarray:
        """The entries worth listing: every class, and "no class" if any text seems to have none."""
        return np.arange(len(self.counts) - (self.values[-1] == 0))


def class_shares(chosen: np.ndarray, members: np.ndarray, sample: Sample | None = None) -> Shares:
    """Shares among the rows for which `members` is true, for `FinalLabels.shares`. `chosen` is the model's own.

    For each class the texts fall into two strata of known size: those that the model gave it, and the rest.
    The sample says how often each truly has the class. Rows that were sampled apart have their own strata.
    """
    edges = sample.edges if sample else ()
    parts = [with_no_class(c[m]) for c, m in zip(np.split(chosen, edges), np.split(members, edges), strict=True)]
    sizes = np.array([len(part) for part in parts])
    given = np.array([np.count_nonzero(part, axis=0) for part in parts])
    texts, counts = int(sizes.sum()), given.sum(0)
    if sample is None:
        return Shares(texts, counts, 0, None)
    sample = sample.within(members)
    answers = len(sample.rows)
    in_part = (np.searchsorted(edges, sample.rows, side="right") == np.arange(len(parts))[:, None]).astype(int)
    unreached = sizes[~in_part.any(1)].sum()
    if answers < max(1, min(FEWEST_ANSWERS, texts)) or unreached > _MOST_UNREACHED * texts:
        return Shares(texts, counts, answers, None)

    predicted, truth = with_no_class(chosen[sample.rows]), with_no_class(sample.truth)
    tries = np.vstack([in_part @ predicted, in_part @ ~predicted])
    hits = np.vstack([in_part @ (predicted & truth), in_part @ (~predicted & truth)])
    weights = np.vstack([given, sizes[:, None] - given]) / texts
    interval = stratified(hits, tries, weights)

    # A stratum with few answers leans on the same stratum of the other classes.
    pooled = hits.sum(1, keepdims=True) / np.maximum(tries.sum(1, keepdims=True), 1)
    value = (weights * (hits + _BORROWED_ANSWERS * pooled) / (tries + _BORROWED_ANSWERS)).sum(0)
    value[-1] *= truth[:, -1].any() or counts[-1] > 0
    if (truth.sum(1) == 1).all() and counts.sum() == texts:
        value /= value.sum()
    # The answered texts are known, which settles the share when they are all there is.
    least, most = truth.sum(0) / texts, (truth.sum(0) + texts - answers) / texts
    ends = value, np.minimum(interval.low, value), np.maximum(interval.high, value)
    return Shares(texts, counts, answers, Estimate(*(np.clip(end, least, most) for end in ends)))


def shares_table(names: list[str], shares: Shares) -> pd.DataFrame:
    """A row per class, for the Excel sheet and for downloads. Unchecked shares have no interval.

    Unsure texts, non-answers and the like are counted below. A check shares the unsure ones out among the classes.
    """
    blank = np.full(len(shares.counts), np.nan)
    columns = {
        "class": [*names, NO_CLASS],
        "texts": shares.counts,
        "share": shares.values.round(4),
        "low_95": shares.checked.low.round(4) if shares.checked else blank,
        "high_95": shares.checked.high.round(4) if shares.checked else blank,
        "basis": CHECKED if shares.checked else UNCHECKED,
        "answers": shares.answers,
    }
    below = [
        {"class": f"({reason.label})", "texts": count, "basis": "left out"} for reason, count in shares.left_out.items()
    ]
    if shares.unsure:
        share = np.nan if shares.checked else round(shares.unsure / shares.texts, 4)
        below.insert(0, {"class": "(unsure)", "texts": shares.unsure, "share": share, "basis": "below the cut-off"})
    table = pd.DataFrame(columns).iloc[shares.shown]
    return pd.concat([table, pd.DataFrame(below).assign(answers=0)], ignore_index=True) if below else table


def shares_notes(shares: Shares) -> list[str]:
    """What to say beside them."""
    fate = "The check shares them out among the classes" if shares.checked else "They count towards no class"
    unsure = f"Unsure, below the cut-off: {shares.unsure:,} of the {shares.texts:,} texts. {fate}."
    return [note for note in (shares.unsure and unsure, left_out_note(shares.left_out)) if note]
