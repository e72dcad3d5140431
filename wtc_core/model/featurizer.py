"""From the encoders' vectors and the lexicon to the features that the network reads."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.splitter import Splitter
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.constants import CONSTANTS, Constants
from wtc_core.progress import OnProgress, ignore_progress

TEXTS_PER_BLOCK = 10_000
_FEATURES = 256


def centred(views: Sequence[Tensor], means: Sequence[Tensor], constants: Constants = CONSTANTS) -> Tensor:
    """Several encoders' vectors as one unit vector. Centring spreads out cosines that crowd near 0.8."""
    parts = zip(views, means, constants.encoder_weights(len(views)), strict=True)
    return torch.cat([weight * normalize(view.float() - mean, dim=1) for view, mean, weight in parts], 1)


def row_embeddings(
    corpus: Corpus,
    specs: Sequence[EncoderSpec],
    device: str,
    on_progress: OnProgress = ignore_progress,
    pooled: Splitter | None = None,
) -> np.ndarray:
    """A float16 unit vector per row that is read, untouched by training: for maps and similar texts."""
    views = corpus.vectors(specs, device, on_progress, pooled)
    means = [torch.from_numpy(view.mean(0, dtype=np.float32)) for view in views]
    blocks = zip(*(torch.from_numpy(view).split(TEXTS_PER_BLOCK) for view in views), strict=True)
    embeddings = torch.cat([centred(block, means).half() for block in blocks]).numpy()
    embeddings[corpus.reasons(specs) > 0] = 0
    return corpus.per_row(embeddings)


class Featurizer(torch.nn.Module):
    """The main axes of the centred vectors beside the lexicon's. With no axes: the raw vectors, as in the paper."""

    mean: Tensor
    axes: Tensor

    def __init__(self, mean: Tensor, axes: Tensor, constants: Constants = CONSTANTS) -> None:
        super().__init__()
        self.constants = constants
        self.register_buffer("mean", mean)
        self.register_buffer("axes", axes)

    @classmethod
    def fit(cls, views: Sequence[Tensor], lexical: Tensor, compress: bool) -> "Featurizer":
        featurizer = cls(torch.cat([view.mean(0, dtype=torch.float32) for view in views]), torch.empty(0, 0))
        if compress:
            joined = featurizer._joined(views, lexical)
            joined -= joined.mean(0)
            axes = torch.linalg.eigh((joined.T @ joined).cpu()).eigenvectors
            # Centred texts span one axis fewer than their number. A further one would be set by rounding alone.
            featurizer.axes = axes.flip(1)[:, : min(_FEATURES, len(joined) - 1)].contiguous()
        return featurizer.to(lexical.device)

    def forward(self, views: Sequence[Tensor], lexical: Tensor) -> Tensor:
        return self._joined(views, lexical) @ self.axes if self.axes.numel() else torch.cat(list(views), 1).float()

    def embeddings(self, views: Sequence[Tensor]) -> Tensor:
        return centred(views, self.mean.split([view.shape[1] for view in views]), self.constants)

    def _joined(self, views: Sequence[Tensor], lexical: Tensor) -> Tensor:
        return torch.cat([self.embeddings(views), self.constants.lexical_weight * lexical], 1)
