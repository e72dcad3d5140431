"""Format 1 does not record how its encoders were pooled. A model must be read as it was trained, rightly or not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wtc_core.encoders.embed import embed, open_encoder
from wtc_core.encoders.instructions import POOLINGS, flags_first_token
from wtc_core.encoders.known import recognise
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError

_PROBE_SIZES = (1, 2, 3, 5, 8, 13, 21, 34) * 6  # in words


def with_trained_pooling(
    encoders: Sequence[EncoderSpec], mean: np.ndarray, words: Sequence[str], device: str
) -> tuple[EncoderSpec, ...]:
    """`mean` joins each encoder's mean vector of the training texts, and `words` are typical of those texts.

    Such a model used the first token only if the encoder's `1_Pooling` asked for it and happened to be on disk.
    The two poolings put all texts in different regions, so the saved mean shows which it was.
    """
    in_doubt = [spec.pooling is None and _asks_for_first_token(spec) for spec in encoders]
    found = [replace(spec, pooling=spec.pooling or "mean") for spec in encoders]
    if not any(in_doubt):
        return tuple(found)
    random = np.random.default_rng(0)
    probes = list(dict.fromkeys(" ".join(random.choice(words, size)) + "." * (size % 2) for size in _PROBE_SIZES))
    for number, spec in enumerate(found):
        poolings = POOLINGS if in_doubt[number] else [spec.pooling]
        vectors = [embed(probes, replace(spec, pooling=pooling), device, None).astype(float) for pooling in poolings]
        saved, mean = np.split(mean, [vectors[0].shape[1]])
        if in_doubt[number]:
            found[number] = replace(spec, pooling=_pooling_like(saved, vectors))
    open_encoder.cache_clear()  # or the pooling that lost would stay in memory
    return tuple(found)


def _pooling_like(vector: np.ndarray, by_pooling: list[np.ndarray]) -> str:
    """Unlike a cosine, a discriminant looks past the directions in which subject and length move a vector."""
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    judge = LinearDiscriminantAnalysis("lsqr", shrinkage=0.1)
    judge.fit(np.concatenate(by_pooling), np.repeat(POOLINGS, len(by_pooling[0])))
    return str(judge.predict([vector])[0])


def _asks_for_first_token(spec: EncoderSpec) -> bool:
    if known := recognise(spec.revision or ""):
        return known.pooling == "cls"
    with suppress(WTCError):
        spec.pinned()  # fetches 1_Pooling, if the hub can be reached
    return flags_first_token(spec.folder)
