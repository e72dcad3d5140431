"""Why a text got its label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.discover.geometry import similar_rows
from wtc_core.discover.telling import Contrast
from wtc_core.labels.predictions import Predictions
from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex


@dataclass(frozen=True)
class Explanation:
    matched: dict[str, list[str]]  # by class, the user's words that occur in the text
    telling: list[str]  # the text's words that are typical of its label
    runner_up: str | None  # the likeliest class that it did not get
    similar_rows: list[int]
    rules: list[str]  # a sentence for each rule that decided something


def explain(
    row: int,
    texts: Sequence[str],
    classes: Sequence[LabelClass],
    predictions: Predictions,
    contrast: Contrast,
    embeddings: np.ndarray | None,
) -> Explanation:
    """`contrast` has a group for each class of `predictions`. Similar texts need `embeddings`."""
    index = contrast.terms.index
    alone = WordIndex.build([texts[row]], index.language)
    matched = {c.name: [word for word in c.terms if len(alone.find(word).rows)] for c in classes}
    chosen = predictions.chosen[row]
    telling = (word for k in np.flatnonzero(chosen) for word in contrast.telling_in(int(k), row, texts))
    rest = np.where(chosen, 0, predictions.probabilities[row])
    filled = np.flatnonzero(np.diff(index.offsets) > 1)
    return Explanation(
        {name: words for name, words in matched.items() if words},
        list(dict.fromkeys(telling)),
        predictions.classes[rest.argmax()] if rest.any() else None,
        [] if embeddings is None else similar_rows(embeddings, row, filled[filled < len(embeddings)], 4).tolist(),
        [rule for each in classes if (rule := _rule(each, alone, matched[each.name]))],
    )


def _rule(label_class: LabelClass, text: WordIndex, matched: list[str]) -> str | None:
    if barring := [word for word in label_class.unless if len(text.find(word).rows)]:
        return f"“{barring[0]}” rules it out of {label_class.name}."
    if label_class.words_only and matched:
        return f"{label_class.name} goes by its words alone, and it holds “{matched[0]}”."
    return None
