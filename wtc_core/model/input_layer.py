"""What the network is given for a text."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import pad

from wtc_core.model.featurizer import Featurizer
from wtc_core.model.start.word_scores import WordScorer


class InputLayer(torch.nn.Module):
    """A text's features, and what the words add to its logits: they still count on texts unlike any seen."""

    def __init__(self, featurizer: Featurizer, scorer: WordScorer | None, outputs: int) -> None:
        super().__init__()
        self.featurizer, self.scorer, self._outputs = featurizer, scorer, outputs

    def forward(self, views: Sequence[Tensor], lexical: Tensor, matches: Tensor) -> tuple[Tensor, Tensor]:
        weight = self.featurizer.constants.prior_weight
        prior = torch.zeros_like(matches) if self.scorer is None else weight * self.scorer(views, matches)
        return self.featurizer(views, lexical), pad(prior, (0, self._outputs - prior.shape[1]))
