"""Embedding alone, against sentence-transformers. On a GPU, also an epoch of each paper preset.

On a CPU each of sentence-transformers' back ends is timed, as it comes and in int8. It runs in the peers' environment.
"""

import json
import tempfile
import time
from pathlib import Path

from benchmarks.speed import measure
from benchmarks.suite import data_parser, load_set, print_table
from wtc_core import WTCClassifier
from wtc_core.encoders.device import choose_device, describe_device
from wtc_core.encoders.embed import open_encoder
from wtc_core.model.settings import PRESETS
from wtc_core.model.wbr.training import TRAINING

PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer, export_dynamic_quantized_onnx_model
name, tokens, device, backend, path = sys.argv[1:]
texts = ["query: " + text for text in json.load(open(path))]
model = SentenceTransformer(name, device=device, backend=backend.removesuffix("-int8"))
if backend == "onnx-int8":
    model.save(folder := path + "-model")
    export_dynamic_quantized_onnx_model(model, "avx2", folder, file_suffix="int8")
    model = SentenceTransformer(folder, backend="onnx", model_kwargs={"file_name": "onnx/model_int8.onnx"})
model.max_seq_length = int(tokens)
model.encode(texts[:64])
started = time.perf_counter()
model.encode(texts)
print(time.perf_counter() - started)
"""


def embedding_rows(texts: list[str], python: Path, device: str, backends: list[str]):
    spec = PRESETS["default"].encoders[0].pinned()
    encoder = open_encoder(spec, device)
    encoder.encode(texts[:64])
    started = time.perf_counter()
    encoder.encode(texts)
    ours = time.perf_counter() - started
    yield ["WTC Labeler", len(texts) / ours, 1.0]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.json")
        path.write_text(json.dumps(texts))
        for backend in backends:
            output = measure([python, "-c", PEER, spec.name, spec.max_tokens, device, backend, path]).output
            theirs = float(output.split()[-1])
            yield [f"sentence-transformers, {backend}", len(texts) / theirs, theirs / ours]


def epoch_seconds(data_set, preset: str) -> list:
    times = []

    def note(progress):
        if progress.stage == TRAINING and progress.losses:
            times.append(time.perf_counter())

    WTCClassifier(data_set.classes, preset, pretrain_epochs=1, epochs=2).fit(data_set.corpus, on_progress=note)
    return [preset, times[-1] - times[-2]]


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--peers-python", type=Path, required=True)
    parser.add_argument("--rows", type=int, help="AG News texts: by default 1,000 on a CPU and 30,000 on a GPU")
    parser.add_argument("--backends", nargs="+", help="by default torch, and on a CPU onnx, onnx-int8 and openvino too")
    arguments = parser.parse_args()
    device = choose_device()
    on_cpu = device == "cpu"
    news = load_set(arguments.data, "ag_news", "train", arguments.rows or (1_000 if on_cpu else 30_000))
    backends = arguments.backends or ["torch", *["onnx", "onnx-int8", "openvino"] * on_cpu]
    print(f"{len(news.labels):,} texts on: {describe_device(device)}")
    print_table(
        ["embedding with", "texts a second", "time, as a multiple of ours"],
        embedding_rows(news.corpus.texts, arguments.peers_python, device, backends),
    )
    if not on_cpu:
        presets = ("paper-static", "paper-finetuned")
        print_table(["preset", "seconds an epoch"], (epoch_seconds(news, preset) for preset in presets), digits=2)
