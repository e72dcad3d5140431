"""How many texts each class has: the model's counts, corrected by the accuracy check."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from wtc_core.labels.reasons import Reason, left_out_note
from wtc_core.stats.check import Sample
from wtc_core.stats.intervals import Estimate, effective_base, stratified
from wtc_core.stats.scores import ratio, with_no_class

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


def corrected_shares(
    raw: np.ndarray,
    final: np.ndarray,
    is_read: np.ndarray,
    members: np.ndarray,
    sample: Sample,
    weights: np.ndarray | None = None,
) -> Estimate | None:
    """Shares among `members` as the check corrects them, with the model's error as their intervals.

    The rows that the model read go by its own labels, `raw`: a text may have been corrected just because the check
    showed it. The others are known, and go by `final`. Nothing while there are too few answers.
    """
    weights = np.ones(len(raw)) if weights is None else weights
    read, unread = members & is_read, members & ~is_read
    if (checked := _from_strata(raw, read, sample, weights)) is None:
        return None
    known = weights[unread] @ with_no_class(final[unread])
    return Estimate(*((end * weights[read].sum() + known) / weights[members].sum() for end in checked.ends))


def _from_strata(chosen: np.ndarray, members: np.ndarray, sample: Sample, weights: np.ndarray) -> Estimate | None:
    """For each class the texts fall into two strata of known size: those that the model gave it, and the rest.

    The sample says how often each truly has the class. Rows that were sampled apart have their own strata.
    """
    sample, rows = sample.within(members), np.flatnonzero(members)
    parts = np.split(rows, np.searchsorted(rows, sample.edges))
    in_part = np.searchsorted(sample.edges, sample.rows, side="right") == np.arange(len(parts))[:, None]
    unreached = sum(len(part) for part, answered in zip(parts, in_part, strict=True) if not answered.any())
    if len(sample.rows) < max(1, min(FEWEST_ANSWERS, len(rows))) or unreached > _MOST_UNREACHED * len(rows):
        return None
    sizes = np.array([weights[part].sum() for part in parts])
    given = np.array([np.einsum("r,rc->c", weights[part], with_no_class(chosen[part])) for part in parts])
    total, answer_weights = sizes.sum(), weights[sample.rows]

    predicted, truth = with_no_class(chosen[sample.rows]), with_no_class(sample.truth)

    def by_stratum(row_weights: np.ndarray, counted: np.ndarray | bool = True) -> np.ndarray:
        return np.vstack([(in_part * row_weights) @ (side & counted) for side in (predicted, ~predicted)])

    tries = effective_base(by_stratum(answer_weights), by_stratum(answer_weights**2))
    hits = tries * np.minimum(np.nan_to_num(ratio(by_stratum(answer_weights, truth), by_stratum(answer_weights))), 1)
    strata = np.maximum(np.vstack([given, sizes[:, None] - given]), 0) / total
    interval = stratified(hits, tries, strata)

    # A stratum with few answers leans on the same stratum of the other classes.
    pooled = hits.sum(1, keepdims=True) / np.maximum(tries.sum(1, keepdims=True), 1)
    value = (strata * (hits + _BORROWED_ANSWERS * pooled) / (tries + _BORROWED_ANSWERS)).sum(0)
    value[-1] *= truth[:, -1].any() or given[:, -1].any()
    if (truth.sum(1) == 1).all() and np.isclose(given.sum(), total, rtol=1e-9):
        value /= value.sum()
    # The answered texts are known, which settles the share when they are all there is.
    least = answer_weights @ truth / total
    most = least + max(1 - answer_weights.sum() / total, 0)
    ends = value, np.minimum(interval.low, value), np.maximum(interval.high, value)
    return Estimate(*(np.clip(end, least, most) for end in ends))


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
