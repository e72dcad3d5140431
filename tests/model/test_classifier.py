import json
import shutil
import warnings

import numpy as np
import pandas as pd
import pytest
import torch

from tests.tiny import CLASSES, TOPICS, tiny_texts
from wtc_core import LabelClass, WTCClassifier, WTCError
from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.settings import settings_for

TEXTS, LABELS = tiny_texts()
UNSEEN, UNSEEN_LABELS = tiny_texts(seed=1)
GERMAN = [f"Das Paket Nummer {n} kam viel zu spät und der Karton war kaputt." for n in range(12)]


@pytest.fixture(scope="module")
def fit(tiny_encoder):
    def fit(texts=TEXTS, classes=CLASSES, corrections=None, **changes):
        return WTCClassifier(classes, **{"encoder": tiny_encoder} | changes).fit(texts, corrections)

    return fit


@pytest.fixture(scope="module")
def model(fit):
    return fit()


def accuracy(model, texts=TEXTS, labels=LABELS):
    return np.mean(model.predict(texts) == labels)


@pytest.mark.parametrize(
    "changes",
    [{}, {"eta": 0}, {"preset": "paper-static"}, {"preset": "paper-static", "eta": 0}, {"most_texts": 100}],
    ids=str,
)
def test_it_learns_far_more_than_the_words_match(fit, changes):
    assert np.mean([CLASSES[label][0] in text for text, label in zip(UNSEEN, UNSEEN_LABELS, strict=True)]) < 0.5
    assert accuracy(fit(**changes), UNSEEN, UNSEEN_LABELS) > 0.9


@pytest.mark.parametrize(
    "changes", [{"preset": "paper-finetuned", "epochs": 3, "pretrain_epochs": 10}, {"fine_tune": True, "epochs": 1}]
)
def test_fine_tuning_changes_the_encoder_and_is_saved(fit, tmp_path, changes):
    tuned = fit(encoder_learning_rate=1e-3, **changes)
    frozen = fit(**changes | {"encoder_learning_rate": 0})
    weights = (each._labeller.trained.tuned.model.model.embeddings.word_embeddings.weight for each in (tuned, frozen))
    assert not torch.equal(*weights)
    assert accuracy(tuned) > 0.9
    tuned.save(tmp_path / "model")
    assert np.array_equal(WTCClassifier.load(tmp_path / "model").predict_proba(UNSEEN), tuned.predict_proba(UNSEEN))


def test_the_regulariser_tightens_the_features(fit, model):
    def spread_within(model):
        z = model.transform(TEXTS).astype(float)
        return np.mean([z[np.array(LABELS) == name].var(0).sum() for name in CLASSES]) / z.var(0).sum()

    assert spread_within(model) < 0.9 * spread_within(fit(eta=0))


def test_the_seed_decides_and_global_state_is_left_alone(fit, model):
    before = torch.get_rng_state()
    assert np.array_equal(fit().predict_proba(TEXTS), model.predict_proba(TEXTS))
    assert not np.array_equal(fit(seed=1).transform(TEXTS), model.transform(TEXTS))
    assert torch.equal(before, torch.get_rng_state())


def test_empty_texts_get_no_label_and_repeats_the_same(model):
    predictions = model.label(pd.Series(["goal", None, "  ", np.nan, " goal "], index=[5, 4, 3, 2, 1]))
    assert predictions.labels.tolist() == ["Sport", "", "", "", "Sport"]
    assert predictions.probabilities.sum(1) == pytest.approx([1, 0, 0, 0, 1])
    assert model.predict([]).shape == (0,)


def test_many_repeats_of_one_answer_move_nothing(fit):
    once, often = (fit([*TEXTS, *["n/a"] * repeats]).predict_proba(TEXTS) for repeats in (1, 2000))
    assert np.array_equal(once, often)


def test_words_that_never_occur_and_descriptions_still_work(fit):
    hidden = {word for words in CLASSES.values() for word in words}
    texts = [" ".join(word for word in text.split() if word not in hidden) for text in TEXTS]
    assert accuracy(fit(texts), texts) > 0.9
    described = [LabelClass(name, (), words[:30]) for name, words in TOPICS.items()]
    assert accuracy(fit(classes=described)) > 0.9
    with pytest.raises(WTCError, match="None of the classes' words occurs"):
        fit(texts, preset="paper-static")


@pytest.mark.parametrize("sizes", [(1, 1, 0, 0), (2, 0, 0, 0), (1, 0, 1, 1), (8, 6, 4, 2)])
def test_a_handful_of_texts_is_enough(fit, sizes):
    texts, labels = tiny_texts(sizes)
    assert accuracy(fit(texts), texts, labels) >= 0.9


def test_a_class_of_one_per_cent_is_found(fit):
    texts, labels = tiny_texts((200, 170, 5, 125))
    predicted = fit(texts).predict(texts)
    assert (predicted[np.array(labels) == "Food"] == "Food").all()
    assert np.mean(predicted == "Food") < 0.04


def test_an_absent_class_stays_nearly_empty_and_is_reported(fit):
    texts, _ = tiny_texts((120, 100, 80, 0))
    model = fit(texts)
    assert np.mean(model.predict(texts) == "Space") < 0.03
    assert any("“Space” got" in warning for warning in model.warnings_)


def test_twin_classes_are_reported(fit):
    warned = fit(classes=CLASSES | {"Sport 2": ["football"]}).warnings_
    assert any("Sport" in warning for warning in warned)


