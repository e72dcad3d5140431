"""Times `wtc label` and its peers side by side, as whole processes on the same texts.

The peers run in an environment of their own, made from peers.txt. Everything runs once on a few texts first, so
that no time goes to downloading, converting or compiling.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.suite import SUITE_ROWS, data_parser, load_set, macro_f1, print_table
from tests.tiny import tiny_texts
from wtc_core import THREAD_DEFAULTS, read_table
from wtc_core.home import cache_folder

PEERS = {
    "cosine": "sentence-transformers and cosine",
    "bertopic": "BERTopic zero-shot",
    "setfit": "SetFit zero-shot",
    "nli": "zero-shot pipeline (scaled up from a sample)",
}
PEERS_PROGRAM = Path(__file__).with_name("peers.py")
NLI_PAIRS = 40
WTC = [sys.executable, "-m", "wtc_core"]


@dataclass(frozen=True)
class Measured:
    seconds: float
    gigabytes: float
    output: str


def measure(command: list, home: Path | None = None) -> Measured:
    """Wall time and peak resident memory of a process."""
    # Importing our package set these here, and a peer runs as it comes.
    environment = {name: value for name, value in os.environ.items() if name not in THREAD_DEFAULTS}
    # With this set, and packages installed uncompiled, every start would compile torch and pandas afresh.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment |= {"WTC_HOME": str(home)} if home else {}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors, env=environment)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        output.seek(0), errors.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(errors.read()[-2000:])
        return Measured(seconds, peak / 1e9, output.read())


def empty_home(scratch: Path) -> Path:
    """No cached vectors, but the encoders already converted."""
    home = Path(tempfile.mkdtemp(dir=scratch))
    shutil.copytree(cache_folder("encoders"), home / "encoders")
    return home


def warm_up(python: Path, peers: list[str], scratch: Path) -> None:
    texts, classes, output = (scratch / f"{name}.csv" for name in ("texts", "classes", "labels"))
    pd.DataFrame({"text": tiny_texts()[0][:100]}).to_csv(texts, index=False)
    pd.DataFrame({"class": ["Sport", "Food"], "words": ["sport", "food"]}).to_csv(classes, index=False)
    measure([*WTC, "label", texts, "--classes", classes, "-o", output, "--device", "cpu", "--no-cache"])
    for peer in peers:
        if peer != "nli":  # which times itself, once loaded
            measure([python, PEERS_PROGRAM, peer, texts, classes, output])


def compare(data: Path, name: str, rows: int, python: Path, peers: list[str], scratch: Path):
    data_set, classes = load_set(data, name, rows=rows), data / name / "classes.csv"
    table = pd.DataFrame({"text": data_set.corpus.texts, "label": data_set.labels})
    texts, output = scratch / "texts.csv", scratch / "labels.csv"

    def result(title: str, seconds: float, measured: Measured, ours: float) -> list:
        labelled = read_table(output).frame
        f1 = macro_f1(labelled["label"], labelled["predicted_label"]) if len(labelled) == len(table) else ""
        return [name, len(table), title, seconds, seconds / ours, measured.gigabytes, f1]

    label = [*WTC, "label", texts, "--classes", classes, "-o", output, "--text-column", "text", "--device", "cpu"]
    table.to_csv(texts, index=False)
    ours = measure(label, empty_home(scratch))
    yield result("WTC Labeler", ours.seconds, ours, ours.seconds)
    for peer in peers:
        sample = table[: max(2, NLI_PAIRS // len(data_set.classes))] if peer == "nli" else table
        sample.to_csv(texts, index=False)
        theirs = measure([python, PEERS_PROGRAM, peer, texts, classes, output])
        seconds = float(theirs.output) * len(table) / len(sample) if peer == "nli" else theirs.seconds
        yield result(PEERS[peer], seconds, theirs, ours.seconds)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--peers-python", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", default=["banking77", "ag_news", "imdb"])
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--rows", type=int, default=SUITE_ROWS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        warm_up(arguments.peers_python, arguments.peers, Path(folder))
        how = arguments.rows, arguments.peers_python, arguments.peers, Path(folder)
        print_table(
            ["set", "texts", "method", "seconds", "times ours", "peak GB", "macro-F1"],
            (row for name in arguments.sets for row in compare(arguments.data, name, *how)),
        )
