"""What is ignored in a corpus, to show to its owner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from wtc_core.corpus.find_boilerplate import Block
from wtc_core.labels.reasons import reason_counts

_SHOWN_TEXTS = 50
_SHOWN_CHARACTERS = 300


@dataclass(frozen=True)
class Ignored:
    """Before any class has claimed a text."""

    boilerplate: list[Block]  # commonest first
    kept: list[Block]  # found too, but read at the user's wish
    rows: dict[str, int]  # that get no label, by `Reason.label`
    commonest: dict[str, list[tuple[str, int]]]  # some of their texts, each with its number of rows, by the same

    @classmethod
    def of(cls, boilerplate: list[Block], kept: list[Block], texts: Sequence[str], reasons: np.ndarray) -> "Ignored":
        """`texts` and `reasons` have an entry per row."""
        counts, commonest = reason_counts(reasons), {}
        for reason in counts:
            rows = np.flatnonzero(reasons == reason).tolist()
            forms = Counter(texts[row].strip()[:_SHOWN_CHARACTERS] for row in rows)
            commonest[reason.label] = forms.most_common(_SHOWN_TEXTS)
        return cls(boilerplate, kept, {reason.label: count for reason, count in counts.items()}, commonest)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Ignored":
        def blocks(name: str) -> list[Block]:
            return [Block(**each | {"sentences": tuple(each["sentences"])}) for each in saved[name]]

        commonest = {label: [(text, rows) for text, rows in texts] for label, texts in saved["commonest"].items()}
        return cls(blocks("boilerplate"), blocks("kept"), saved["rows"], commonest)
