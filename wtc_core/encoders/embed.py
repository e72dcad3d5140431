"""Texts to vectors: from the cache where they are there, from the encoder where not."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np

from wtc_core.encoders.cache import VectorCache
from wtc_core.encoders.device import device_cautions
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.progress import OnProgress, Progress, ignore_progress

EMBEDDING = "Reading the texts"
_TORCH_EDITION = 1  # raise it when torch is made to give other vectors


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
    store = open_cache(cache, spec, device) if cache and len(texts) else None
    vectors = np.empty((0, 0), np.float16)
    for place, vector in _cached_then_new(texts, spec, device, store, on_progress):
        if not vectors.size:
            vectors = np.empty((len(texts), len(vector)), np.float16)
        vectors[place] = vector
    return vectors


def open_cache(folder: Path, spec: EncoderSpec, device: str) -> VectorCache:
    return VectorCache(folder / f"{spec.key}-{back_end(spec, device)}.sqlite")


def back_end(spec: EncoderSpec, device: str) -> str:
    """What computes the vectors, and its edition. Each rounds in its own way, so their vectors are never mixed."""
    if device == "cpu":
        from wtc_core.encoders.onnx_encoder import EDITION, copy_of

        if precision := copy_of(spec).precision:
            return f"{precision}-{EDITION}"
    return f"torch-{device.partition(':')[0]}-{_TORCH_EDITION}"


def speed_cautions(specs: Sequence[EncoderSpec], device: str) -> list[str]:
    """What to tell the user when these encoders do not run in the fastest way that the computer should offer."""
    reasons = {
        "float32": "runs in float32, because int8 would distort its vectors",
        "torch": "runs in torch, because it could not be copied faithfully to ONNX",
    }
    kinds = {spec.name: back_end(spec, device).partition("-")[0] for spec in specs if device == "cpu"}
    return device_cautions(device) + [
        f"The encoder “{name}” {reasons[kind]}. That is slower, and no less accurate."
        for name, kind in kinds.items()
        if kind in reasons
    ]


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
        with np.errstate(over="ignore"):
            vectors = encoder.encode(chunk).astype(np.float16)
        if not np.isfinite(vectors).all():
            raise WTCError(
                f"The encoder “{spec.name}” gave vectors that are not numbers. Its weights may be damaged: "
                "copy it again, or choose another encoder or device."
            )
        if store:
            store.write(chunk, vectors)
        yield from zip(places, vectors, strict=True)
        on_progress(Progress(EMBEDDING, len(texts) - len(missing) + start + len(places), len(texts)))
