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

_PROBES, _WORDS_PER_PROBE = 24, 12


def with_trained_pooling(
    encoders: Sequence[EncoderSpec], mean: np.ndarray, words: Sequence[str], device: str
) -> tuple[EncoderSpec, ...]:
    """`mean` joins each encoder's mean vector of the training texts, and `words` are from those texts.

    Such a model used the first token only if the encoder's `1_Pooling` asked for it and happened to be on disk.
    The two poolings put all texts in different regions, so the saved mean shows which it was.
    """
    in_doubt = [spec.pooling is None and _asks_for_first_token(spec) for spec in encoders]
    found = [replace(spec, pooling=spec.pooling or "mean") for spec in encoders]
    if not any(in_doubt):
        return tuple(found)
    probes = list(dict.fromkeys(" ".join(words[start::_PROBES][:_WORDS_PER_PROBE]) for start in range(_PROBES)))
    for number, spec in enumerate(found):
        choices = [replace(spec, pooling=pooling) for pooling in POOLINGS] if in_doubt[number] else [spec]
        centres = np.array([embed(probes, each, device, None).mean(0, dtype=np.float32) for each in choices])
        saved, mean = np.split(mean, [centres.shape[1]])
        found[number] = choices[int(np.argmax(centres @ saved / np.linalg.norm(centres, axis=1)))]
    open_encoder.cache_clear()  # or the pooling that lost would stay in memory
    return tuple(found)


def _asks_for_first_token(spec: EncoderSpec) -> bool:
    if known := recognise(spec.revision or ""):
        return known.pooling == "cls"
    with suppress(WTCError):
        spec.pinned()  # fetches 1_Pooling, if the hub can be reached
    return flags_first_token(spec.folder)
