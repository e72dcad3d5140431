import inspect
import pickle
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

import wtc_core
from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, LabelClass, WTCClassifier, WTCError
from wtc_core.labels.given import class_numbers
from wtc_core.model import classifier
from wtc_core.words.classes import as_classes

TEXTS, LABELS = tiny_texts((20, 16, 12, 12))
SOME = [label if row % 3 else None for row, label in enumerate(LABELS)]


@pytest.fixture
def model(tiny_encoder):
    return WTCClassifier(CLASSES, encoder=tiny_encoder, epochs=1)


def test_parameters_are_kept_as_given_cloned_and_changed(model, tiny_encoder):
    params = {"classes": CLASSES, "preset": "default", "device": "auto", "encoder": tiny_encoder, "epochs": 1}
    copy = clone(model.fit(TEXTS))
    assert copy.get_params() == params
    assert "epochs=1" in repr(copy)
    check_is_fitted(model)
    for use in (check_is_fitted, lambda copy: copy.predict(TEXTS)):
        with pytest.raises(NotFittedError):
            use(copy)
    copy.set_params(preset="paper-static", other="Other")
    assert (copy.settings.epochs, copy.settings.pretrain_epochs, copy.classes_[-1]) == (1, 5, "Other")
    with pytest.raises(WTCError, match="no setting"):
        copy.set_params(eta=3, etta=1)
    assert "eta" not in copy.get_params()


def test_new_parameters_leave_a_trained_model_alone(model):
    before = model.fit(TEXTS).predict_proba(TEXTS)
    assert np.array_equal(model.set_params(multi_label=True, other="Other").predict_proba(TEXTS), before)


def test_it_is_a_last_or_a_middle_step_of_a_pipeline(model):
    table = pd.DataFrame({"text": TEXTS})
    last = make_pipeline(FunctionTransformer(lambda table: table["text"]), model)
    assert last.fit(table).score(table, SOME) > 0.9
    assert make_pipeline(clone(model), LogisticRegression()).fit(TEXTS, LABELS).score(TEXTS, LABELS) > 0.9


def test_cross_validation_and_search(model):
    assert np.mean(cross_val_predict(model, TEXTS, LABELS, cv=2) == LABELS) > 0.9
    assert np.mean(cross_val_predict(model, TEXTS, SOME, cv=2) == LABELS) > 0.9
    assert GridSearchCV(model, {"eta": [0]}, cv=KFold(2), refit=False).fit(TEXTS, SOME).best_score_ > 0.9


def test_numbered_labels_are_taken_only_where_they_cannot_be_misread(model):
    with pytest.raises(WTCError, match="sorted order"):
        cross_val_predict(model, TEXTS, LABELS, cv=2, method="predict_proba")
    model.set_params(classes=dict(sorted(CLASSES.items())))
    probabilities = cross_val_predict(model, TEXTS, LABELS, cv=2, method="predict_proba")
    assert np.mean(np.array(model.classes_)[probabilities.argmax(1)] == LABELS) > 0.9


def test_a_pickle_labels_alike_and_holds_no_text(model):
    assert pickle.loads(pickle.dumps(model)).get_params() == model.get_params()
    corpus = Corpus(TEXTS)
    pickled = pickle.dumps(model.fit(corpus))
    assert np.array_equal(pickle.loads(pickled).predict_proba(TEXTS), model.predict_proba(corpus))
    assert TEXTS[0].encode() not in pickled


