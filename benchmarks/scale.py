"""Time and peak memory as the corpus grows, on distinct short texts made by recombining banking77's."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.speed import WTC, empty_home, measure
from benchmarks.suite import data_parser, load_set, print_table
from tests.tiny import CLASSES, tiny_texts, write_tiny_encoder
from wtc_core import WTCClassifier
from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import choose_device
from wtc_core.encoders.embed import open_cache
from wtc_core.model.settings import Settings


def recombined(source: Corpus, count: int, cache: Path) -> list[str]:
    """Distinct texts, each two of the source's joined, with a stand-in for its vectors left in `cache`.

    The stand-in is a mix of the two texts' vectors. Real ones would take hours on a laptop, at a rate that
    speed.py measures, and all that follows embedding does the same work on either.
    """
    size, device = len(source.distinct), choose_device()
    first, second = np.divmod(np.random.default_rng(0).choice(size**2, count, replace=False), size)
    texts = [f"{source.distinct[a]} {source.distinct[b]}" for a, b in zip(first, second, strict=True)]
    specs = [spec.pinned() for spec in Settings().encoders]
    for spec, vectors in zip(specs, source.vectors(specs, device), strict=True):
        for start in range(0, count, 50_000):
            part = slice(start, start + 50_000)
            mixed = 0.8 * vectors[first[part]].astype(np.float32) + 0.2 * vectors[second[part]]
            open_cache(cache, spec, device).write(texts[part], mixed.astype(np.float16))
    return texts


def training_row(data: Path, count: int) -> list:
    with tempfile.TemporaryDirectory() as folder:
        home = empty_home(Path(folder))
        texts = recombined(load_set(data, "banking77").corpus, count, home / "vectors")
        pd.DataFrame({"text": texts}).to_csv(home / "texts.csv", index=False)
        classes = data / "banking77" / "classes.csv"
        run = measure([*WTC, "label", home / "texts.csv", "--classes", classes, "-o", home / "out.csv"], home)
    return [f"{count:,}", run.seconds, run.gigabytes]


def streaming_rows(counts: list[int]):
    """With the tests' tiny encoder, since a real one adds hours but only a fixed amount of memory."""
    with tempfile.TemporaryDirectory() as folder:
        home, texts = Path(folder), tiny_texts()[0]
        WTCClassifier(CLASSES, encoder=str(write_tiny_encoder(home / "encoder"))).fit(texts).save(home / "model")
        for count in counts:
            rows = (f"{texts[row % len(texts)]} {row}" for row in range(count))
            pd.DataFrame({"text": rows}).to_csv(home / "texts.csv", index=False)
            run = measure([*WTC, "predict", home / "model", home / "texts.csv", "-o", home / "out.csv"])
            yield [f"{count:,}", run.seconds, run.gigabytes]


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--train", nargs="*", type=int, default=[10_000, 100_000, 560_000])
    parser.add_argument("--predict", nargs="*", type=int, default=[100_000, 1_000_000])
    arguments = parser.parse_args()
    rows = (training_row(arguments.data, count) for count in arguments.train)
    print_table(["wtc label, already embedded", "seconds", "peak GB"], rows, digits=2)
    print_table(["wtc predict, tiny encoder", "seconds", "peak GB"], streaming_rows(arguments.predict), digits=2)
