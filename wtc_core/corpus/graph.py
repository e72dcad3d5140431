"""Who is similar to whom, and spreading scores along those links."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

NEIGHBOURS = 10
_TEXTS_FOR_HALF_TRUST = 15


def nearest(meaning: Tensor, among: int, first: int = 0) -> np.ndarray:
    """For each text from `first` on, its nearest others among the first `among`, nearest first."""
    found = []
    for start in range(first, len(meaning), 1024):
        similarity = meaning[start : start + 1024] @ meaning[:among].T
        similarity.diagonal(start).fill_(-torch.inf)
        found.append(similarity.topk(min(NEIGHBOURS, among - 1)).indices)
    return torch.cat(found).cpu().numpy()


class Graph:
    """Links run both ways, and each text's links weigh 1 in all."""

    def __init__(self, neighbours: np.ndarray, classes: int) -> None:
        texts = len(neighbours)
        # With few texts per class, most of a text's neighbours are of other classes: use fewer, and less.
        self.trust = texts / (texts + _TEXTS_FOR_HALF_TRUST * classes)
        neighbours = neighbours[:, : max(3, int((texts / classes) ** 0.5))]
        links = neighbours.shape[1]
        matrix = sparse.csr_array(
            (np.ones(neighbours.size, np.float32), neighbours.ravel(), np.arange(texts + 1) * links),
            (texts, texts),
        )
        matrix = matrix + matrix.T
        self._matrix = sparse.diags_array(1 / np.maximum(matrix.sum(1), 1)) @ matrix

    def smooth(self, values: np.ndarray, weight: float, steps: int = 5) -> np.ndarray:
        """Each step gives a text `weight` of its neighbours' values and the rest of its own first one."""
        weight *= self.trust
        own = (1 - weight) * values
        for _ in range(steps):
            values = own + weight * (self._matrix @ values)
        return values
