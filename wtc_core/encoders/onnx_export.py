"""Makes the copy of an encoder that the CPU runs. Needed once per encoder and machine."""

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

_LEAST_COSINE = 0.98


def export_onnx(spec: EncoderSpec, graph_path: Path, tokenizer_path: Path) -> bool:
    """In int8 if that stays true to the encoder, else in float32. False if it must run in torch."""
    model = PooledModel(spec, attention="eager")
    example, check = (
        torch.tensor([model.tokenizer.encode(text).ids])
        for text in ("A short example.", "A longer one shows whether the length was traced as a constant.")
    )

    def is_faithful(path: Path) -> bool:
        copied = onnxruntime.InferenceSession(path).run(None, {"ids": check.numpy()})[0]
        return torch.cosine_similarity(torch.from_numpy(copied), model(check)).item() >= _LEAST_COSINE

    with tempfile.TemporaryDirectory(dir=graph_path.parent) as scratch:
        float_path, int8_path = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        try:
            _convert(model, example, float_path, int8_path)
            # BERT base, for one, has a few huge activations that leave int8 no room for the others.
            faithful = next(filter(is_faithful, (int8_path, float_path)))
        except Exception:  # the exporter has no error class of its own for what it cannot express
            return False
        with atomic_path(tokenizer_path) as temporary:
            model.tokenizer.save(str(temporary))
        faithful.replace(graph_path)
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
