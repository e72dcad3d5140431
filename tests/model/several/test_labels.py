import numpy as np
import pandas as pd
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, WTCClassifier
from wtc_core.cli import main
from wtc_core.model import constants
from wtc_core.model.start.several import from_words

TEXTS, LABELS = tiny_texts()
PAIRS = [f"{one}. {another}" for one, another in zip(TEXTS[:60], TEXTS[60:], strict=False)]
MIXED = "  Soup dinner cheese, but the rocket orbit planet | moon"


@pytest.fixture(scope="module")
def model(tiny_encoder):
    return WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=True).fit(TEXTS + PAIRS)


def test_each_label_has_its_passage_in_the_text_as_it_was_given(model):
    assert model.predict([MIXED])[0] == "Food|Space"
    assert model.evidence([MIXED, "", "n/a"]) == [
        {"Food": "Soup dinner cheese", "Space": "but the rocket orbit planet | moon"},
        {},
        {},
    ]


def test_evidence_skips_boilerplate(tiny_encoder):
    preamble = "This message was sent through the contact form on our website today.\n"
    texts = [preamble + text for text in TEXTS] + [preamble + MIXED]
    model = WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=True).fit(texts)
    assert model.evidence(texts)[-1]["Food"] == "Soup dinner cheese"


def test_with_one_label_the_evidence_holds_the_classes_word_or_is_the_whole_text(tiny_encoder):
    model = WTCClassifier(CLASSES, encoder=tiny_encoder).fit(TEXTS)
    found = model.evidence(["the moon orbit, a rocket launch", "the moon orbit, a comet"])
    assert found == [{"Space": "a rocket launch"}, {"Space": "the moon orbit, a comet"}]


def test_a_label_depends_on_no_other_text(model):
    alone = np.concatenate([model.predict_proba([text]) for text in PAIRS[:5]])
    assert np.allclose(alone, model.predict_proba(PAIRS)[:5], atol=1e-5)


def test_retuning_cannot_change_a_saved_model(model, tmp_path, monkeypatch):
    model.save(tmp_path / "model")
    before = model.label(PAIRS)
    monkeypatch.setattr(from_words, "WEIGHTS", from_words.WEIGHTS._replace(base=5.0))
    monkeypatch.setitem(constants._PASSAGE_CUTS, 0.5, 0.9)
    monkeypatch.setattr(Corpus, "splitter", None)
    for name in vars(constants.CONSTANTS):
        monkeypatch.setitem(vars(constants.CONSTANTS), name, 0)
    after = WTCClassifier.load(tmp_path / "model").label(PAIRS)
    for name, array in before.arrays.items():
        assert np.array_equal(array, after.arrays[name]), name


def test_confidence_is_the_chance_of_the_whole_set_given(model):
    said = model.label(PAIRS)
    assert np.allclose(said.confidence, np.where(said.chosen, said.probabilities, 1 - said.probabilities).prod(1))


def test_strictness_gives_fewer_labels(tiny_encoder):
    corpus = Corpus([*TEXTS, *(" ".join(pair.split()[5:15]) for pair in PAIRS)])
    models = (WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=True, strictness=s) for s in (0, 0.5, 1))
    lenient, usual, strict = (model.fit(corpus).label(corpus).chosen.sum() for model in models)
    assert lenient > usual > strict


def test_answers_of_no_class_take_a_class_from_like_texts(tiny_encoder):
    corpus, space = Corpus(TEXTS), [row for row, label in enumerate(LABELS) if label == "Space"]
    model = WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=True)
    assert model.fit(corpus).label(corpus).chosen[space[20:], 3].mean() > 0.8
    assert model.fit(corpus, corrections=dict.fromkeys(space[:20], "")).label(corpus).chosen[space[20:], 3].mean() < 0.3


def test_an_answer_says_nothing_about_a_class_that_was_not_on_offer(tiny_encoder):
    corpus, space = Corpus(TEXTS), [row for row, label in enumerate(LABELS) if label == "Space"]
    model = WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=True)
    model.fit(corpus, corrections=dict.fromkeys(space[:20], ""), unasked=dict.fromkeys(space[:20], "Space"))
    assert model.label(corpus).chosen[space, 3].mean() > 0.8


def test_one_label_says_when_many_texts_touch_several_classes(tiny_encoder):
    def is_told(texts, **changes):
        model = WTCClassifier(CLASSES, encoder=tiny_encoder, epochs=0, **changes).fit(texts)
        return any("allow several labels" in warning for warning in model.warnings_)

    both = [f"football and dinner: {text}" for text in TEXTS[:40]]
    assert [is_told(TEXTS), is_told(TEXTS + both), is_told(TEXTS + both, multi_label=True)] == [False, True, False]


def test_the_commands_add_the_evidence(model, tmp_path):
    model.save(tmp_path / "model")
    pd.DataFrame({"text": [MIXED, "idk"]}).to_csv(tmp_path / "in.csv", index=False)
    main(
        ["predict", *(str(tmp_path / name) for name in ("model", "in.csv")), "--evidence", "-o", f"{tmp_path}/out.csv"]
    )
    out = pd.read_csv(tmp_path / "out.csv", keep_default_na=False)
    assert out["evidence"].tolist() == ["Soup dinner cheese|but the rocket orbit planet moon", ""]
