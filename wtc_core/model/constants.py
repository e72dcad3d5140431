"""The numbers, other than weights, that a trained model uses when it labels.

Each model saves its own, so retuning them here changes only the models that are trained afterwards.
A new field needs its earlier value in `files._from_format_1`.
"""

from dataclasses import dataclass, replace

import numpy as np

from wtc_core.model.settings import Settings


@dataclass(frozen=True)
class Constants:
    prior_weight: float  # of the words' scores, in the logits
    second_encoder_weight: float  # beside the first encoder's 1
    lexical_weight: float  # of the lexicon's vector, beside the encoders' unit vector
    several_labels_cut: float  # with several labels, a class is given above this probability
    context_passages: int  # how many on each side of a passage are read with it
    typed_word_weight: float  # with one label, what a class's word adds to its logit in a short text
    short_text_words: int  # past this length it adds less and less

    def encoder_weights(self, count: int) -> list[float]:
        """The first encoder leads. The weights have unit length."""
        weights = np.array([1.0] + [self.second_encoder_weight] * (count - 1))
        return (weights / np.linalg.norm(weights)).tolist()


CONSTANTS = Constants(
    prior_weight=0.5,
    second_encoder_weight=0.6,
    lexical_weight=0.7,
    several_labels_cut=0.5,
    context_passages=3,
    typed_word_weight=2.0,
    short_text_words=8,
)

# F1 is highest where the cut is half of it. The labels given then also come near the true number.
_PASSAGE_CUTS = {0.0: 0.1, 0.5: 0.3, 1.0: 0.75}  # by strictness


def constants_for(settings: Settings) -> Constants:
    if not settings.start_from_meaning:
        return replace(CONSTANTS, typed_word_weight=0)
    if not settings.multi_label:
        return CONSTANTS
    cut = np.interp(settings.strictness, list(_PASSAGE_CUTS), list(_PASSAGE_CUTS.values()))
    return replace(CONSTANTS, several_labels_cut=float(cut))
