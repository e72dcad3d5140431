"""The fast path on a CPU: int8 in ONNX Runtime, one text per call and one call per core."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from joblib import cpu_count
from tokenizers import Tokenizer

from wtc_core.encoders.onnx_copy import OnnxCopy, open_session
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.tokens import TextTokenizer
from wtc_core.home import cache_folder

EDITION = 3  # raise it when the copies are made differently, so that they and their vectors are made again
_not_convertible: set[Path] = set()  # tried once in each process, since a newer torch may manage it


class OnnxEncoder:
    """Int8 scales are set per call, so a text that goes alone always gets the same vector."""

    def __init__(self, spec: EncoderSpec, graph_path: Path, tokenizer_path: Path) -> None:
        self._session = open_session(graph_path)
        self._outputs = [spec.pinned().pooling]
        self._tokenize = TextTokenizer(Tokenizer.from_file(str(tokenizer_path)), spec)
        self._cores = cpu_count()
        self.texts_per_call = 64 * self._cores

    @classmethod
    def open(cls, spec: EncoderSpec) -> "OnnxEncoder | None":
        """None if the encoder cannot be copied to ONNX."""
        copy = copy_of(spec)
        try:
            return cls._from_copy(spec, copy)
        except Exception:  # damaged; neither library's errors have a narrower base class
            copy.discard()
            return cls._from_copy(spec, copy_of(spec))

    @classmethod
    def _from_copy(cls, spec: EncoderSpec, copy: OnnxCopy) -> "OnnxEncoder | None":
        return cls(spec, copy.graph(precision), copy.tokenizer) if (precision := copy.precision) else None

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        with ThreadPoolExecutor(self._cores) as cores:
            return np.concatenate(list(cores.map(self._encode_one, self._tokenize(texts))))

    def _encode_one(self, ids: list[int]) -> np.ndarray:
        return self._session.run(self._outputs, {"ids": np.array([ids], np.int64)})[0]


def copy_of(spec: EncoderSpec) -> OnnxCopy:
    """Made now if it is not there."""
    copy = OnnxCopy(cache_folder("encoders") / f"{spec.files_key}-{EDITION}")
    if not copy.precision and copy.stem not in _not_convertible:
        from wtc_core.encoders.onnx_export import export_onnx

        export_onnx(spec, copy)
        if not copy.precision:
            _not_convertible.add(copy.stem)
    return copy
