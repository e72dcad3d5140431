import re
from dataclasses import replace

import numpy as np
import pytest

from tests.survey import CLASSES, survey
from wtc_core import LabelClass
from wtc_core.figures.report.render import ReportData, render_report
from wtc_core.model.settings import Settings
from wtc_core.stats.check import Sample

MARKUP = "</script><img src=x>"
SIGNATURES = [
    "Regards, Zelda Quillfeather 07700 900123",
    "ZELDA QUILLFEATHER zelda.q@example.com",
    "thanks, rose bush",
    "Mit freundlichen Grüßen Anna Koch",
    "我是王小明",
    "أنا ليلى",
    "“Will” ” Hope",
]


def report(analysis, **options):
    texts = analysis.table.frame["text"].tolist()
    return render_report(
        ReportData(analysis, texts, "text", "en", ["#369"] * 3, Settings(multi_label=True), [], **options)
    )


def words(page):
    return " ".join(re.sub("<.*?>", " ", page.partition("<script>")[0].partition("<body>")[2]).split())


def test_it_opens_with_findings_and_ends_with_the_method():
    page = report(survey(date="day", number="rating"), lines={"Stay": "We have a new cook."})
    sections = ["Findings", "Who says it", "Is it changing?", "Does it matter?", "In their words", "Tables", "Method"]
    assert re.findall("<h2>(.*)</h2>", page) == sections
    read = words(page)
    assert re.search("“North”, .0% (mention|complain about) “(Food|Stay)”, against .0%", read)
    assert "North 100 answers Staff 100% Food 60% ▲ Bed 20% South" in read
    assert "55% complain. We have a new cook." in read
    assert "Complaints “the soup was cold when it came.” Food" in read
    assert "unchecked counts" in read and "Not checked" in read


def test_a_starred_text_is_quoted_whole_under_its_theme_and_masked_unless_the_user_says_not():
    analysis = survey(signature="Ask Zelda on 07700 900123")
    masked, plain = (report(analysis, starred=[70], masks_starred=each) for each in (True, False))
    assert "Zelda" not in masked and "900123" not in masked
    assert re.search(r"Staff 100% mention it .* us\. \S+ on \[number\]” Staff", words(masked))
    assert "us. Ask Zelda on 07700 900123”" in words(plain)


def test_a_short_code_or_a_name_that_the_texts_repeat_is_still_a_group():
    assert "By site Group" in words(report(survey(sites=("e", "a")), with_texts=False))
    assert "By site Group" in words(report(survey(sites=("nurse", "kind"))))


def test_users_text_stays_text():
    classes = [LabelClass(f"{MARKUP}{n}", (MARKUP,), MARKUP, MARKUP) for n in range(3)]
    analysis = survey(classes=classes, signature=MARKUP, sites=(MARKUP + "!", "{{ 7*7 }}"), date="day", number="rating")
    page = report(analysis, title=MARKUP, lines={MARKUP: MARKUP}, starred=[0], masks_starred=False, cautions=[MARKUP])
    assert "<img src=x>" not in page and "\\u003cimg" not in page
    assert page.count("</script>") == 2
    assert "{{ 7*7 }}" in page


def private_report(signature):
    """With the signature in every place that the data can reach."""
    classes = [replace(each, words=(*each.words, signature), description=signature) for each in CLASSES]
    analysis = survey(("site", "text", "who", "signed"), classes, signature)
    cautions = [f"“Food” got “{signature}.csv”: no texts."]
    return report(analysis, source=signature, starred=[0], masks_starred=False, cautions=cautions, with_texts=False)


@pytest.fixture(scope="module")
def unsigned():
    return private_report("anonymous")


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_report_without_texts_is_the_same_whoever_signed_them(unsigned, signature):
    is_same = private_report(signature) == unsigned
    assert is_same


def test_a_report_without_texts_keeps_its_classes_groups_and_warnings(unsigned):
    read = words(unsigned)
    assert "“Food” got “…”: no texts." in read
    assert "North 100 answers" in read and "Answers in no group here: 9." in read
    assert "A breakdown is left out" in read
    assert "soup" not in read


@pytest.mark.parametrize("rows", [0, 1, 12])
def test_a_base_with_next_to_nobody_in_it_still_makes_a_report(rows):
    analysis = replace(survey(date="day", number="rating", weight="weight"), members=np.arange(200) < rows)
    assert f"Base: {rows} answer" in words(report(analysis, starred=[0, 199]))


def test_with_several_labels_the_check_gives_precision_and_recall():
    analysis, rows = survey(), np.arange(0, 200, 2)
    sample = Sample(rows, analysis.labels.raw.chosen[rows] & [True, False, True])
    read = words(report(replace(analysis, sample=sample), checks={"all texts": sample}))
    assert re.search(r"Of the model.s labels 87% \(.*?\) were right, and it found 100%", read)
    assert "Corrected by the blind check" in read and "unchecked" not in read