@pytest.mark.parametrize("changes", [{}, {"multi_label": True}, {"other": "Other"}], ids=str)
def test_every_form_of_labels_reaches_the_training(model, monkeypatch, changes):
    seen, fit_model = [], classifier.fit_model
    monkeypatch.setattr(classifier, "fit_model", lambda *given: seen.append(given[2]) or fit_model(*given))
    y = ["Food", None, np.nan, "", [], ["Sport", "Money"], "Food", *[pd.NA] * (len(TEXTS) - 7)]
    model.set_params(**changes).fit([*TEXTS, ""], pd.Series([*y, "Food"])[::-1].iloc[::-1], corrections={6: "space"})
    assert seen == [{0: [2], 3: [], 4: [], 5: [0, 1], 6: [3]}]
    assert np.isfinite(model.predict_proba(TEXTS)).all()


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        (pd.Series(["2", None, "10"], index=[2, 0, 1], dtype="category"), {0: [1], 2: [2]}),
        (pa.array(["1|10", None, ""]), {0: [0, 2], 2: []}),
        (pa.array([["1", "2"], None, []]), {0: [0, 1], 2: []}),
        (np.array([10, np.nan, 1]), {0: [2], 2: [0]}),
        ({np.int64(1): {"2"}, 2: None}, {1: [1]}),
    ],
)
def test_labels_from_other_libraries(y, expected):
    assert class_numbers(y, 3, ["1", "2", "10"], multi_label=True) == expected


@pytest.mark.parametrize(
    ("y", "message"),
    [(["A"], "2 texts but 1 labels"), ("AB", "as a list"), (np.eye(2), "not the name"), ({"A": 0}, "text A")],
)
def test_mistaken_labels_are_named(y, message):
    with pytest.raises(WTCError, match=message):
        class_numbers(y, 2, ["A", "B"], multi_label=True)


def test_classes_as_names_or_with_typed_words(model):
    assert np.mean(model.set_params(classes=["football", "bank"]).fit(TEXTS).predict(["goal"]) == "football") == 1
    expected = [LabelClass("A", ("parcel", "courier van", "1,000"))]
    for words in ("parcel, courier van; 1,000", ["parcel, courier van", "1,000"]):
        assert as_classes({"A": words}) == as_classes([LabelClass("A", words)]) == expected
    assert as_classes({"A": None, "B": np.nan}) == as_classes(np.array(["A", "B"]))


@pytest.mark.parametrize(
    ("classes", "message"),
    [(["top up", "Top_up"], "read as one"), ("A, B", "list of names"), ([("A", ["a"]), "B"], "must be a string")],
)
def test_mistaken_classes_are_named(classes, message):
    with pytest.raises(WTCError, match=message):
        WTCClassifier(classes)


def test_nulls_are_empty_and_half_an_emoji_is_no_crash(model):
    column = pa.array(["goal", None])
    for texts in (column, pa.chunked_array([column]), list(column), pd.Series(column, dtype="string[pyarrow]")):
        assert Corpus(texts).texts == ["goal", ""]
    model.set_params(classes=CLASSES | {"Sport": "football, \ud83d"}).fit([*TEXTS, "tax \ud83d"])
    assert model.predict(["goal match \ude00"]).tolist() == ["Sport"]


@given(st.text(st.characters() | st.sampled_from(["\ud83d", "\ude00", "\ufeff"])))
def test_texts_can_always_be_encoded_and_whole_ones_are_unchanged(text):
    (kept,) = Corpus([text]).texts
    assert kept.encode().decode() == text or re.search("[\ud800-\udfff]", text)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([b"goal", b"tax"], "Text 0 is bytes"),
        (pa.array([b"goal"]), "is bytes"),
        (["goal", ["tax", "bank"]], "Text 1 is a list"),
        (np.array([["goal"], ["tax"]]), "one column"),
        (pa.table({"text": ["goal"]}), "one column"),
        (None, "as a list"),
    ],
)
def test_what_is_no_text_is_named(model, texts, message):
    with pytest.raises(WTCError, match=message):
        model.fit(texts)


def test_every_public_parameter_has_its_line():
    methods = [getattr(WTCClassifier, name) for name in vars(WTCClassifier) if not re.match("_|set_.*_request", name)]
    for each in [
        *(getattr(wtc_core, name) for name in wtc_core._LAZY),
        *filter(callable, methods),
    ]:
        names = set(inspect.signature(each).parameters) - {"self", "settings"}
        names |= set(classifier.SETTING_NAMES if each is WTCClassifier else ())
        assert names - set(re.findall(r"^\s+(\w+): ", each.__doc__ or "", re.MULTILINE)) == set(), each
