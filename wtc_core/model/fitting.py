"""From a corpus and classes to a trained model: the steps in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import is_out_of_memory
from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import Sentiments
from wtc_core.model.constants import CONSTANTS, constants_for
from wtc_core.model.featurizer import Featurizer
from wtc_core.model.input_layer import InputLayer
from wtc_core.model.sentiment.learning import fit_sentiment
from wtc_core.model.settings import Settings
from wtc_core.model.start.first_labels import start_from_logits, starting_labels
from wtc_core.model.start.from_assistant import with_assistant
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.start.word_scores import MOODS, WordScorer, class_vectors
from wtc_core.model.trained import Trained, match_shares
from wtc_core.model.training_set import training_set_of
from wtc_core.model.unread import claims, taught_claims
from wtc_core.model.wbr.inputs import FrozenInputs, TunedInputs, WithPrior
from wtc_core.model.wbr.training import Inputs, Trainer
from wtc_core.progress import OnProgress, Progress
from wtc_core.words.classes import LabelClass
from wtc_core.words.spelling import with_forms

_MATCHES_PER_CLASS = 10

History = list[dict[str, float]]


def fit_model(
    corpus: Corpus,
    classes: Sequence[LabelClass],
    answers: Mapping[int, Sequence[int]],
    assisted: Mapping[int, Sequence[int]],
    unasked: Mapping[int, Sequence[int]],
    settings: Settings,
    device: str,
    on_progress: OnProgress,
) -> tuple[Trained, History]:
    """`answers` gives the numbers of the classes that a person chose, by place among the distinct texts.

    `assisted` gives an assistant's, and `unasked` the classes that the person could not choose.
    """
    if settings.start_from_meaning:
        classes = with_forms(classes, corpus.words)
    while True:
        try:
            return _fit(corpus, classes, answers, assisted, unasked, settings, device, on_progress)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            if not settings.fine_tune or settings.fine_tune_batch_size == 1:
                raise WTCError(
                    "The GPU ran out of memory. Close other programs that use it, or choose the device “cpu”."
                ) from None
            settings = replace(settings, fine_tune_batch_size=settings.fine_tune_batch_size // 2)


def with_sentiment(
    trained: Trained,
    corpus: Corpus,
    answers: Mapping[int, Sequence[int]],
    sentiments: Mapping[int, Sentiments],
    settings: Settings,
    device: str,
    on_progress: OnProgress,
) -> Trained:
    """`sentiments` are those that a person gave, by place like the `answers`."""
    classes, encoders = trained.classes, trained.encoders
    corpus.passage_vectors(encoders, device, corpus.splitter, on_progress)
    on_progress(Progress("Learning sentiment", 0, 0))
    texts, is_read = training_set_of(corpus, settings, device).places, corpus.reasons(encoders) == 0
    read = {place: numbers for place, numbers in answers.items() if is_read[place]}
    passages = trained.passages or PassageModel.fit(corpus, texts, classes, read, encoders, device)
    return replace(trained, sentiment=fit_sentiment(corpus, texts, classes, passages, sentiments, settings, device))


def _fit(
    corpus: Corpus,
    classes: Sequence[LabelClass],
    answers: Mapping[int, Sequence[int]],
    assisted: Mapping[int, Sequence[int]],
    unasked: Mapping[int, Sequence[int]],
    settings: Settings,
    device: str,
    on_progress: OnProgress,
) -> tuple[Trained, History]:
    sample = training_set_of(corpus, settings, device, on_progress)
    on_progress(Progress("Weighing your words", 0, 0))
    counts = corpus.words.class_counts(classes)[corpus.first_rows]
    # A large corpus's sample could miss a rare class altogether.
    is_read = corpus.reasons(sample.encoders) == 0
    by_class = counts.T.tolil().rows if len(sample) < is_read.sum() else []
    assisted = {place: numbers for place, numbers in assisted.items() if is_read[place] and place not in answers}
    wanted = [*answers, *assisted, *(place for places in by_class for place in places[:_MATCHES_PER_CLASS])]
    taught = taught_claims(corpus, sample.encoders, answers)
    claimed = claims(corpus, sample.encoders, classes, taught)
    texts = sample.including(np.array([*(place for place in wanted if is_read[place]), *claimed], int), corpus, device)

    matches = match_shares(counts[texts.places])
    given = np.zeros((len(texts), len(classes) + bool(settings.other)), bool)
    is_answer = np.isin(texts.places, list(answers))
    for row in np.flatnonzero(is_answer):
        given[row, answers[texts.places[row]]] = True
    matched = torch.from_numpy(matches).to(device)
    scorer = passages = None
    if settings.reads_passages:
        read = {place: numbers for place, numbers in answers.items() if is_read[place]}
        passages = PassageModel.fit(corpus, texts.places, classes, read, texts.encoders, device, assisted, unasked)
        source = Source(corpus, passages.splitter, classes, texts.encoders, device)
        is_known = np.repeat(is_answer[:, None], len(classes), 1)
        for row in np.flatnonzero(is_answer):
            is_known[row, list(unasked.get(texts.places[row], ()))] = False
        start = start_from_logits(passages.judge(source, texts.places, CONSTANTS)[0], given, is_known, device)
    else:
        vectors = class_vectors(classes, texts.encoders, device, corpus.cache)
        scorer = WordScorer.fit(texts.views, vectors, class_vectors(MOODS, texts.encoders, device, corpus.cache))
        start = starting_labels(
            texts, scorer(texts.views, matched).cpu().numpy(), vectors, matches, given, is_answer, settings
        )
    if assisted and not passages:
        start = with_assistant(start, texts, assisted, settings.multi_label)

    featurizer = Featurizer(texts.featurizer.mean, texts.featurizer.axes, constants_for(settings))
    input_layer = InputLayer(featurizer, scorer if settings.start_from_meaning else None, start.labels.shape[1])
    inputs: Inputs = FrozenInputs(*input_layer(texts.views, texts.lexical, matched))
    tuned = TorchEncoder(texts.encoders[0], device) if settings.fine_tune else None
    if tuned:
        inputs = TunedInputs(tuned, [corpus.distinct[place] for place in texts.places], texts, input_layer, matched)
    if passages and start.logits is not None:
        inputs = WithPrior(inputs, start.logits)
    trainer = Trainer(inputs, start, settings, on_progress)
    network = trainer.train()
    trained = Trained(
        classes,
        corpus.cleaning,
        taught,
        texts.encoders,
        texts.lexicon,
        input_layer,
        network,
        tuned,
        corpus.column,
        passages,
    )
    return trained, trainer.history
