import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import WTCClassifier
from wtc_core.insights.report import report_for_model
from wtc_core.model.corpus import Corpus

MARKUP = "</script><img src=x>"


@pytest.fixture(scope="module")
def fitted(tiny_encoder):
    texts = [f"{text} {MARKUP}" for text in tiny_texts((12, 8, 5, 5))[0]]
    corpus = Corpus([*texts, ""], language="en")
    classes = CLASSES | {MARKUP: ["nowhere"]}
    model = WTCClassifier(classes, encoder=tiny_encoder, other="Other").fit(corpus)
    return corpus, model, model.label(corpus)


def test_report_marks_what_is_unchecked_and_escapes_users_text(fitted):
    report = report_for_model(MARKUP, *fitted)
    assert "unchecked counts" in report
    assert "Not checked" in report
    assert "<img src=x>" not in report
    assert report.count("</script>") == 2
    assert "data:image/png;base64" in report


def test_texts_can_be_left_out_even_of_the_map(fitted):
    starts = [text[:30] for text in fitted[0].texts if text]
    with_texts, without = (report_for_model("T", *fitted, with_texts=keep) for keep in (True, False))
    assert all(start in with_texts for start in starts)
    assert not any(start in without for start in starts)
