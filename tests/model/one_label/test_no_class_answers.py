import numpy as np
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import WTCClassifier

TEXTS, LABELS = tiny_texts()
IS_FOOD = np.array(LABELS) == "Food"
NO_FOOD = {name: words for name, words in CLASSES.items() if name != "Food"}
NO_CLASS = {int(row): [] for row in np.flatnonzero(IS_FOOD)[:10]}


def test_no_class_counts_for_fits_none(tiny_encoder):
    model = WTCClassifier(NO_FOOD, encoder=tiny_encoder, other="Other", strictness=0)
    before, after = (model.fit(TEXTS, given).predict_proba(TEXTS) for given in (None, NO_CLASS))
    assert np.array_equal(after, model.fit(TEXTS, dict.fromkeys(NO_CLASS, "Other")).predict_proba(TEXTS))
    assert after[IS_FOOD, -1].mean() > max(0.8, before[IS_FOOD, -1].mean())


@pytest.mark.parametrize("preset", ["default", "paper-static"])
def test_without_fits_none_such_texts_do_no_harm(tiny_encoder, preset):
    said = WTCClassifier(NO_FOOD, preset, encoder=tiny_encoder).fit(TEXTS, NO_CLASS).predict(TEXTS)
    assert np.mean((said == LABELS)[~IS_FOOD]) > 0.9


def test_every_text_may_have_no_class(tiny_encoder):
    model = WTCClassifier(CLASSES, encoder=tiny_encoder).fit(TEXTS[:8], dict.fromkeys(range(8), ()))
    assert np.isfinite(model.predict_proba(TEXTS)).all()
