"""Makes the copy of an encoder that the CPU runs. Needed once per encoder and machine."""

import logging
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from wtc_core.encoders.instructions import POOLINGS
from wtc_core.encoders.onnx_copy import OnnxCopy, open_session
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import ATTEND_TO_ALL, PooledModel
from wtc_core.tables.atomic import atomic_path, write_error

_LEAST_COSINE = {"float32": 0.9999, "int8": 0.98}
_SHORT_CHECK = "A longer one shows whether the length was traced as a constant."
# Past a sliding window such as ModernBERT's, which a short text neither needs nor tests.
_EXAMPLE_TOKENS, _LONG_CHECK_TOKENS = 200, 160


class _EveryPooling(torch.nn.Module):
    """So that one copy serves whichever pooling a model was trained with."""

    def __init__(self, pooled: PooledModel) -> None:
        super().__init__()
        self.pooled = pooled

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        hidden = self.pooled.token_vectors(ids)
        return hidden.mean(1), hidden[:, 0]


def export_onnx(spec: EncoderSpec, copy: OnnxCopy) -> None:
    """In int8 if that stays true to the encoder, else in float32. Leaves no graph if it must run in torch."""
    model = PooledModel(spec, attention="eager")
    if model.model.config.model_type in ATTEND_TO_ALL:
        model.model.config._attn_implementation = None  # eager still, but with no mask of zeros added in each layer
    try:
        with tempfile.TemporaryDirectory(dir=copy.tokenizer.parent) as scratch, _quiet(), torch.no_grad():
            if made := _convert(model, Path(scratch)):
                with atomic_path(copy.tokenizer) as temporary:
                    model.tokenizer.save(str(temporary))
                # Windows will not replace a file that another process, which was quicker, has open.
                if not copy.graph(made.stem).exists():
                    made.replace(copy.graph(made.stem))
    except OSError as error:
        raise write_error(copy.graph("int8"), error) from error


def _convert(model: PooledModel, folder: Path) -> Path | None:
    """The best copy that is faithful, named after its precision."""
    float_path, int8_path = folder / "float32.onnx", folder / "int8.onnx"
    short, long = _ids(model, _SHORT_CHECK), _ids(model, "Parcels were late, and nobody said why. " * 50)
    try:
        graph = _trace(model, long[:, :_EXAMPLE_TOKENS])
        onnx.save(graph, float_path)
        if not all(_is_faithful(float_path, model, [short, long[:, :_LONG_CHECK_TOKENS]])):
            return None
        # Seven-bit weights cannot saturate on processors without VNNI, so that all machines agree.
        quantize_dynamic(graph, int8_path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        # BERT base, for one, has a few huge activations that leave int8 no room for the others.
        return int8_path if all(_is_faithful(int8_path, model, [short])) else float_path
    except (OSError, MemoryError):
        raise
    except Exception:  # the exporter, protobuf and the runtime share no error class for what they cannot express
        return None


def _trace(model: PooledModel, example: torch.Tensor) -> onnx.ModelProto:
    program = torch.onnx.export(
        _EveryPooling(model).eval(),
        (example,),
        input_names=["ids"],
        output_names=POOLINGS,
        dynamic_shapes=({1: torch.export.Dim.DYNAMIC},),
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    graph = program.model_proto
    del graph.graph.value_info[:]  # the quantiser works the shapes out again, and stops where it finds others
    return graph


def _ids(model: PooledModel, text: str) -> torch.Tensor:
    return torch.tensor([model.tokenizer.encode(text).ids])


def _is_faithful(path: Path, model: PooledModel, checks: list[torch.Tensor]) -> Iterator[bool]:
    session = open_session(path)
    for ids in checks:
        copied = torch.from_numpy(session.run([model.pooling], {"ids": ids.numpy()})[0])
        yield torch.cosine_similarity(copied, model(ids)).item() >= _LEAST_COSINE[path.stem]


@contextmanager
def _quiet() -> Iterator[None]:
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
