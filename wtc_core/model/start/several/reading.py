"""Some texts' passages, as the arrays that the scorer reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import normalize

from wtc_core.corpus.passages import Passages
from wtc_core.model.constants import Constants
from wtc_core.model.featurizer import centred


@dataclass(frozen=True, eq=False)
class Reading:
    """Tensors have a row per passage, text by text. They stay on the CPU: the work on them is small."""

    counts: np.ndarray  # passages per text
    vectors: Tensor  # centred, of unit length
    contexts: Tensor  # the same for each passage together with those around it
    lengths: Tensor  # in words
    matches: Tensor  # passages x classes: 1 for a word of the class, and a half for another form, which is less sure

    @classmethod
    def of(
        cls,
        passages: Passages,
        texts: np.ndarray,
        views: Sequence[np.ndarray],
        matches: sparse.csr_array,
        mean: Tensor,
        constants: Constants,
    ) -> "Reading":
        """`views` and `matches` have a row per distinct passage, and `mean` joins the views' centres."""
        places, counts = passages.places[passages.of_texts(texts)], passages.counts[texts]
        own = [torch.from_numpy(view[places]) for view in views]
        vectors = centred(own, mean.split([view.shape[1] for view in views]), constants)
        contexts = torch.from_numpy(_surroundings(counts, constants.context_passages) @ vectors.numpy())
        lengths = np.diff(passages.words.offsets)[places].clip(2) - 1
        matched = matches[places].toarray().astype(np.float32)
        return cls(counts, vectors, normalize(contexts), torch.from_numpy(lengths).float(), torch.from_numpy(matched))

    @cached_property
    def owners(self) -> Tensor:
        """Each passage's text."""
        return torch.from_numpy(np.repeat(np.arange(len(self.counts)), self.counts))

    def best(self, scores: Tensor) -> Tensor:
        """From passages x classes to texts x classes: a text scores as its best passage does."""
        return largest_by_group(scores, self.owners, len(self.counts))

    def best_passages(self, scores: Tensor) -> np.ndarray:
        """Texts x classes: the number of the first passage that gives `best`."""
        numbers = torch.arange(len(scores))[:, None].where(scores == self.best(scores)[self.owners], len(scores))
        return -self.best(-numbers).numpy()


def largest_by_group(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    """Each column's maximum over the rows of each group."""
    empty = rows.new_zeros(count, rows.shape[1])
    return empty.scatter_reduce(0, groups[:, None].expand_as(rows), rows, "amax", include_self=False)


def _surroundings(counts: np.ndarray, reach: int) -> sparse.csr_array:
    """Passages x passages: 1 for two of one text that are near. A whole long text would drown a passing subject."""
    ends = np.repeat(np.cumsum(counts), counts)
    starts, own = ends - np.repeat(counts, counts), np.arange(len(ends))[:, None]
    near = own + np.arange(-reach, reach + 1)
    inside = (near >= starts[:, None]) & (near < ends[:, None])
    links = np.ones(inside.sum(), np.float32), near[inside], np.cumsum([0, *inside.sum(1)])
    return sparse.csr_array(links, (len(ends), len(ends)))
