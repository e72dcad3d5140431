"""What every way of starting hands to the training loop."""

from dataclasses import dataclass

from torch import Tensor


@dataclass(frozen=True)
class Start:
    """A row per training text and a column per class."""

    labels: Tensor  # soft, and zero where nothing is known
    is_answer: Tensor  # rows that a person labelled: their targets never move
    logits: Tensor | None = None  # what the network should say at first, if that is known for every text
