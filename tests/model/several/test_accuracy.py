"""With the real encoders. The answers in gym_survey.tsv are model-written and model-labelled."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from wtc_core import Corpus, WTCClassifier

SURVEY = pd.read_csv(Path(__file__).with_name("gym_survey.tsv"), sep="\t", dtype=str, keep_default_na=False)
CLASSES = {
    "Cleanliness": "clean, dirty",
    "Price": "price, expensive",
    "Staff": "staff, trainers",
    "Parking": "parking, car park",
    "Equipment": "equipment, machines",
    "Classes": "class, yoga",
    "Opening hours": "opening hours, open",
    "Crowding": "crowded, busy",
    "Childcare": "creche, childcare",
}
TRUTH = np.array([[name in label.split("|") for name in CLASSES] for label in SURVEY["label"]])
CORPUS = Corpus(SURVEY["text"])


@pytest.fixture(scope="module")
def model():
    return WTCClassifier(CLASSES, multi_label=True).fit(CORPUS)


def test_a_survey_is_coded_far_better_than_by_its_words(model):
    chosen, matched = model.label(CORPUS).chosen, CORPUS.words.class_counts(model.label_classes_).toarray() > 0
    ours, words = (f1_score(TRUTH, each, average="micro") for each in (chosen, matched))
    assert ours > max(0.8, words + 0.08)
    assert 0.8 < chosen.sum() / TRUTH.sum() < 1.25
    assert not chosen[:, -1].any()


def test_texts_that_say_nothing_or_fit_nothing_get_no_class(model):
    reasons = model.label(CORPUS).no_label_reasons[SURVEY["label"] == ""].tolist()
    assert reasons.count("no answer") == 7
    assert reasons.count("no class") >= 2


def test_a_subject_in_the_middle_of_a_long_text_is_found(model):
    aside = "We went to see my aunt last week, and then we had lunch by the river. It rained all afternoon. " * 30
    (found,) = model.evidence([f"{aside}The showers were disgustingly dirty. {aside}"])
    assert found["Cleanliness"] == "The showers were disgustingly dirty."
