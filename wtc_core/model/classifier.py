"""The classifier: the one way from texts to labels for the app, the command line and programs."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
from sklearn import exceptions
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import choose_device
from wtc_core.encoders.embed import speed_cautions
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.home import cache_folder
from wtc_core.labels.given import Labels, class_numbers, given_sentiments
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.decision import cautions, several_classes_caution
from wtc_core.model.evidence import Quoter
from wtc_core.model.fitting import History, fit_model, with_sentiment
from wtc_core.model.labeller import Labeller
from wtc_core.model.settings import Settings, settings_for
from wtc_core.progress import OnProgress, ignore_progress
from wtc_core.words.classes import Classes, LabelClass, class_names, classes_to_learn

Texts = Corpus | Iterable[str | None]
_Answer = TypeVar("_Answer")

SETTING_NAMES = ("encoder", "max_tokens", *(field.name for field in fields(Settings) if field.name != "preset"))


class NotFittedError(WTCError, exceptions.NotFittedError):
    pass


class ClassNames(list[str]):
    """A list, with the little of an array that scikit-learn asks of `classes_`."""

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def tolist(self) -> list[str]:
        return list(self)


class WTCClassifier(ClassifierMixin, BaseEstimator):
    """Learns to label texts from a few words per class. A scikit-learn estimator.

    Every argument after `device` changes one setting of the preset. docs/api.md has each preset's values.

    Args:
        classes: A mapping such as `{"Delivery": "parcel, courier"}` with the words in a string or a list, or a
            list of names or of `LabelClass`.
        preset: "default", "paper-static", "paper-finetuned", or whole `Settings`.
        device: "auto", "cpu", "cuda", "cuda:1" or "mps".
        other: The name of an added class for texts that fit none.
        strictness: From 0 to 1: how readily a text is taken to fit none.
        multi_label: Whether a text can have any number of labels, none included.
        sentiment: Whether each label is also called positive, neutral or negative.
        asks_for: "complaints" or "praise", if the question asks for one: a mere mention then counts as that.
        seed: On one machine, the same input and seed give the same labels.
        encoder: A Hugging Face name or a folder, used alone whatever the texts' language.
        encoders: The `EncoderSpec`s for English texts.
        multilingual_encoders: Those for other texts.
        max_tokens: How much of a text each encoder reads.
        fine_tune: Whether the first encoder is trained too.
        encoder_learning_rate: Adam's rate for that encoder.
        fine_tune_batch_size: Texts per step when fine-tuning.
        start_from_meaning: Whether to start from the words' meaning, and not from their counts alone.
        most_texts: How many distinct texts to train on, or None for all. All are labelled.
        pretrain_epochs: Epochs without the regulariser.
        epochs: Epochs with it.
        steps_per_epoch: Steps in an epoch, or None for one pass over the texts.
        batch_size: Texts per step.
        learning_rate: Adam's rate for the network.
        cool_down: Whether that rate falls to zero.
        rho_start: How much the model's own predictions count in its targets at first.
        rho_end: How much they count at the end.
        even_classes: Whether targets are sharpened towards classes of one size.
        pull_per_class: Whether the regulariser weighs classes equally, and not texts.
        pairs_per_text: How many text-class pairs the regulariser keeps in a batch, per text.
        eta: The regulariser's strength. 0 turns it off.
        gamma: The sharpness of its kernel.
    """

    history_: History
    warnings_: list[str]
    _labeller: Labeller | None = None

    def __init__(
        self, classes: Classes, preset: str | Settings = "default", *, device: str = "auto", **settings: Any
    ) -> None:
        # Kept as given, which `clone` requires, but checked now, when a mistake has cost no time.
        self.classes, self.preset, self.device = classes, preset, device
        chosen = settings_for(preset, **settings)
        classes_to_learn(classes, chosen.other, chosen.multi_label)
        choose_device(device)
        self.__dict__.update(settings)

    def fit(
        self,
        texts: Texts,
        y: Labels | None = None,
        *,
        corrections: Mapping[int, Any] | None = None,
        sentiments: Labels | None = None,
        on_progress: OnProgress = ignore_progress,
        assistant_answers: Mapping[int, Any] | None = None,
        unasked: Mapping[int, Any] | None = None,
    ) -> Self:
        """Trains on the texts, with whatever labels are known.

        Args:
            texts: A list, a column or a `Corpus`. None and NaN are empty texts.
            y: For each text a class's name, a list of names, or None or NaN where it is not known. "" and []
                say that the text has no class.
            corrections: The same for some texts, by their place in `texts`. They win over `y`.
            sentiments: Known ones, for each text or by place: a mapping from class names to "positive", "neutral" or
                "negative", or those values in the order of the text's known labels, as a list or joined by `|`.
            on_progress: Called with each `Progress`. It cancels the training by raising.
            assistant_answers: Like `corrections`, from `Assistant.answer`. They count for less, and give way to both.
            unasked: With several labels: by place, the classes that a text's known labels say nothing about.
        """
        settings, classes = self._asked()
        corpus = _as_corpus(texts)
        names = class_names(classes, settings.other)
        if sentiments is not None and not settings.sentiment:
            raise WTCError("To learn from `sentiments`, make the classifier with `sentiment=True`.")
        by_row: dict[int, list[int]] = {}
        answers: dict[int, list[int]] = {}
        for given in (y, corrections):
            numbers = {} if given is None else class_numbers(given, len(corpus), names, settings.multi_label)
            by_row, answers = by_row | numbers, answers | _by_place(numbers, corpus)
        tones = {} if sentiments is None else given_sentiments(sentiments, len(corpus), names, by_row)
        assisted, left_open = (
            _by_place(class_numbers(given or {}, len(corpus), names, settings.multi_label), corpus)
            for given in (assistant_answers, unasked)
        )
        device = self.device_
        trained, history = fit_model(corpus, classes, answers, assisted, left_open, settings, device, on_progress)
        if settings.sentiment:
            trained = with_sentiment(trained, corpus, answers, _by_place(tones, corpus), settings, device, on_progress)
        labeller = Labeller(trained, settings)
        labeller.outputs(corpus, on_progress)
        found = [labeller.language_caution(corpus), *cautions(labeller.label(corpus), settings)]
        found += [several_classes_caution(corpus, classes, settings), *speed_cautions(trained.encoders, self.device_)]
        self._labeller, self.history_, self.warnings_ = labeller, history, [each for each in found if each]
        return self

    def label(self, texts: Texts, on_progress: OnProgress = ignore_progress) -> Predictions:
        """Labels, probabilities and confidence together.

        Args:
            texts: As for `fit`.
            on_progress: As for `fit`.
        """
        return self._fitted.label(_as_corpus(texts), on_progress)

    def predict(self, texts: Texts) -> np.ndarray:
        """A string per text: its label, several joined by `|`, or "" for none.

        Args:
            texts: As for `fit`.
        """
        return self.label(texts).labels

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """Texts x `classes_`.

        Args:
            texts: As for `fit`.
        """
        return self.label(texts).probabilities

    def evidence(self, texts: Texts) -> list[dict[str, str]]:
        """For each text, the passage behind each of its labels, by the class's name.

        Args:
            texts: As for `fit`.
        """
        corpus = _as_corpus(texts)
        return Quoter(self.label_classes_, self.language_).passages(self.label(corpus), corpus.texts)

    def sentiments(self, texts: Texts) -> list[dict[str, str]]:
        """For each text, "positive", "neutral" or "negative" for each of its labels, by the class's name.

        Args:
            texts: As for `fit`.
        """
        if not self._fitted.settings.sentiment:
            raise WTCError("This model gives no sentiment. Train one with `sentiment=True`.")
        labels = self.label(texts)
        return [
            {labels.classes[k]: Sentiment(own[k]).label for k in np.flatnonzero(chosen)}
            for chosen, own in zip(labels.chosen, labels.sentiment, strict=True)
        ]

    def transform(self, texts: Texts) -> np.ndarray:
        """Texts x 200: the learnt features, in float16.

        Args:
            texts: As for `fit`.
        """
        return self._fitted.features(_as_corpus(texts))

    def score(self, texts: Texts, y: Labels, sample_weight: Iterable[float] | None = None) -> float:
        """The share of the texts with a known label that get just their known classes.

        Args:
            texts: As for `fit`.
            y: As for `fit`.
            sample_weight: How much each text counts.
        """
        chosen, settings = self.label(texts).chosen, self._fitted.settings
        known = class_numbers(y, len(chosen), self.classes_, settings.multi_label)
        if not known:
            raise WTCError("None of these texts has a known label to score against.")
        fits_none = {len(self.classes_) - 1} if settings.other else set()
        is_right = [set(np.flatnonzero(chosen[row])) - fits_none == set(known[row]) - fits_none for row in known]
        weights = None if sample_weight is None else np.fromiter(sample_weight, float)[list(known)]
        return float(np.average(is_right, weights=weights))

    def language_caution(self, corpus: Corpus) -> str | None:
        """What to tell the user if the encoder is not known to read the texts' language.

        Args:
            corpus: The texts.
        """
        return self._fitted.language_caution(corpus)

    def save(self, path: str | Path) -> None:
        """Writes the model as JSON and safetensors.

        Args:
            path: A new folder, or that of an earlier model, which is replaced.
        """
        self._fitted.save(Path(path))

    @classmethod
    def load(cls, path: str | Path, device: str = "auto", encoder: str | None = None) -> Self:
        """Opens a saved model. No code in it is run.

        Args:
            path: The folder that `save` wrote.
            device: Where to label.
            encoder: The new place of an encoder's folder that has moved.
        """
        labeller = Labeller.load(Path(path), device, encoder)
        # Not through the constructor, which may refuse classes that an earlier version took.
        model = cls.__new__(cls)
        model.classes, model.preset, model.device = list(labeller.trained.classes), labeller.settings, device
        model._labeller, model.history_, model.warnings_ = labeller, [], []
        return model

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """`classes`, `preset`, `device`, and the settings that were given.

        Args:
            deep: Changes nothing, since no parameter is an estimator.
        """
        return super().get_params(deep) | self._changes

    def set_params(self, **params: Any) -> Self:
        """Takes effect at the next `fit`.

        Args:
            params: Any of the constructor's arguments.
        """
        type(self)(**self.get_params() | params)  # refuses mistakes before anything is changed
        self.__dict__.update(params)
        return self

    @property
    def settings(self) -> Settings:
        """The preset with its changes."""
        return settings_for(self.preset, **self._changes)

    @property
    def classes_(self) -> ClassNames:
        """The names, in the order of the probabilities' columns. They are known before training too."""
        if self._labeller:
            return ClassNames(self._labeller.names)
        settings, classes = self._asked()
        return ClassNames(class_names(classes, settings.other))

    @property
    def label_classes_(self) -> list[LabelClass]:
        """The classes that were learnt, with their words."""
        return list(self._fitted.trained.classes)

    @property
    def device_(self) -> str:
        return choose_device(self.device)

    @property
    def encoders_(self) -> tuple[EncoderSpec, ...]:
        return self._fitted.trained.encoders

    @property
    def language_(self) -> str:
        return self._fitted.trained.language

    @property
    def text_column_(self) -> str | None:
        """The name of the column that it was trained on, if that had one."""
        return self._fitted.trained.text_column

    def __sklearn_is_fitted__(self) -> bool:
        return self._labeller is not None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.target_tags.required = True, False, False
        return tags

    def __getstate__(self) -> dict[str, Any]:
        # As a saved model's files, so that a pickle opens on another device, and holds none of the texts.
        return vars(self) | {"_labeller": self._labeller and self._labeller.to_files()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        files = state["_labeller"]
        self.__dict__.update(state, _labeller=files and Labeller.from_files(files, state["device"]))

    @property
    def _changes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in SETTING_NAMES}

    @property
    def _fitted(self) -> Labeller:
        if self._labeller is None:
            raise NotFittedError("This model is not trained yet. Call `fit` first.")
        return self._labeller

    def _asked(self) -> tuple[Settings, list[LabelClass]]:
        settings = self.settings
        return settings, classes_to_learn(self.classes, settings.other, settings.multi_label)


def _by_place(by_row: Mapping[int, _Answer], corpus: Corpus) -> dict[int, _Answer]:
    """Among the distinct texts. An empty text has no place, and teaches nothing."""
    return {place: answer for row, answer in by_row.items() if (place := int(corpus.distinct_of_row[row])) >= 0}


def _as_corpus(texts: Texts) -> Corpus:
    return texts if isinstance(texts, Corpus) else Corpus(texts, cache_folder("vectors"))
