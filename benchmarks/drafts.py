"""Drafted classes on the six code frames, beside BERTopic with as many topics, and how long a draft takes."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.frames import FRAMES, Frame, load_frame, share_error
from benchmarks.suite import data_parser, load_set, print_table
from wtc_core import Corpus, WTCClassifier, draft_classes
from wtc_core.discover.drafts.sample import Embedder, Sample
from wtc_core.encoders.embed import embed
from wtc_core.model.settings import Settings

PEER_PROGRAM = Path(__file__).with_name("topic_peer.py")
PEERS_ENCODER = Settings().encoders[-1]  # MiniLM, which is BERTopic's own default too
TIMED_TEXTS = 10_000


def best_match(truth: np.ndarray, chosen: np.ndarray) -> float:
    """For each of the coders' classes with 1% of the texts, the best F1 of any chosen class. Their mean, in points."""
    truth, chosen = truth[:, truth.mean(0) >= 0.01].astype(float), chosen.astype(float)
    return 100 * (2 * truth.T @ chosen / (truth.sum(0)[:, None] + chosen.sum(0))).max(1).mean()


def ours(frame: Frame) -> list[float]:
    drafted = draft_classes(frame.corpus)
    chosen = WTCClassifier(drafted, multi_label=True).fit(frame.corpus).label(frame.corpus).chosen
    sizes = np.array([[each.size for each in drafted]])
    return [len(drafted), best_match(frame.truth, chosen), share_error(chosen, sizes)]


def units(corpus: Corpus, of_passages: bool) -> tuple[list[str], np.ndarray, np.ndarray]:
    """What BERTopic groups, less what we too leave unread, and pairs of such a unit and a distinct text."""
    texts = np.flatnonzero(corpus.reasons() == 0)
    if not of_passages:
        return [corpus.distinct[place] for place in texts], np.arange(len(texts)), texts
    passages = corpus.passages(corpus.splitter)
    places, numbers = np.unique(passages.places[passages.of_texts(texts)], return_inverse=True)
    return [passages.distinct[place] for place in places], numbers, np.repeat(texts, passages.counts[texts])


def bertopic(frames: list[Frame], counts: list[int], python: Path, of_passages: bool) -> Iterator[float]:
    """The better of its topics with and without outliers."""
    tasks = [units(frame.corpus, of_passages) for frame in frames]
    with tempfile.TemporaryDirectory() as folder:
        for frame, count, (texts, _, _) in zip(frames, counts, tasks, strict=True):
            Path(folder, f"{frame.name}.json").write_text(json.dumps({"texts": texts, "count": count}))
            np.save(Path(folder, frame.name), embed(texts, PEERS_ENCODER, "cpu", frame.corpus.cache).astype(np.float32))
        subprocess.run([python, PEER_PROGRAM, folder], check=True)
        for frame, (_, numbers, owners) in zip(frames, tasks, strict=True):
            scores = []
            for topics in np.load(Path(folder, f"{frame.name}.topics.npy")):
                chosen = np.zeros((len(frame.corpus.distinct), topics.max() + 2), bool)
                chosen[owners, topics[numbers]] = True
                scores.append(best_match(frame.truth, frame.corpus.per_row(chosen[:, :-1])))
            yield max(scores)


def seconds(data: Path) -> Iterator[list]:
    """From a new `Corpus` of texts whose passages are in the cache. The second draft has its words cached too."""
    parts = [load_set(data, name, "train", TIMED_TEXTS // 2, True).corpus for name in ("fabsa", "nhs_codes")]
    texts = [text for part in parts for text in part.texts]
    with tempfile.TemporaryDirectory() as cache:
        Sample.of(Corpus(texts, cache), Embedder(PEERS_ENCODER, "cpu", Path(cache)))
        for name in ("first", "again"):
            started = time.perf_counter(), time.process_time()
            draft_classes(Corpus(texts, cache), device="cpu")
            yield [name, time.perf_counter() - started[0], time.process_time() - started[1]]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--peers-python", type=Path, help="without it, BERTopic is left out")
    arguments = parser.parse_args()
    frames = [load_frame(arguments.data, name) for name in FRAMES]
    rows = [[frame.name, *ours(frame)] for frame in frames]
    print_table(["set", "classes", "score", "size error, %"], rows, mean=True)
    print_table([f"draft of {TIMED_TEXTS:,} texts", "seconds", "CPU seconds"], seconds(arguments.data))
    for of_passages in (False, True) if arguments.peers_python else ():
        scores = bertopic(frames, [row[1] for row in rows], arguments.peers_python, of_passages)
        header = ["set", f"BERTopic on {'passages' if of_passages else 'texts'}"]
        print_table(header, zip(FRAMES, scores, strict=True), mean=True)


if __name__ == "__main__":
    main()
