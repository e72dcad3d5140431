"""The sources of the network's inputs in training: an encoder that is being tuned, or stored vectors."""

from collections.abc import Sequence

from torch import Tensor

from wtc_core.encoders.device import send
from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.model.input_layer import InputLayer
from wtc_core.model.training_set import TrainingSet
from wtc_core.model.wbr.training import Inputs


class TunedInputs:
    """Dropout stays off: it would be the only randomness outside the seed, and targets come from the same pass."""

    def __init__(
        self,
        encoder: TorchEncoder,
        texts: Sequence[str],
        frozen: TrainingSet,
        input_layer: InputLayer,
        matches: Tensor,
    ) -> None:
        self._encoder, self._frozen, self._input_layer, self._matches = encoder, frozen, input_layer, matches
        self._ids = encoder.tokenize(texts)

    def __call__(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self._encoder.encode_ids([self._ids[row] for row in rows.tolist()])
        rows = send(rows, vectors.device)
        views = [vectors, *(view[rows] for view in self._frozen.views[1:])]
        return self._input_layer(views, self._frozen.lexical[rows], self._matches[rows])

    def parameters(self) -> list[Tensor]:
        return list(self._encoder.model.parameters())


class WithPrior:
    """Other inputs, with a prior that was worked out beforehand."""

    def __init__(self, inputs: Inputs, prior: Tensor) -> None:
        self._inputs, self._prior = inputs, prior

    def __call__(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        return self._inputs(rows)[0], self._prior.index_select(0, send(rows, self._prior.device))

    def parameters(self) -> list[Tensor]:
        return self._inputs.parameters()


class FrozenInputs:
    def __init__(self, features: Tensor, prior: Tensor) -> None:
        self._features, self._prior = features, prior

    def __call__(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        rows = send(rows, self._features.device)
        return self._features.index_select(0, rows), self._prior.index_select(0, rows)

    def parameters(self) -> list[Tensor]:
        return []
