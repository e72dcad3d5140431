"""Moves a passage scorer towards a person's answers. A class that an answer leaves out counts as a no."""

import torch
from torch import Tensor
from torch.func import functional_call
from torch.nn.functional import binary_cross_entropy_with_logits

from wtc_core.model.start.several.nudging import nudge
from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import PassageScorer, Weights

# How far each part may be expected to move: the standard deviations of a prior around the words' scorer.
_LEEWAY = {
    "weights": torch.tensor(
        Weights(
            word=0.7,
            example=0.7,
            context=0.7,
            size=0.2,
            coverage=0.5,
            presence=0.3,
            rivalry=0.1,
            match=0.5,
            length=0.1,
            base=0.5,
        )
    ),
    "for_passage": torch.tensor(2.0),
    "for_context": torch.tensor(1.5),
    "for_class": torch.tensor([[0.4], [0.5], [0.4]]),
}


def learn_answers(scorer: PassageScorer, reading: Reading, answers: Tensor, importance: Tensor) -> None:
    """`answers` is the reading's texts x classes, and `importance` how much each text counts."""
    cues = scorer.cues(reading)

    def loss(moved: dict[str, Tensor]) -> Tensor:
        logits = reading.best(functional_call(scorer, moved, (reading, cues)))
        return binary_cross_entropy_with_logits(logits, answers, importance[:, None], reduction="sum")

    nudge(scorer, _LEEWAY, loss)
