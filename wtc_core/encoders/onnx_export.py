"""Makes the int8 copy of an encoder that the CPU runs. Needed once per encoder and machine."""

import logging
import tempfile
import warnings
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import PooledModel
from wtc_core.tables.atomic import atomic_path

_LEAST_COSINE = 0.95


def export_int8(spec: EncoderSpec, graph_path: Path, tokenizer_path: Path) -> bool:
    """False if this architecture has no faithful copy, and so must run in torch."""
    model = PooledModel(spec, attention="eager")
    example, check = (
        torch.tensor([model.tokenizer.encode(text).ids])
        for text in ("A short example.", "A longer one shows whether the length was traced as a constant.")
    )
    with tempfile.TemporaryDirectory(dir=graph_path.parent) as scratch:
        float_path, int8_path = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        try:
            _convert(model, example, float_path, int8_path)
            copied = onnxruntime.InferenceSession(int8_path).run(None, {"ids": check.numpy()})[0]
        except Exception:  # the exporter has no error class of its own for what it cannot express
            return False
        if torch.cosine_similarity(torch.from_numpy(copied), model(check)).item() < _LEAST_COSINE:
            return False
        with atomic_path(tokenizer_path) as temporary:
            model.tokenizer.save(str(temporary))
        int8_path.replace(graph_path)
    return True


def _convert(model: PooledModel, example: torch.Tensor, float_path: Path, int8_path: Path) -> None:
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                model,
                (example,),
                float_path,
                input_names=["ids"],
                dynamic_axes={"ids": {1: "tokens"}},
                opset_version=17,
                dynamo=False,
            )
            # Seven-bit weights cannot saturate on processors without VNNI, so that all machines agree.
            quantize_dynamic(
                float_path, int8_path, ["MatMul"], per_channel=True, reduce_range=True,
                weight_type=QuantType.QInt8,
            )  # fmt: skip
    finally:
        logging.disable(logging.NOTSET)
