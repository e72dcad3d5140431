"""The labels that training starts from: the paper's word counts, or the default's reading of meaning."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy.special import softmax
from torch import Tensor

from wtc_core.corpus.graph import Graph
from wtc_core.errors import WTCError
from wtc_core.model.settings import Settings
from wtc_core.model.start.clues import Clues
from wtc_core.model.start.first_scores import first_scores, word_anchor
from wtc_core.model.start.fits_none import lead_of_none, with_fits_none
from wtc_core.model.start.outcome import Start
from wtc_core.model.start.self_labelling import self_train
from wtc_core.model.training_set import TrainingSet

_SHARPNESS = 1.6
# Among many classes, scores of unit spread lie far apart at the top, and would make the model too sure.
_MANY_CLASSES = 12
_DAMPING = 0.2


def starting_labels(
    texts: TrainingSet,
    word_scores: np.ndarray,
    vectors: Sequence[Tensor],
    matches: np.ndarray,
    answers: np.ndarray,
    is_answer: np.ndarray,
    settings: Settings,
) -> Start:
    """`word_scores` and `matches` have a column per class with words. `answers` also has one for "fits none".

    An answer with no class counts for "fits none". If there is no such class, the text teaches none of the others.
    """
    worded = matches.shape[1]
    # With several labels "fits none" is simply no label, and needs no output of its own.
    answers = answers[:, : worded if settings.multi_label else None].copy()
    has_other = answers.shape[1] > worded
    if has_other:
        answers[:, -1] |= is_answer & ~answers.any(1)

    def clues() -> Clues:
        embeddings, features = (tensor.cpu().numpy() for tensor in (texts.embeddings, texts.features))
        return Clues(embeddings, features, Graph(texts.neighbours, worded), matches, answers[:, :worded], is_answer)

    logits = None
    if settings.start_from_meaning:
        logits = logits_from_meaning(word_scores, vectors, clues(), answers, settings.strictness)
        labels = softmax(logits, axis=1)
    else:
        labels = (matches > 0).astype(np.float32) if settings.multi_label else matches.copy()
        if not (labels.any() or answers.any()):
            raise WTCError(
                "None of the classes' words occurs in the texts, and the paper's method learns from those "
                "alone. Add words that do occur, or use the default preset."
            )
        if has_other:
            fits_none = lead_of_none(vectors, word_scores, clues(), settings.strictness) > 0
            labels = np.column_stack([labels, fits_none & ~labels.any(1)])
    given = answers[is_answer]
    labels[is_answer] = given if settings.multi_label else given / np.maximum(given.sum(1, keepdims=True), 1)

    def on_device(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(texts.lexical.device)

    return Start(on_device(labels), on_device(is_answer), None if logits is None else on_device(logits))


def logits_from_meaning(
    word_scores: np.ndarray, vectors: Sequence[Tensor], clues: Clues, answers: np.ndarray, strictness: float
) -> np.ndarray:
    """For one label, with the columns of `answers`: those of `clues`, and perhaps one for "fits none"."""
    scores, anchor = first_scores(word_scores, clues), word_anchor(word_scores, clues)
    if answers.shape[1] > scores.shape[1]:
        lead = lead_of_none(vectors, scores, clues, strictness)
        scores, anchor = with_fits_none(scores, lead), with_fits_none(anchor, lead)
    sharpness = _SHARPNESS * min(1, _MANY_CLASSES / scores.shape[1]) ** _DAMPING
    return sharpness * self_train(scores, anchor, replace(clues, answers=answers))


def start_from_logits(logits: Tensor, answers: np.ndarray, is_known: np.ndarray, device: str) -> Start:
    """For several labels. `is_known` is texts x classes: where `answers` says yes or no."""
    given, known = torch.from_numpy(answers[:, : logits.shape[1]]), torch.from_numpy(is_known)
    labels = torch.where(known, given, logits.sigmoid())
    return Start(labels.to(device), known.any(1).to(device), logits.to(device))
