"""The fast path on a CPU: int8 in ONNX Runtime, one text per call and one call per core."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from joblib import cpu_count
from tokenizers import Tokenizer

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.tokens import TextTokenizer
from wtc_core.home import cache_folder

EDITION = 3  # raise it when the copies are made differently, so that they and their vectors are made again
_PRECISIONS = ("int8", "float32")
_not_convertible: set[Path] = set()  # tried once in each process, since a newer torch may manage it


@dataclass(frozen=True)
class OnnxCopy:
    """Where an encoder's graph and tokenizer are kept."""

    stem: Path

    @classmethod
    def of(cls, spec: EncoderSpec) -> "OnnxCopy":
        """Made now if it is not there."""
        copy = cls(cache_folder("encoders") / f"{spec.files_key}-{EDITION}")
        if not copy.precision and copy.stem not in _not_convertible:
            from wtc_core.encoders.onnx_export import export_onnx

            export_onnx(spec, copy)
            if not copy.precision:
                _not_convertible.add(copy.stem)
        return copy

    @property
    def precision(self) -> str | None:
        """None if there is no graph."""
        return next((each for each in _PRECISIONS if self.graph(each).exists()), None)

    @property
    def tokenizer(self) -> Path:
        return self.stem.with_suffix(".json")

    def graph(self, precision: str) -> Path:
        return self.stem.with_suffix(f".{precision}.onnx")

    def discard(self) -> None:
        for precision in _PRECISIONS:
            self.graph(precision).unlink(missing_ok=True)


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
        copy = OnnxCopy.of(spec)
        try:
            return cls._from_copy(spec, copy)
        except Exception:  # damaged; neither library's errors have a narrower base class
            copy.discard()
            return cls._from_copy(spec, OnnxCopy.of(spec))

    @classmethod
    def _from_copy(cls, spec: EncoderSpec, copy: OnnxCopy) -> "OnnxEncoder | None":
        return cls(spec, copy.graph(precision), copy.tokenizer) if (precision := copy.precision) else None

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        with ThreadPoolExecutor(self._cores) as cores:
            return np.concatenate(list(cores.map(self._encode_one, self._tokenize(texts))))

    def _encode_one(self, ids: list[int]) -> np.ndarray:
        return self._session.run(self._outputs, {"ids": np.array([ids], np.int64)})[0]


def open_session(graph_path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for a program that loaded the runtime before it imported us
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(
        graph_path,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # its kernel is slower than the two that it replaces
    )
