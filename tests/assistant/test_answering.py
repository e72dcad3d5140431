"""Whole runs, through the API and the command line."""

import io
import random

import numpy as np
import pandas as pd
import pytest

from tests.assistant.stand_in import said, topic_of
from tests.tiny import CLASSES, tiny_texts
from wtc_core import Assistant, Corpus, WTCClassifier
from wtc_core.assistant.client import AssistantError
from wtc_core.assistant.trial import TRIAL_TEXTS, Trial, WeakAssistantError
from wtc_core.cli import main
from wtc_core.labels.predictions import Predictions
from wtc_core.model.rules import RULED_OUT
from wtc_core.stats.final_labels import FinalLabels

TEXTS, TOPICS = tiny_texts((30, 20, 15, 15))


@pytest.fixture(scope="module")
def model(tiny_encoder):
    return WTCClassifier(CLASSES, encoder=tiny_encoder).fit(TEXTS)


def test_a_small_survey_is_answered_whole_and_each_text_is_sent_once(stand_in, model):
    texts = [*TEXTS, TEXTS[5], TEXTS[7], "", "n/a"]
    answers = Assistant(stand_in.address).answer(model, texts, corrections={7: "Food"})
    assert answers == {row: [topic_of(texts[row])] for row in range(len(TEXTS) + 1) if row != 7}
    assert sorted(stand_in.texts) == sorted(TEXTS)  # the corrected one in the trial


@pytest.mark.parametrize("judge", [lambda _: "Sport", lambda text: random.Random(text).choice(list(CLASSES))])
def test_a_weak_model_is_stopped_after_the_trial(stand_in, model, judge):
    stand_in.judge = judge
    with pytest.raises(WeakAssistantError, match="“toy” is not good enough"):
        Assistant(stand_in.address).answer(model, TEXTS)
    assert len(stand_in.chats) == TRIAL_TEXTS


def test_agreement_is_zero_for_answers_that_ignore_the_text():
    expected = [(0,), (0,), (0,), (1,), (0, 1), ()]
    must = np.array([[0 in each, 1 in each] for each in expected])
    trial = Trial(list(range(6)), must, ~must)
    assert trial.agreement(expected) == pytest.approx(1)
    for always in ((0,), (0, 1), (), None):
        assert trial.agreement([always] * 6) == pytest.approx(0)


def test_failures_and_cancelling_lose_no_answer(stand_in, model):
    def cancel(_):
        if len(stand_in.chats) == 60:
            raise KeyboardInterrupt

    stand_in.failures = {30: said("No."), 31: (503, {}, "")} | dict.fromkeys(range(40, 45), (500, {}, ""))
    stand_in.failures[60] = "hang"
    with pytest.raises(AssistantError, match="5 times in a row"):
        Assistant(stand_in.address).answer(model, TEXTS)
    with pytest.raises(KeyboardInterrupt):
        Assistant(stand_in.address).answer(model, TEXTS, on_progress=cancel)
    assert len(Assistant(stand_in.address).answer(model, TEXTS)) == len(TEXTS)
    assert len(stand_in.chats) == len(TEXTS) + len(stand_in.failures)


def test_without_a_cache_nothing_is_kept_on_disk(stand_in, model, home):
    assert len(Assistant(stand_in.address).answer(model, Corpus(TEXTS), 10)) == 10
    assert not list(home.glob("assistant/*"))


@pytest.mark.parametrize("several", [False, True])
def test_the_model_learns_from_the_answers_and_a_persons_count_for_more(tiny_encoder, several):
    model = WTCClassifier({"A": "football", "B": "bank", "C": "zebra"}, encoder=tiny_encoder, multi_label=several)
    corpus, names = Corpus(TEXTS), [{"Sport": "A", "Money": "B", "Food": "C", "Space": "A"}[each] for each in TOPICS]
    answers = {row: [names[row]] for row in range(60)}

    def chance_of_the_truth(**given):
        chances = model.fit(corpus, **given).predict_proba(corpus)
        return chances[np.arange(60, 80), ["ABC".index(name) for name in names[60:]]].mean()

    assert chance_of_the_truth(assistant_answers=answers) > chance_of_the_truth() + 0.05
    wrong = {row: ["B"] for row in answers}
    assert chance_of_the_truth(corrections=answers, assistant_answers=wrong) == chance_of_the_truth(corrections=answers)


def test_the_command_line(stand_in, tiny_encoder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": TEXTS, "mine": ["Space"] + [""] * 79}).to_csv("texts.csv", index=False)
    pd.DataFrame({"class": list(CLASSES), "words": [each[0] for each in CLASSES.values()]}).to_csv("c.csv", index=False)
    label = ["label", "texts.csv", "--classes", "c.csv", "-o", "out.csv", "--encoder", tiny_encoder]
    assert main([*label, "--assistant"]) == 1 and "No assistant is connected" in capsys.readouterr().err
    assert main(["assistant", "connect", "http://models.example"]) == 1
    assert "--consent models.example" in capsys.readouterr().err

    monkeypatch.setattr("sys.stdin", io.StringIO("sesame\n"))
    assert main(["assistant", "connect", stand_in.address, "--ask-key"]) == main(label) == 0
    assert not stand_in.chats
    assert main([*label, "--assistant", "30", "--corrections-column", "mine", "--save", "model", "--cut-off", "1"]) == 0
    out = pd.read_csv("out.csv")
    assisted = out[out.label_source == "assistant"]
    assert len(assisted) == 30 and assisted.confidence.isna().all()
    assert assisted.predicted_label.tolist() == [topic_of(text) for text in assisted.text]
    assert (out.label_source[0], out.predicted_label[0]) == ("correction", "Space")
    assert {each.headers["Authorization"] for each in stand_in.requests} == {"Bearer sesame"}
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*.*"))
    assert b"sesame" not in written and b"127.0.0.1" not in written
    assert main(["assistant", "disconnect"]) == 0 and "No assistant" in capsys.readouterr().out


def test_with_several_labels_its_answers_keep_to_the_rules():
    chances = np.array([[0.9, RULED_OUT, 0.1], [0.2, 1, 0.1], [0.9, 0.1, 0.1], [0, 0, 0]], np.float32)
    labels = FinalLabels.of(Predictions(["A", "Brand", "Rest"], chances, chances > 0.5, chances.max(1)), cut_off=0.95)
    answers = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 0]], bool)
    labels = labels.with_assistant(np.arange(4), answers, several=True, has_other=True)
    assert labels.final.labels.tolist() == ["Rest", "Brand", "A|Brand", ""]
    assert labels.take(slice(2, 4)).is_assisted.tolist() == [True, False]
