"""Texts to vectors: from the cache where they are there, from the encoder where not."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np

from wtc_core.encoders.cache import VectorCache
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.progress import OnProgress, Progress, ignore_progress

EMBEDDING = "Reading the texts"


class Encoder(Protocol):
    texts_per_call: int

    def encode(self, texts: Sequence[str]) -> np.ndarray: ...


@lru_cache(maxsize=3)
def open_encoder(spec: EncoderSpec, device: str) -> Encoder:
    if device == "cpu":
        from wtc_core.encoders.onnx_encoder import OnnxEncoder

        if encoder := OnnxEncoder.open(spec):
            return encoder
    from wtc_core.encoders.torch_encoder import TorchEncoder

    return TorchEncoder(spec, device)


def embed(
    texts: Sequence[str],
    spec: EncoderSpec,
    device: str,
    cache: Path | None,
    on_progress: OnProgress = ignore_progress,
) -> np.ndarray:
    """One float16 vector for each of the distinct `texts`. The encoder is loaded only if one is not cached."""
    spec = spec.pinned()
    store = open_cache(cache, spec, device) if cache else None
    vectors = np.empty((0, 0), np.float16)
    for place, vector in _cached_then_new(texts, spec, device, store, on_progress):
        if not vectors.size:
            vectors = np.empty((len(texts), len(vector)), np.float16)
        vectors[place] = vector
    return vectors


def open_cache(folder: Path, spec: EncoderSpec, device: str) -> VectorCache:
    # A CPU and a GPU round differently.
    return VectorCache(folder / f"{spec.key}-{'cpu' if device == 'cpu' else 'gpu'}.sqlite")


def _cached_then_new(
    texts: Sequence[str], spec: EncoderSpec, device: str, store: VectorCache | None, on_progress: OnProgress
) -> Iterator[tuple[int, np.ndarray]]:
    is_missing = np.ones(len(texts), bool)
    for place, vector in store.read(texts) if store else ():
        is_missing[place] = False
        yield place, vector
    missing = np.flatnonzero(is_missing).tolist()
    if not missing:
        return
    on_progress(Progress(EMBEDDING, len(texts) - len(missing), len(texts)))
    encoder = open_encoder(spec, device)
    for start in range(0, len(missing), encoder.texts_per_call):
        places = missing[start : start + encoder.texts_per_call]
        chunk = [texts[place] for place in places]
        # Rounded here, so that a fresh vector equals a cached one.
        vectors = encoder.encode(chunk).astype(np.float16)
        if store:
            store.write(chunk, vectors)
        yield from zip(places, vectors, strict=True)
        on_progress(Progress(EMBEDDING, len(texts) - len(missing) + start + len(places), len(texts)))
