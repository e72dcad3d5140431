from dataclasses import replace

import numpy as np
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, LabelClass, WTCClassifier, WTCError, read_classes
from wtc_core.model.constants import CONSTANTS
from wtc_core.model.rules import with_rules
from wtc_core.tables import write_table
from wtc_core.words.classes import as_classes
from wtc_core.words.classes_file import classes_table

TEXTS, _ = tiny_texts()
SPORT, MONEY, FOOD, SPACE = as_classes(CLASSES)
RULED = [replace(SPORT, unless=("referee",)), MONEY, FOOD, replace(SPACE, words=("rocket",), words_only=True)]


def holds(word):
    return np.array([word in text.split() for text in TEXTS])


@pytest.mark.parametrize("changes", [{}, {"multi_label": True}, {"other": "Other"}], ids=str)
def test_rules_decide_in_training_and_in_a_saved_model(tiny_encoder, tmp_path, changes):
    WTCClassifier(RULED, encoder=tiny_encoder, **changes).fit(TEXTS).save(tmp_path / "model")
    predictions = WTCClassifier.load(tmp_path / "model").label(TEXTS)
    assert np.array_equal(predictions.chosen[:, 3], holds("rocket"))
    assert not predictions.chosen[holds("referee"), 0].any()
    assert predictions.chosen[holds("football") & ~holds("referee"), 0].mean() > 0.9
    assert predictions.is_labelled.all()
    assert "multi_label" in changes or np.allclose(predictions.probabilities.sum(1), 1)


@pytest.mark.parametrize(("other", "label", "reason"), [(None, "", "no class"), ("Other", "Other", "")])
def test_a_text_that_rules_leave_no_class(tiny_encoder, other, label, reason):
    brands = [LabelClass("rocket", words_only=True), LabelClass("soup", words_only=True)]
    predictions = WTCClassifier(brands, encoder=tiny_encoder, other=other).fit(TEXTS).label(["moon star", "the soup"])
    assert predictions.labels.tolist() == [label, "soup"]
    assert predictions.no_label_reasons.tolist() == [reason, ""]


def test_a_typed_word_settles_a_short_text_but_not_a_long_one_or_a_sure_one():
    classes = [LabelClass("Ward", ("noise",)), LabelClass("Food", ("meal",))]
    corpus = Corpus(["Less noise at night", "noise " + "and so on " * 30, "no noise", "noise at the meal"])
    before = np.array([[0.3, 0.7], [0.3, 0.7], [0.01, 0.99], [0.3, 0.7]], np.float32)
    assert with_rules(before, corpus, classes, False, CONSTANTS).argmax(1).tolist() == [0, 1, 1, 1]


def test_rules_survive_the_classes_file(tmp_path):
    classes = [*RULED, LabelClass("Tea", ("tea",), not_forms=("teas",))]
    write_table(classes_table(classes), tmp_path / "classes.csv")
    assert read_classes(tmp_path / "classes.csv") == classes
    (tmp_path / "typed.csv").write_text('Class;Words;Exclude;Words only\nA;x;"y, z";TRUE\nB;w;;perhaps\n')
    with pytest.raises(WTCError, match="“B”, the column “words_only” says “perhaps”"):
        read_classes(tmp_path / "typed.csv")
