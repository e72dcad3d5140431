"""What several labels cost: a first run against one label's, and an edited word at 10,000 texts and 50 classes."""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.frames import FRAMES, load_frame
from benchmarks.suite import data_parser, print_table
from wtc_core import Corpus, WTCClassifier
from wtc_core.home import cache_folder


def first_runs(data: Path, name: str) -> list[float]:
    """Seconds for the whole command with one label and with several, and their ratio."""
    seconds = []
    with tempfile.TemporaryDirectory() as scratch:
        texts, output = Path(scratch, "texts.csv"), Path(scratch, "out.csv")
        pd.DataFrame({"text": load_frame(data, name).corpus.texts}).to_csv(texts, index=False)
        command = [sys.executable, "-m", "wtc_core", "label", texts, "--classes", data / name / "classes.csv"]
        for options in ([], ["--multi-label"]):
            started = time.perf_counter()
            subprocess.run([*command, "--no-cache", "-o", output, *options], check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
    return [*seconds, seconds[1] / seconds[0]]


def edits(data: Path) -> list[float]:
    """Seconds from a new word to new labels, without answers and with 300."""
    patients, customers = (load_frame(data, name, 10_000) for name in ("nhs_codes", "fabsa"))
    corpus = Corpus([*patients.corpus.texts, *customers.corpus.texts][:10_000], cache_folder("vectors"))
    classes, seconds = [*patients.classes, *customers.classes][:50], []
    for word, answers in (("thanks", 0), ("grateful", 0), ("brilliant", 300)):
        classes[0] = replace(classes[0], words=(*classes[0].words, word))
        started = time.perf_counter()
        model = WTCClassifier(classes, multi_label=True)
        model.fit(corpus, corrections=patients.answers(list(range(answers)))).label(corpus)
        seconds.append(time.perf_counter() - started)
    return seconds[1:]


if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    print_table(["an edited word, s", "with 300 answers"], [edits(data)])
    print_table(["set", "one label, s", "several", "ratio"], ([name, *first_runs(data, name)] for name in FRAMES))
