import re
from dataclasses import replace

import numpy as np
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import LabelClass, WTCClassifier
from wtc_core.corpus.corpus import Corpus
from wtc_core.figures.model_report import report_for_model
from wtc_core.figures.report import ReportData, render_report
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.words.index import WordIndex

MARKUP = "</script><img src=x>"


@pytest.fixture(scope="module")
def fitted(tiny_encoder):
    texts = [f"{text} {MARKUP}" for text in tiny_texts((12, 8, 5, 5))[0]]
    corpus = Corpus([*texts, ""], language="en")
    classes = CLASSES | {MARKUP: ["nowhere"]}
    model = WTCClassifier(classes, encoder=tiny_encoder, other="Other").fit(corpus)
    return corpus, model, model.label(corpus)


def test_report_marks_what_is_unchecked_and_escapes_users_text(fitted):
    report = report_for_model(MARKUP, *fitted[:2], FinalLabels.of(fitted[2]))
    assert "unchecked counts" in report
    assert "Not checked" in report
    assert "<img src=x>" not in report
    assert report.count("</script>") == 2
    assert "data:image/png;base64" in report


def test_texts_can_be_left_out_even_of_the_map(fitted):
    starts = [text[:30] for text in fitted[0].texts if text]
    with_texts, without = (
        report_for_model("T", *fitted[:2], FinalLabels.of(fitted[2]), with_texts=keep) for keep in (True, False)
    )
    assert all(start in with_texts for start in starts)
    assert not any(start in without for start in starts)


SIGNATURES = [
    "Regards, Zelda Quillfeather 07700 900123",
    "ZELDA QUILLFEATHER zelda.q@example.com",
    "thanks, rose bush",
    "Mit freundlichen Grüßen Anna Koch",
    "我是王小明",
    "أنا ليلى",
    "“Will” ” Hope",
]


def private_report(fitted, signature):
    """With the signature in every place that the data can reach."""
    corpus, model, predictions = fitted
    texts = [text and f"{text} {signature}" for text in corpus.texts]
    classes = [LabelClass(each.name, (*each.words, signature), signature) for each in model.label_classes_]
    rows = np.arange(len(texts) - 1)
    features = model.transform(corpus).astype(np.float32)
    index, colours = WordIndex.build(texts, "en"), ["#336699"] * len(predictions.classes)
    shown = (
        index,
        classes,
        FinalLabels.of(predictions),
        colours,
        model.settings,
        model.encoders_,
        features,
        rows,
        features[rows, :2],
    )
    data = ReportData(signature, texts, *shown, cautions=[f"“Food” got “{signature}.csv”: no texts."])
    return render_report(replace(data, with_texts=False))


@pytest.fixture(scope="module")
def unsigned(fitted):
    return private_report(fitted, "nobody")


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_report_without_texts_is_the_same_whoever_signed_them(fitted, unsigned, signature):
    is_same = private_report(fitted, signature) == unsigned
    assert is_same


def test_a_report_without_texts_keeps_its_classes_and_warnings_and_has_no_picture(unsigned):
    page = unsigned.partition("<script>")[0]
    assert "“Food” got “…”: no texts." in page
    assert re.search(r"Sport</bdi></td><td>\d+", page)
    assert "<img" not in page
