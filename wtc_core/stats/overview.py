"""What do people say? Every topic's share of the whole base, split by sentiment."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.mentions import Mentions, Topic
from wtc_core.stats.tally import Tally, checked_shares, tally

# A respondent who praises one class of a theme and complains of another is "mixed" in that theme.
TONES = ("positive", "mixed", "neutral", "negative")


@dataclass(frozen=True, eq=False)
class Overview:
    """Arrays have an entry per topic."""

    topics: list[Topic]
    total: Tally  # one group: the base
    checked: Estimate | None  # corrected by the blind check, with intervals for both errors
    tone_counts: np.ndarray | None  # topics x `TONES`, with each respondent in one; nothing without sentiment
    tone_shares: np.ndarray | None  # of the base, weighted

    @property
    def base(self) -> int:
        return int(self.total.bases[0])

    @property
    def counts(self) -> np.ndarray:
        return self.total.counts[:, 0]

    @property
    def shares(self) -> Estimate:
        """As labelled, with intervals for sampling error."""
        return self.total.sampling[:, 0]


def overview(mentions: Mentions) -> Overview:
    total = tally(mentions)
    checked = checked_shares(mentions, np.zeros(len(mentions.weights), int), total)
    counts = shares = None
    if mentions.labels.final.has_sentiment:
        tones = by_tone(mentions).values()
        counts = np.column_stack([has.sum(0) for has in tones]).astype(int)
        shares = np.column_stack([mentions.weights @ has for has in tones]) / (total.weighted_bases[0] or 1)
    return Overview(mentions.topics, total, checked[:, 0] if checked else None, counts, shares)


def by_tone(mentions: Mentions) -> dict[str, sparse.csc_array]:
    """Rows x topics for each of `TONES`. Together they are `mentions.has`."""
    praise, complaint = (mentions.with_sentiment(each).has for each in (Sentiment.POSITIVE, Sentiment.NEGATIVE))
    mixed = praise * complaint
    parts = praise - mixed, mixed, mentions.has - praise - complaint + mixed, complaint - mixed
    return dict(zip(TONES, parts, strict=True))