@pytest.mark.parametrize("multi_label", [False, True])
def test_fits_none_takes_a_withheld_topic(fit, multi_label):
    classes = {name: words for name, words in CLASSES.items() if name != "Food"}
    model = fit(classes=classes, other="Other", multi_label=multi_label)
    assert model.classes_[-1] == "Other"
    assert accuracy(model, TEXTS, [label.replace("Food", "Other") for label in LABELS]) > 0.8


def test_fits_none_works_when_most_texts_fit_none(fit):
    model = fit(classes={"Space": ["rocket"]}, other="Other")
    assert accuracy(model, TEXTS, [label if label == "Space" else "Other" for label in LABELS]) > 0.9


def test_strictness_sends_more_texts_to_fits_none(fit):
    shares = [np.mean(fit(other="Other", strictness=s).predict(TEXTS) == "Other") for s in (0, 0.5, 1)]
    assert shares[0] <= shares[1] < shares[2]


def test_a_text_can_have_several_labels(fit):
    mixed = [f"football goal {word} rocket moon orbit" for word in TOPICS["Sport"].split()]
    model = fit(TEXTS + mixed, multi_label=True)
    assert set(model.predict(mixed)) == {"Sport|Space"}
    assert accuracy(model) > 0.9


@pytest.mark.parametrize("changes", [{}, {"most_texts": 60}, {"other": "Other"}], ids=str)
def test_corrections_outweigh_misleading_words(fit, changes):
    misleading = CLASSES | {"Food": ["tax"], "Money": ["bank"]}
    classes = [LabelClass(f"Q{n}", tuple(words)) for n, words in enumerate(misleading.values())]
    labels = [f"Q{list(CLASSES).index(label)}" for label in LABELS]
    corrections = {row: labels[row] for row in range(240, 280)}
    before, after = (accuracy(fit(TEXTS, classes, each, **changes), TEXTS, labels) for each in (None, corrections))
    assert before < 0.9 < 0.95 < after


def test_the_encoder_follows_the_language(tiny_encoder, tmp_path):
    multilingual = str(shutil.copytree(tiny_encoder, tmp_path / "multilingual"))
    encoders = {"encoders": (EncoderSpec(tiny_encoder),), "multilingual_encoders": (EncoderSpec(multilingual),)}
    german = WTCClassifier(CLASSES, **encoders).fit(GERMAN)
    assert german.encoders_[0].name == multilingual
    assert "reads only one language" in german.warnings_[0]
    english = WTCClassifier(CLASSES, **encoders).fit(Corpus(TEXTS, language="en"))
    with pytest.warns(UserWarning, match="not in English"):
        english.predict(GERMAN)
    with warnings.catch_warnings(action="error"):
        english.predict([f"The parcel number {n} came far too late and the box was broken." for n in range(12)])


def test_a_second_encoder_reads_only_short_texts():
    settings, long = settings_for(), [text * 5 for text in TEXTS]
    assert Corpus(TEXTS + long[:50], language="en").encoders(settings) == settings.encoders
    assert Corpus(TEXTS[:50] + long, language="en").part(range(50)).encoders(settings) == settings.encoders[:1]


def test_a_saved_model_needs_only_its_encoder_wherever_that_is(model, tiny_encoder, tmp_path):
    for _ in range(2):
        model.save(tmp_path / "model")
    moved = str(shutil.copytree(tiny_encoder, tmp_path / "moved"))
    loaded = WTCClassifier.load(tmp_path / "model", encoder=moved)
    assert np.array_equal(loaded.predict_proba(UNSEEN), model.predict_proba(UNSEEN))
    assert sorted(path.name for path in (tmp_path / "model").iterdir()) == ["model.json", "weights.safetensors"]


def test_bad_models_and_places_are_refused(model, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(WTCError, match="not a saved model"):
        model.save(tmp_path)
    model.save(tmp_path / "model")
    (tmp_path / "model/weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(WTCError, match="damaged"):
        WTCClassifier.load(tmp_path / "model")
    (tmp_path / "model/model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(WTCError, match="newer"):
        WTCClassifier.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"texts": "one string"}, "as a list"),
        ({"texts": ["same", "same", ""]}, "two different texts"),
        ({"classes": {"Only": ["goal"]}}, "at least two classes"),
        ({"classes": {"a|b": ["goal"], "c": ["tax"]}, "multi_label": True}, "joins"),
        ({"other": "sport"}, "Two classes"),
        ({"corrections": {0: "Tennis"}}, "Tennis"),
        ({"corrections": {999: "Sport"}}, "999"),
        ({"preset": "best"}, "Choose from: default"),
        ({"etta": 1}, "no setting"),
        ({"eta": float("nan")}, "between"),
    ],
)
def test_mistakes_are_named(fit, arguments, message):
    with pytest.raises(WTCError, match=message):
        fit(**arguments)


@pytest.mark.gpu
@pytest.mark.parametrize("changes", [{}, {"preset": "paper-static"}, {"fine_tune": True}], ids=str)
def test_a_model_trained_on_the_gpu_gives_the_same_labels_on_the_cpu(fit, tmp_path, changes):
    model = fit(device="cuda", **changes)
    assert accuracy(model) > 0.9
    model.save(tmp_path / "model")
    assert accuracy(WTCClassifier.load(tmp_path / "model", "cpu"), UNSEEN, model.predict(UNSEEN)) >= 0.99
