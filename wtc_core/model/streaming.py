"""Labelling more texts than fit in memory, a piece at a time: here, or on a Dask cluster."""

import threading
import uuid
import warnings
from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import choose_device
from wtc_core.encoders.embed import speed_cautions
from wtc_core.errors import WTCError
from wtc_core.labels.predictions import Predictions
from wtc_core.model.files import MODEL_FILES
from wtc_core.model.labeller import Labeller

_PIECES_PER_THREAD = 2
_model_on_worker: dict[str, Labeller] = {}
_loading = threading.Lock()


def label_pieces(
    folder: Path, pieces: Iterable[list[str]], device: str, encoder: str | None
) -> Generator[Predictions, None, None]:
    model = Labeller.load(folder, device, encoder)
    frozen = model.trained.encoders[1:] if model.trained.tuned else model.trained.encoders
    for caution in speed_cautions(frozen, choose_device(device)):
        warnings.warn(caution, stacklevel=2)
    for texts in pieces:
        yield _label(model, texts)


def label_on_cluster(
    folder: Path, pieces: Iterable[list[str]], device: str, encoder: str | None, scheduler: str
) -> Generator[Predictions, None, None]:
    """The same labels in the same order. Workers are sent the model and the texts, and share no disk."""
    try:
        from distributed import Client
    except ImportError as error:
        raise WTCError("A cluster needs Dask. Install WTC Labeler with its `cluster` extra.") from error
    Labeller.load(folder, "cpu", encoder)
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WTCError(f"No Dask scheduler answers at {scheduler}. Start it, or check the address.") from error
    with client:
        if not client.nthreads():
            raise WTCError(f"The scheduler at {scheduler} has no workers. Start some with `dask worker`.")
        # Submitted, not scattered: the scheduler can then send it again when a worker dies.
        files = {name: (folder / name).read_bytes() for name in MODEL_FILES if (folder / name).exists()}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            sent = client.submit(_keep, _Parcel(files, uuid.uuid4().hex), pure=False)
        pending: deque = deque()
        for texts in pieces:
            pending.append(client.submit(_label_on_worker, sent, np.array(texts, object), device, encoder, pure=False))
            while len(pending) > _PIECES_PER_THREAD * sum(client.nthreads().values()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _label(model: Labeller, texts: list[str]) -> Predictions:
    # No cache: the vectors of a million texts would fill gigabytes, to be read once.
    return model.label(Corpus(texts, cache=None))


@dataclass(frozen=True)
class _Parcel:
    """A saved model's files on their way to the workers."""

    files: dict[str, bytes]
    key: str


def _keep(parcel: _Parcel) -> _Parcel:
    return parcel


def _label_on_worker(parcel: _Parcel, texts: np.ndarray, device: str, encoder: str | None) -> Predictions:
    with _loading:
        if parcel.key not in _model_on_worker:
            _model_on_worker.clear()
            _model_on_worker[parcel.key] = Labeller.from_files(parcel.files, device, encoder)
        model = _model_on_worker[parcel.key]
    return _label(model, texts.tolist())
