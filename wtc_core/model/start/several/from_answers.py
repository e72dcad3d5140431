"""Moves a passage scorer towards answers. A class that an answer leaves out counts as a no."""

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
# An assistant's answer counts for less than a person's, and a share of its labels is taken to be mere extras.
_ASSISTANT_WEIGHT = 0.35
_EXTRA_LABELS = 0.3
_MOST_FALSE_YESES = 0.4


def learn_answers(
    scorer: PassageScorer, reading: Reading, answers: Tensor, importance: Tensor, is_assisted: Tensor
) -> None:
    """Both `answers` and `importance`, which is how much a person's count, are the reading's texts x classes."""
    cues = scorer.cues(reading)

    def loss(moved: dict[str, Tensor]) -> Tensor:
        logits = reading.best(functional_call(scorer, moved, (reading, cues)))
        own, weights = ~is_assisted, importance[~is_assisted]
        of_people = binary_cross_entropy_with_logits(logits[own], answers[own], weights, reduction="sum")
        return of_people + _assistant_loss(logits[is_assisted], answers[is_assisted])

    nudge(scorer, _LEEWAY, loss)


def _assistant_loss(logits: Tensor, answers: Tensor) -> Tensor:
    """It names a class that a text has, or else names it in error, the more often the more it likes the class."""
    given = answers.sum(0)
    lacking = len(answers) + 1 - (1 - _EXTRA_LABELS) * given
    false_yes = (_EXTRA_LABELS * (given + 1) / lacking).clamp(max=_MOST_FALSE_YESES)
    of_a_yes = torch.logaddexp(logits, false_yes.log()) - (-false_yes).log1p()  # the log-odds of p + (1 - p) false_yes
    return _ASSISTANT_WEIGHT * binary_cross_entropy_with_logits(of_a_yes, answers, reduction="sum")
