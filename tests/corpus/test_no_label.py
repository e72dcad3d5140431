"""Through the classifier, with the tiny encoder."""

import random

import numpy as np
import pytest

from tests.model import stored
from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, WTCClassifier, WTCError
from wtc_core.model.featurizer import row_embeddings
from wtc_core.model.settings import Settings

TEXTS = tiny_texts()[0]
NON_ANSWERS = ["n/a", "-", "Did not answer", "Nothing really", "nothing.", "42", "👍"]
FOOTER = "\nSent from the football stadium, home of the league"
FOREIGN = ["包裹到现在还没有送到", "Mi paquete no ha llegado todavía", "Посылка не пришла"]
AWAY = [f"Automatic reply: at the bank until {day} May" for day in range(1, 21)]


@pytest.mark.parametrize("multi_label", [False, True])
def test_they_get_no_label_and_change_no_other_label(tiny_encoder, tmp_path, multi_label):
    dirty = [text + FOOTER * (n % 3 == 0) for n, text in enumerate(TEXTS)] + NON_ANSWERS + FOREIGN + AWAY + [""]
    corpus = Corpus(dirty)
    model = WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=multi_label).fit(corpus)
    predictions = model.label(corpus)
    clean = WTCClassifier(CLASSES, encoder=tiny_encoder, multi_label=multi_label).fit(TEXTS).predict(TEXTS)
    assert predictions.labels.tolist() == [*clean, *[""] * 31]
    reasons = ["no answer"] * 7 + ["other language"] * 3 + ["boilerplate"] * 20 + [""]
    assert predictions.columns()["no_label_reason"][len(TEXTS) :].tolist() == reasons
    assert not row_embeddings(corpus, model.encoders_, "cpu")[len(TEXTS) :].any()
    assert not len(corpus.words.find("home of").rows)

    model.save(tmp_path / "model")
    saved = WTCClassifier.load(tmp_path / "model")
    for row in (0, 280, 287, 290):  # alone, nothing would tell that it is boilerplate
        alone = saved.label([dirty[row]])
        assert np.allclose(alone.probabilities[0], predictions.probabilities[row], atol=1e-4)
        assert alone.reasons[0] == predictions.reasons[row]


def test_a_class_claims_them_by_a_word_or_a_correction(tiny_encoder, tmp_path):
    classes = CLASSES | {"Food": ["dinner", "nothing", "👍"], "Space": ["rocket", "answer*"]}
    texts = NON_ANSWERS + FOREIGN[:1] + TEXTS
    WTCClassifier(classes, encoder=tiny_encoder).fit(texts, corrections={0: "Money", 7: "Sport"}).save(tmp_path / "m")
    labels = WTCClassifier.load(tmp_path / "m").predict([*texts[:8], "N/A."])
    assert labels.tolist() == ["Money", "", "", "Food", "Food", "", "Food", "Sport", "Money"]


def test_a_class_that_is_named_as_a_non_answer_claims_with_any_word(tiny_encoder):
    model = WTCClassifier(CLASSES | {"Don't know": ["know", "-"]}, encoder=tiny_encoder).fit(TEXTS)
    assert model.predict(["I really don't know", "-", "n/a"]).tolist() == ["Don't know", "Don't know", ""]


def test_a_file_of_non_answers_is_refused(tiny_encoder):
    with pytest.raises(WTCError, match="besides non-answers"):
        WTCClassifier(CLASSES, encoder=tiny_encoder).fit(NON_ANSWERS)


def test_a_sizeable_minority_picks_the_encoder_wherever_its_rows_stand():
    english, settings = tiny_texts((900, 900, 900, 900))[0], Settings()
    chinese = [f"第{n}个包裹还没有送到" for n in range(400)]
    every_tenth = [chinese[n // 10] if n % 10 == 5 else english[n - (n + 5) // 10] for n in range(4_000)]
    for texts in (english + chinese, every_tenth, random.Random(0).sample(every_tenth, 4_000)):
        assert Corpus(texts).encoders(settings) == settings.multilingual_encoders
    assert Corpus(chinese[:40] + english).encoders(settings) == settings.encoders


def test_neither_boilerplate_nor_non_answers_pick_the_language():
    footer = "\nDiese Nachricht ist vertraulich und nur für den genannten Empfänger bestimmt, bitte sofort löschen."
    assert Corpus([text + footer for text in TEXTS[:40]] + ["不知道", "没有", "无", "Нет"]).language == "en"


def test_a_model_of_format_1_still_reads_and_labels_every_text():
    model = WTCClassifier.load(stored.FOLDER / "1/fits-none", "cpu")
    corpus = Corpus(NON_ANSWERS + FOREIGN[:1] + AWAY + TEXTS)
    assert corpus.ignored.rows == {"no answer": 7, "boilerplate": 20, "other language": 1}
    assert all(model.predict(corpus))
