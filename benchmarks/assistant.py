"""What an assistant's answers add, in a simulation. No language model is run: see simulated_assistant.py."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.frame_weights import left_out_weights
from benchmarks.frames import FRAMES, Frame, f1_scores, load_frame
from benchmarks.simulated_assistant import class_likeness, spoilt
from benchmarks.suite import SUITE, data_parser, load_set, print_table
from wtc_core import WTCClassifier
from wtc_core.assistant.answering import DEFAULT_TEXTS, Material, answers
from wtc_core.assistant.trial import WeakAssistantError
from wtc_core.model.featurizer import row_embeddings
from wtc_core.model.start.several import from_words
from wtc_core.progress import ignore_progress
from wtc_core.stats.final_labels import FinalLabels

SCORE = 75
SEEDS = range(2)
TRIAL_SCORES = (75, 60, 45, 30)
WEAKER_SCORES = (60, 45)
TRIAL_SEEDS = range(20)


class Simulation:
    def __init__(self, frame: Frame, several: bool) -> None:
        self.frame, self.several = frame, several
        self.model = WTCClassifier(frame.classes, multi_label=several).fit(frame.corpus)
        self.before = self.model.label(frame.corpus)

    @cached_property
    def vectors(self) -> np.ndarray:
        corpus = self.frame.corpus
        return row_embeddings(corpus, self.model.encoders_, "cpu", pooled=corpus.pooling(self.model.settings))

    def material(self, barred: Sequence[int] = ()) -> Material:
        corpus = self.frame.corpus
        has_word = corpus.words.class_counts(self.frame.classes).toarray() > 0
        return Material(corpus.texts, self.before, self.vectors, has_word, self.several, {}, barred)

    def replies(self, score: float, seed: int) -> np.ndarray:
        return spoilt(self.frame.truth, self._likeness, score, self.several, seed)

    def after(self, material: Material, count: int, replies: np.ndarray) -> FinalLabels:
        """As in the product, trial included: an assistant that fails it adds nothing."""
        corpus, names, found = self.frame.corpus, np.array(self.model.classes_), {}
        by_text = {corpus.texts[row]: tuple(np.flatnonzero(replies[row]).tolist()) for row in material.readable}
        with suppress(WeakAssistantError):
            for each in answers(
                material, material.most_useful(count), lambda text, _: by_text[text], "", ignore_progress
            ):
                found |= each
        if not found:
            return FinalLabels.of(self.before)
        named = {row: names[list(answer)].tolist() for row, answer in found.items()}
        raw = self.model.fit(corpus, assistant_answers=named).label(corpus)
        chosen = np.array([np.isin(names, each) for each in named.values()])
        return FinalLabels.of(raw).with_assistant(np.array(list(found)), chosen, self.several, False)

    def f1(self, chosen: np.ndarray, rows: slice | np.ndarray = slice(None)) -> float:
        return f1_scores(self.frame.truth[rows], chosen[rows])[0]

    @cached_property
    def _likeness(self) -> np.ndarray:
        return class_likeness(self.frame.truth, self.vectors)


def gains(run: Simulation) -> Iterator[float]:
    """Micro-F1. Held out: 300 answers from the first half, and the second is scored. Whole: the export, by default."""
    second = slice(run.frame.half, None)
    first_half, whole = run.material(range(run.frame.half, len(run.frame.truth))), run.material()
    replies = [run.replies(SCORE, seed) for seed in SEEDS]
    held_out = [run.f1(run.after(first_half, DEFAULT_TEXTS, each).final.chosen, second) for each in replies]
    exported = [run.f1(run.after(whole, whole.default_count, each).final.chosen) for each in replies]
    yield np.mean([run.f1(each) for each in replies])
    for before, after in ((run.f1(run.before.chosen, second), held_out), (run.f1(run.before.chosen), exported)):
        yield from (before, np.mean(after), np.mean(after) - before)


def one_label_gains(run: Simulation) -> list[float]:
    labels = run.after(run.material(), DEFAULT_TEXTS, run.replies(SCORE, 0))
    before, after, unasked = run.before.chosen, labels.final.chosen, ~labels.is_assisted
    return [
        run.f1(before),
        run.f1(after),
        run.f1(after) - run.f1(before),
        run.f1(after, unasked) - run.f1(before, unasked),
    ]


def weaker_gains(run: Simulation) -> Iterator[float]:
    whole, before = run.material(), run.f1(run.before.chosen)
    for score in WEAKER_SCORES:
        after = (run.after(whole, whole.default_count, run.replies(score, seed)) for seed in SEEDS)
        yield np.mean([run.f1(each.final.chosen) for each in after]) - before


def passing_the_trial(run: Simulation) -> Iterator[float]:
    trial = run.material().trial
    for score in TRIAL_SCORES:
        given = ([tuple(np.flatnonzero(row)) for row in run.replies(score, seed)[trial.rows]] for seed in TRIAL_SEEDS)
        yield 100 * np.mean(list(map(trial.is_passed, given)))


TABLES = {
    gains: "assistant, held out: before, after, gain, whole file: before, after, gain",
    passing_the_trial: ", ".join(f"% passed at {score}" for score in TRIAL_SCORES),
    weaker_gains: ", ".join(f"gain at {score}" for score in WEAKER_SCORES),
}


def one_label_frame(data: Path, name: str) -> Frame:
    found = load_set(data, name)
    truth = found.labels[:, None] == np.array([each.name for each in found.classes], object)
    return Frame(name, found.corpus, found.classes, truth)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--one-label", action="store_true", help="on the suite, in place of the code frames")
    arguments = parser.parse_args()
    if arguments.one_label:
        runs = (Simulation(one_label_frame(arguments.data, name), several=False) for name in SUITE)
        header = ["set", "before", "after", "gain", "gain on the texts not asked"]
        print_table(header, ([run.frame.name, *one_label_gains(run)] for run in runs), mean=True)
        return
    frames = [load_frame(arguments.data, name) for name in FRAMES]
    weights = left_out_weights(frames)

    def line(frame: Frame, measure) -> list:
        with patch.object(from_words, "WEIGHTS", weights[frame.name]):
            return [frame.name, *measure(Simulation(frame, several=True))]

    for measure, header in TABLES.items():
        print_table(["set", *header.split(", ")], (line(frame, measure) for frame in frames), mean=True)


if __name__ == "__main__":
    main()
