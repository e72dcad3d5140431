"""A run's predictions made to follow the edits since: renames, merges, deleted classes and unticked boxes."""

from dataclasses import replace

import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import together
from wtc_core.project.codebook import Codebook
from wtc_core.project.runs import Run

_ALMOST_SURE = 1 - 1e-7
_TINY = 1e-12  # lets a text whose every chance lay with a deleted class still have a best one


def follow(predictions: Predictions, then: Codebook, now: Codebook) -> Predictions:
    """`predictions` have the columns of `then`, and the result those of `now`."""
    ids, names = list(now.label_names), list(now.label_names.values())
    targets = [now.resolve(class_id) for class_id in then.label_names]
    if targets == ids and (now.several or not then.several):
        return replace(predictions, classes=names)
    moves = np.equal.outer(targets, ids).astype(np.float32)  # old columns x new ones
    moved = replace(
        predictions,
        classes=names,
        probabilities=_combined(predictions.probabilities, moves, then.several),
        chosen=predictions.chosen @ moves > 0,
        evidence=_moved_evidence(predictions, moves),
        sentiment=_moved_sentiment(predictions, moves),
    )
    is_labelled = predictions.is_labelled
    if then.several:
        moved = _with_several(moved, is_labelled, now)
        return moved if now.several else _with_one(moved, is_labelled)
    is_only_rearranged = (moves.sum(1) == 1).all() and (moves.sum(0) <= 1).all()
    return moved if is_only_rearranged else _with_one(moved, is_labelled)


def with_deleted(now: Codebook, then: Codebook) -> Codebook:
    """Today's codebook, with room again for all that a run of `then` gives."""
    by_id = dict(now.by_id)
    other = now.other or (then.other and _unused(then.other, now.label_names, "fits none"))
    for class_id, each in then.by_id.items():
        if now.resolve(class_id) not in by_id:
            taken = replace(now, by_id=by_id, other=other).label_names
            by_id[now.resolve(class_id)] = replace(each, name=_unused(each.name, taken, "deleted"))
    return replace(now, by_id=by_id, other=other, several=now.several or then.several)


def departures(run: Run, now: Codebook) -> list[str]:
    """In the user's words, where labels are not simply those of the run under today's names."""
    then, again = run.codebook, "Train again for better labels."
    deleted = [f"“{each.name}”" for i, each in then.by_id.items() if now.resolve(i) not in now.by_id]
    if len(deleted) == len(then.by_id):
        return [f"All the classes of run {run.id} were deleted, so the labels keep their old names until you train."]
    deleted += [f"“{then.other}”"] if then.other and not now.other and not then.several else []
    notes = []
    if deleted:
        fate = "no longer have it" if now.several and then.several else "have their next best class"
        notes.append(f"Deleted since run {run.id}: {', '.join(deleted)}. The texts of such a class {fate}. {again}")
    if then.several and not now.several:
        notes.append(f"Run {run.id} gave several labels to a text, and each now has only its likeliest. {again}")
    if now.several and not then.several:
        notes.append(f"Run {run.id} gives one label to a text. Train again for several.")
    return notes


def _combined(probabilities: np.ndarray, moves: np.ndarray, several: bool) -> np.ndarray:
    """The chance of any of the classes that became one. With one label to a text, they exclude each other."""
    if not several:
        return probabilities @ moves
    return -np.expm1(np.log1p(-np.minimum(probabilities, np.float32(_ALMOST_SURE))) @ moves)


def _with_one(moved: Predictions, is_labelled: np.ndarray) -> Predictions:
    weights = (moved.probabilities + np.float32(_TINY) * moved.probabilities.any(0)) * is_labelled[:, None]
    probabilities = weights / np.maximum(weights.sum(1, keepdims=True), _TINY)
    chosen = (np.arange(len(moved.classes)) == probabilities.argmax(1)[:, None]) & is_labelled[:, None]
    return replace(moved, probabilities=probabilities, chosen=chosen, confidence=probabilities.max(1))


def _with_several(moved: Predictions, is_labelled: np.ndarray, now: Codebook) -> Predictions:
    count, labelled = len(now.by_id), is_labelled[:, None]
    probabilities = np.clip(moved.probabilities[:, :count], _TINY, 1) * labelled
    chosen = moved.chosen[:, :count]
    confidence = np.where(chosen, probabilities, 1 - probabilities).prod(1) * is_labelled
    if now.other:
        probabilities = np.hstack([probabilities, (1 - probabilities).prod(1, keepdims=True) * labelled])
        chosen = np.hstack([chosen, ~chosen.any(1, keepdims=True) & labelled])
    return replace(moved, probabilities=probabilities, chosen=chosen, confidence=confidence)


def _moved_evidence(predictions: Predictions, moves: np.ndarray) -> np.ndarray:
    old = predictions.evidence
    evidence = np.zeros((len(old), moves.shape[1] if old.size else 0, 2), np.int32)
    for column, target in np.argwhere(moves[: old.shape[1]]):
        evidence[predictions.chosen[:, column], target] = old[predictions.chosen[:, column], column]
    return evidence


def _moved_sentiment(predictions: Predictions, moves: np.ndarray) -> np.ndarray:
    """That of the labels given, or else of the classes that became one. A class that is new goes by them all."""
    old = predictions.sentiment
    if not predictions.has_sentiment:
        return old
    columns, whole = [], together(old)
    for sources in moves.T > 0:
        own = old[:, sources]
        given, every = together(own * predictions.chosen[:, sources]), together(own) if sources.any() else whole
        columns.append(np.where(given > 0, given, every))
    return np.column_stack(columns)


def _unused(name: str, names: dict[int, str], remark: str) -> str:
    while name in names.values():
        name = f"{name} ({remark})"
    return name
