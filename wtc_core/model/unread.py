"""Non-answers and texts in another language get no label from the network. Only a claim gives them one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wtc_core.corpus.claims import Taught, claim_key, claimed_by_words, taught_by
from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.reasons import Reason
from wtc_core.words.classes import LabelClass


def taught_claims(corpus: Corpus, encoders: Sequence[EncoderSpec], answers: Mapping[int, Sequence[int]]) -> Taught:
    reasons = corpus.reasons(encoders)
    return taught_by((corpus.distinct[place], numbers) for place, numbers in answers.items() if reasons[place])


def claims(
    corpus: Corpus, encoders: Sequence[EncoderSpec], classes: Sequence[LabelClass], taught: Taught
) -> dict[int, list[int]]:
    """The classes' numbers, by place among the distinct texts. A correction wins over a word."""
    reasons, claimed = corpus.reasons(encoders), {}
    if non_answers := corpus.cleaning.non_answers:
        places = np.flatnonzero(reasons == Reason.NO_ANSWER).tolist()
        by_words = claimed_by_words([corpus.distinct[place] for place in places], classes, non_answers, corpus.language)
        claimed = {places[n]: numbers for n, numbers in sorted(by_words.items())}
    for place in np.flatnonzero(reasons).tolist() if taught else ():
        if (key := claim_key(corpus.distinct[place])) in taught:
            claimed[place] = list(taught[key])
    return {place: numbers for place, numbers in claimed.items() if numbers}


def without_unread(
    predictions: Predictions, reasons: np.ndarray, claimed: Mapping[int, Sequence[int]], multi_label: bool
) -> Predictions:
    """`predictions` and `reasons` have a row per distinct text."""
    if not reasons.any():
        return predictions

    def blanked(array: np.ndarray) -> np.ndarray:
        array = array.copy()
        array[reasons > 0] = 0
        return array

    predictions = replace(predictions.rearranged(blanked), reasons=reasons.copy())
    for place, numbers in claimed.items():
        given = list(numbers if multi_label else numbers[:1])
        predictions.probabilities[place, given] = predictions.chosen[place, given] = predictions.confidence[place] = 1
        predictions.reasons[place] = 0
    return predictions
