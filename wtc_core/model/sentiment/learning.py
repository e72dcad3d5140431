"""Sentiment is learnt in three steps: from example passages, from the corpus, and from a person's answers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression, Ridge
from torch import Tensor
from torch.func import functional_call
from torch.nn.functional import cross_entropy

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import ASKED_FOR, Sentiment, Sentiments
from wtc_core.model.constants import CONSTANTS
from wtc_core.model.featurizer import centred
from wtc_core.model.sentiment.examples import COMPLAINTS, MENTIONS, PRAISE, WISHES
from wtc_core.model.sentiment.scorer import SentimentScorer
from wtc_core.model.sentiment.sentiment_model import SentimentModel
from wtc_core.model.settings import Settings
from wtc_core.model.start.several.nudging import nudge
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.start.several.reading import Reading
from wtc_core.words.classes import LabelClass, class_names


class Weights(NamedTuple):
    own_share: float  # of a class's own passages, beside the whole text
    corpus: float  # of the tone that the corpus teaches, beside the examples'
    praise: float  # log-odds for praise and against complaint
    mention: float  # log-odds for neutral


# `python -m benchmarks.sentiment` scores these and others near them.
WEIGHTS = Weights(own_share=0.7, corpus=1.0, praise=0.2, mention=-0.5)

_LEAN = 1.0
_EXAMPLES_C, _CORPUS_PENALTY = 3.0, 10.0
_ANCHORS, _ANCHOR_WORTH = 300, 0.1  # beside an answer's 1
_TONE = torch.tensor([1.0, 0.0, -1.0])
# The standard deviations of a prior around what was learnt without answers.
_LEEWAY = {"sharpness": 0.1, "offsets": 0.1, "for_passage": 1.2, "for_class": 0.15}


def fit_sentiment(
    corpus: Corpus,
    texts: np.ndarray,
    classes: Sequence[LabelClass],
    passages: PassageModel,
    answers: Mapping[int, Sentiments],
    settings: Settings,
    device: str,
) -> SentimentModel:
    """`texts` are a random sample, and like the keys of `answers` are places among the distinct texts."""
    encoders = tuple(spec.pinned() for spec in corpus.encoders(settings))
    source = Source(corpus, passages.splitter, classes, encoders, device)
    lean = [_LEAN * (each == ASKED_FOR.get(settings.asks_for or "")) for each in Sentiment]
    known = _from_examples(encoders, device, corpus.cache)
    scorer = SentimentScorer(
        **known,
        own_share=torch.tensor(WEIGHTS.own_share),
        lean=torch.tensor(lean),
        sharpness=torch.tensor(1.0),
        offsets=torch.tensor([WEIGHTS.praise, WEIGHTS.mention, -WEIGHTS.praise]),
        for_passage=torch.zeros(len(known["mean"]), len(Sentiment)),
        for_class=torch.zeros(len(class_names(classes, settings.other)), len(Sentiment)),
    )
    _learn_corpus(scorer, source.read(source.few_enough(texts), scorer.mean))
    model, reasons = SentimentModel(passages, scorer), corpus.reasons(encoders)
    if legible := [place for place in sorted(answers) if reasons[place] != Reason.OTHER_LANGUAGE]:
        answered = source.few_enough(np.random.default_rng(0).permutation(legible))
        unanswered = texts[~np.isin(texts, legible)][:_ANCHORS]
        arguments = model.read(source, np.concatenate([answered, unanswered]), reasons == 0, CONSTANTS)
        _learn_answers(scorer, arguments, [answers[place] for place in answered.tolist()])
    return model


def _from_examples(encoders: Sequence[EncoderSpec], device: str, cache: Path | None) -> dict[str, Tensor]:
    kinds = PRAISE, MENTIONS, COMPLAINTS, WISHES
    examples = [passage for kind in kinds for passage in kind]
    views = [torch.from_numpy(embed(examples, spec, device, cache)).float() for spec in encoders]
    means = [view.mean(0) for view in views]
    fitted = LogisticRegression(C=_EXAMPLES_C)
    fitted.fit(centred(views, means).numpy(), np.repeat(range(len(kinds)), list(map(len, kinds))))
    weights, offsets = (torch.tensor(each, dtype=torch.float32) for each in (fitted.coef_.T, fitted.intercept_))
    return {"mean": torch.cat(means), "kinds": weights, "kind_offsets": offsets}


def _learn_corpus(scorer: SentimentScorer, reading: Reading) -> None:
    """A phrase that keeps company with complaints is one. This brings in what only this corpus complains of."""
    tones, owners = (scorer.passage_logits(reading.vectors) @ _TONE).numpy(), reading.owners.numpy()
    others = reading.counts[owners] - 1
    if not others.any():
        return
    company = ((np.bincount(owners, tones)[owners] - tones) / others.clip(1))[others > 0]
    fitted = Ridge(_CORPUS_PENALTY).fit(reading.vectors[others > 0].numpy(), np.tanh(company))
    direction = WEIGHTS.corpus * torch.tensor(fitted.coef_, dtype=torch.float32)
    scorer.for_passage += direction[:, None] * _TONE
    scorer.offsets -= (reading.vectors @ direction).mean() * _TONE


def _learn_answers(
    scorer: SentimentScorer, arguments: tuple[Reading, Tensor, Tensor], answers: Sequence[Sentiments]
) -> None:
    """The reading's texts start with the answered ones. The rest anchor the scorer to what it says of them now:
    people mostly answer its mistakes, from which alone it would learn that it is always wrong.
    """
    reading, relevance, _ = arguments
    texts, classes, given = torch.tensor([(n, *pair) for n, own in enumerate(answers) for pair in own.items()]).T
    anchors = torch.arange(len(answers), len(reading.counts)), reading.best(relevance)[len(answers) :].argmax(1)
    now = scorer(*arguments)[anchors].argmax(1)

    def loss(moved: dict[str, Tensor]) -> Tensor:
        logits = functional_call(scorer, moved, arguments)
        drift = cross_entropy(logits[anchors], now, reduction="sum")
        return cross_entropy(logits[texts, classes], given - 1, reduction="sum") + _ANCHOR_WORTH * drift

    nudge(scorer, {name: torch.tensor(spread) for name, spread in _LEEWAY.items()}, loss)
