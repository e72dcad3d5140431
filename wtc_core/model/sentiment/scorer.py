"""From a text's passages to the sentiment of each class."""

import torch
from torch import Tensor

from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.start.several.reading import Reading

_NEUTRAL = list(Sentiment).index(Sentiment.NEUTRAL)


class SentimentScorer(torch.nn.Module):
    """Its buffers are all that it knows, and are saved with a model. A last axis of 3 is in `Sentiment`'s order."""

    mean: Tensor  # of the example passages' vectors
    kinds: Tensor  # dimensions x 4: praise, mention, complaint and wish
    kind_offsets: Tensor
    own_share: Tensor  # of a class's own passages, beside the whole text
    lean: Tensor  # towards what the question asks for, in log-odds. Zeros if it asks for neither.
    # What the corpus and a person's answers added.
    sharpness: Tensor
    offsets: Tensor
    for_passage: Tensor  # dimensions x 3
    for_class: Tensor  # classes x 3

    def __init__(self, **tensors: Tensor) -> None:
        super().__init__()
        for name in SentimentScorer.__annotations__:
            self.register_buffer(name, tensors[name])

    def forward(self, reading: Reading, relevance: Tensor, is_answer: Tensor) -> Tensor:
        """Texts x classes x 3, in log-odds.

        `relevance` is passages x classes, and `is_answer` is false for texts such as "Nothing".
        """
        logits = self.passage_logits(reading.vectors)
        opinion = (1 - logits.softmax(1)[:, _NEUTRAL, None]).clamp_min(1e-6).log()
        shares = torch.lerp(_shares(opinion, reading), _shares(opinion + relevance, reading), self.own_share)
        logits = self.sharpness * logits + reading.vectors @ self.for_passage
        pooled = _sums(shares[:, :, None] * logits[:, None], reading) + self.offsets
        # What would be a mere mention goes to the side that was asked for.
        asked = pooled.logaddexp(pooled[:, :, _NEUTRAL, None]) + self.lean
        return asked.where((self.lean > 0) & is_answer[:, None, None], pooled) + self.for_class

    def passage_logits(self, vectors: Tensor) -> Tensor:
        """Passages x 3, from the examples alone. A wish is a complaint."""
        praise, mention, complaint, wish = (vectors @ self.kinds + self.kind_offsets).T
        return torch.stack([praise, mention, complaint.logaddexp(wish)], 1)


def _shares(scores: Tensor, reading: Reading) -> Tensor:
    """A softmax over the passages of each text."""
    weights = (scores - reading.best(scores)[reading.owners]).exp()
    return weights / _sums(weights, reading)[reading.owners]


def _sums(values: Tensor, reading: Reading) -> Tensor:
    return values.new_zeros(len(reading.counts), *values.shape[1:]).index_add(0, reading.owners, values)
