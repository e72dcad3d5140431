"""Moves the starting labels towards an assistant's answers, where a text has one label or is read whole."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from wtc_core.model.start.outcome import Start
from wtc_core.model.start.several.nudging import nudge
from wtc_core.model.training_set import TrainingSet

_WRONG = 0.25  # the share of its answers that is taken to say nothing about the text
_SHARPNESS = 2.0  # the starting labels are right more often than they claim, and must not give way too easily
_LEEWAY = {"directions": torch.tensor(0.75), "offsets": torch.tensor(0.15)}


def with_assistant(start: Start, texts: TrainingSet, answers: Mapping[int, Sequence[int]], several: bool) -> Start:
    """`answers` are by place among the distinct texts. They are clues, and unlike a person's are never held fixed."""
    rows, outputs = np.flatnonzero(np.isin(texts.places, list(answers))), range(start.labels.shape[1])
    given = torch.tensor([[k in answers[place] for k in outputs] for place in texts.places[rows].tolist()]).float()
    if not several:
        rows, given = rows[given.any(1).numpy()], given[given.any(1)]
    if not len(rows):
        return start
    if start.logits is None or several:
        labels = start.labels.clone()
        labels[rows] = given.to(labels.device)
        return replace(start, labels=labels)
    embeddings, logits = texts.embeddings.cpu().float(), start.logits.cpu()
    shift = torch.nn.Module()
    shift.register_buffer("directions", torch.zeros(embeddings.shape[1], logits.shape[1]))
    shift.register_buffer("offsets", torch.zeros(logits.shape[1]))
    own_logits, own_embeddings, habits = logits[rows], embeddings[rows], given.mean(0)

    def loss(moved: dict[str, Tensor]) -> Tensor:
        chances = (_SHARPNESS * (own_logits + own_embeddings @ moved["directions"] + moved["offsets"])).softmax(1)
        return -(given * ((1 - _WRONG) * chances + _WRONG * habits)).sum(1).log().sum()

    nudge(shift, _LEEWAY, loss)
    logits = (logits + embeddings @ shift.get_buffer("directions") + shift.get_buffer("offsets")).to(
        start.labels.device
    )
    return Start(torch.where(start.is_answer[:, None], start.labels, logits.softmax(1)), start.is_answer, logits)
