"""The files of an encoder's copy in ONNX, and opening its graph."""

from dataclasses import dataclass
from pathlib import Path

import onnxruntime

_PRECISIONS = ("int8", "float32")


@dataclass(frozen=True)
class OnnxCopy:
    """Where an encoder's graph and tokenizer are kept."""

    stem: Path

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
