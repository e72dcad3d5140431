"""The labels that training starts from: the paper's word counts, or the default's reading of meaning."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.special import softmax
from torch import Tensor

from wtc_core.corpus.graph import Graph
from wtc_core.errors import WTCError
from wtc_core.model.settings import Settings
from wtc_core.model.start.fits_none import class_fit, with_fits_none
from wtc_core.model.start.outcome import Start
from wtc_core.model.start.self_labelling import Evidence, self_train, spread_scores
from wtc_core.model.training_set import TrainingSet

_SHARPNESS = 1.6


def starting_labels(
    texts: TrainingSet,
    word_scores: np.ndarray,
    vectors: Sequence[Tensor],
    matches: np.ndarray,
    answers: np.ndarray,
    settings: Settings,
) -> Start:
    """`word_scores` and `matches` have a column per class with words. `answers` also has one for "fits none"."""
    worded, is_answer = matches.shape[1], np.any(answers, axis=1)
    # With several labels "fits none" is simply no label, and needs no output of its own.
    outputs = worded if settings.multi_label else answers.shape[1]
    matches = np.pad(matches, ((0, 0), (0, outputs - worded)))

    def evidence(columns: int) -> Evidence:
        meaning, features = (tensor.cpu().numpy() for tensor in (texts.embeddings, texts.features))
        return Evidence(meaning, features, Graph(texts.neighbours, worded), matches[:, :columns], answers[:, :columns])

    def with_other(scores: np.ndarray) -> np.ndarray:
        return with_fits_none(scores, class_fit(vectors, evidence(worded)), settings.strictness)

    logits = None
    if not settings.start_from_meaning:
        labels = (matches > 0).astype(np.float32) if settings.multi_label else matches.copy()
        if not (labels.any() or answers[:, :outputs].any()):
            raise WTCError(
                "None of the classes' words occurs in the texts, and the paper's method learns from those "
                "alone. Add words that do occur, or use the default preset."
            )
        if outputs > worded:
            labels[:, -1] = (with_other(word_scores).argmax(1) == worded) & ~labels.any(1)
    else:
        scores = spread_scores(word_scores, evidence(worded))
        if settings.other:
            scores, word_scores = with_other(scores), with_other(word_scores)
        logits = _SHARPNESS * self_train(scores, word_scores, evidence(outputs))
        labels = softmax(logits, axis=1)
    given = answers[is_answer, :outputs]
    labels[is_answer] = given if settings.multi_label else given / given.sum(1, keepdims=True)

    def on_device(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(texts.lexical.device)

    return Start(on_device(labels), on_device(is_answer), None if logits is None else on_device(logits))


def start_from_logits(logits: Tensor, answers: np.ndarray, is_answer: np.ndarray, device: str) -> Start:
    """For several labels. An answered text lacks every class that its answer leaves out."""
    given, answered = torch.from_numpy(answers[:, : logits.shape[1]]), torch.from_numpy(is_answer)
    labels = torch.where(answered[:, None], given, logits.sigmoid())
    return Start(labels.to(device), answered.to(device), logits.to(device))
