"""Sets in which a class of praise stands beside a class of complaint about the same thing."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.suite import DataSet
from wtc_core import Corpus, LabelClass, read_table
from wtc_core.home import cache_folder

_ROWS = 1_500
# For each of the coders' classes: the words for its praise and for its complaints. The first is also the name.
_PAIRS = {
    "nhs_codes: staff": {"Staff manner & personal attributes": ("helpful staff", "rude staff")},
    "fabsa: staff, price, speed": {
        "Attitude of staff": ("helpful staff, friendly", "rude staff, unhelpful"),
        "Price and value for money": ("good value, cheap", "expensive, overpriced"),
        "Speed": ("quick, on time", "slow, late"),
    },
    "fabsa: app, ease of use": {
        "Ease of use": ("easy to use", "hard to use, confusing"),
        "App or website": ("good app", "bad app, crash"),
    },
}
_TONES = ("positive", "negative")


def praise_sets(data: Path) -> Iterator[DataSet]:
    """The texts that belong to exactly one class. Each class of praise is followed by its complaint."""
    for name, pairs in _PAIRS.items():
        classes = {
            (code, tone): LabelClass(words.split(", ")[0], tuple(words.split(", ")))
            for code, pair in pairs.items()
            for tone, words in zip(_TONES, pair, strict=True)
        }
        found = []
        for row in read_table(data / name.split(":")[0] / "train.csv.gz").frame.to_dict("records"):
            codes = row["label"].split("|")
            tones = row["sentiment"].split("|") if "sentiment" in row else [row["tone"]] * len(codes)
            names = [classes[pair].name for pair in zip(codes, tones, strict=True) if pair in classes]
            if len(names) == 1:
                found.append((row["text"], names[0]))
        texts, labels = np.array(found[:_ROWS], object).T
        yield DataSet(name, Corpus(texts, cache_folder("vectors")), labels, list(classes.values()))
