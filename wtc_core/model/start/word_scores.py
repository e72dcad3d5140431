"""How well a text agrees with each class's words, before any training."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.constants import CONSTANTS
from wtc_core.words.classes import LabelClass

# Encoders were trained on sentences, and place a word better inside one.
_TEMPLATES = ("{}", "A message about {}", "It was {}.")
_NEUTRAL = LabelClass("it", ("this", "something", "things"))
MOODS = (
    LabelClass("good", ("great", "excellent", "lovely", "happy")),
    LabelClass("bad", ("terrible", "awful", "poor", "unhappy")),
)
_NAME_WEIGHT = 0.4
# Part of a class's mean score is its words' closeness to any text, and the rest is the class's true size.
_MEAN_REMOVED = 0.65


def class_vectors(
    classes: Sequence[LabelClass], encoders: Sequence[EncoderSpec], device: str, cache: Path | None
) -> list[Tensor]:
    """For each encoder, a row per class and a last one for words that say nothing."""
    return _mean_vectors([_phrases(label_class) for label_class in (*classes, _NEUTRAL)], encoders, device, cache)


def term_vectors(
    classes: Sequence[LabelClass], encoders: Sequence[EncoderSpec], device: str, cache: Path | None
) -> tuple[list[Tensor], Tensor]:
    """On the CPU: for each encoder a row per word, name and description, and then the class of each row."""
    terms = [(number, term) for number, label_class in enumerate(classes) for term in _terms(label_class)]
    vectors = _mean_vectors([term for _, term in terms], encoders, device, cache)
    return [rows.cpu() for rows in vectors], torch.tensor([number for number, _ in terms])


def _mean_vectors(
    weights: Sequence[dict[str, float]], encoders: Sequence[EncoderSpec], device: str, cache: Path | None
) -> list[Tensor]:
    places = {phrase: i for i, phrase in enumerate(dict.fromkeys(p for each in weights for p in each))}
    means = []
    for spec in encoders:
        vectors = embed(list(places), spec, device, cache).astype(np.float32)
        rows = [np.average(vectors[[places[p] for p in each]], 0, list(each.values())) for each in weights]
        means.append(torch.from_numpy(np.array(rows, np.float32)).to(device))
    return means


def _phrases(label_class: LabelClass) -> dict[str, float]:
    """What to embed for a class, and how much each phrase counts."""
    phrases: dict[str, float] = {}
    for term in _terms(label_class):
        for phrase, weight in term.items():
            phrases[phrase] = phrases.get(phrase, 0) + weight
    return phrases


def _terms(label_class: LabelClass) -> list[dict[str, float]]:
    """The same apart for its description, each word and its name."""
    words = [word for word in (word.replace("*", "").strip() for word in label_class.words) if word]
    # Encoders that know capitals read a word in capitals badly. A short one may be an abbreviation.
    words = [word.lower() if word.isupper() and len(word) > 3 else word for word in words]
    name = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_./]", " ", label_class.name).lower().split())
    terms = [(word, (1 - _NAME_WEIGHT) / len(words)) for word in words]
    # A code such as "3" or "Q1a" says nothing about the class.
    if re.search(r"[^\W\d]{3}|[^\x00-\u2e7f]", name) or not (words or label_class.description):
        terms.append((name or label_class.name, _NAME_WEIGHT))
    described = [{label_class.description: _NAME_WEIGHT}] if label_class.description else []
    return described + [{each.format(term): weight / len(_TEMPLATES) for each in _TEMPLATES} for term, weight in terms]


class WordScorer(torch.nn.Module):
    """Cosines with the classes' vectors, scaled to unit spread on the corpus, plus the share of matches."""

    directions: Tensor  # the encoders' sizes added up x classes
    offsets: Tensor

    def __init__(self, directions: Tensor, offsets: Tensor) -> None:
        super().__init__()
        self.register_buffer("directions", directions)
        self.register_buffer("offsets", offsets)

    @classmethod
    def fit(cls, views: Sequence[Tensor], vectors: Sequence[Tensor], moods: Sequence[Tensor]) -> "WordScorer":
        """`vectors` and `moods` are the `class_vectors` of the classes and of `MOODS`."""
        directions, offsets, scores = [], [], []
        for view, rows, mood, weight in zip(views, vectors, moods, CONSTANTS.encoder_weights(len(views)), strict=True):
            classes = normalize(rows[:-1], dim=1)
            contrasts = (classes - classes.mean(0)).T
            texts = normalize(view.float(), dim=1)
            cosines = texts @ contrasts
            offset = -_MEAN_REMOVED * _without_mood(texts.mean(0), mood) @ contrasts
            scale = weight / _spread(cosines + offset)
            directions.append(scale * contrasts)
            offsets.append(scale * offset)
            scores.append(scale * (cosines + offset))
        spread = _spread(torch.stack(scores).sum(0))
        return cls(torch.cat(directions) / spread, torch.stack(offsets).sum(0) / spread)

    def forward(self, views: Sequence[Tensor], matches: Tensor) -> Tensor:
        joined = torch.cat([normalize(view.float(), dim=1) for view in views], 1)
        return joined @ self.directions + self.offsets + matches


def _without_mood(mean: Tensor, moods: Tensor) -> Tensor:
    """The corpus's mean, moved to halfway between praise and complaint.

    Otherwise, where most texts are praise, the milder praise would count as a complaint.
    """
    good, bad = normalize(moods[:2], dim=1)
    axis = normalize(good - bad, dim=0)
    return mean - axis * (axis @ (mean - (good + bad) / 2))


def _spread(scores: Tensor) -> Tensor:
    return scores.square().mean().sqrt().clamp_min(1e-6)
