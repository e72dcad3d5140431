import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest, ttest_ind

from tests.synthetic import labels_of, members_of
from wtc_core.errors import WTCError
from wtc_core.figures import finding_figures as figures
from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.analysis import Analysis, AnalysisChoices
from wtc_core.stats.check import Sample
from wtc_core.stats.groups import Regrouping
from wtc_core.tables import Table
from wtc_core.words.classes import LabelClass

CLASSES = [LabelClass("A", ("a",), parent="Care"), LabelClass("B", ("b",), parent="Care"), LabelClass("C", ("c",))]


def analysis_of(labels, columns=None, classes=CLASSES, sample=None, arrays=None, **choices):
    chosen = labels if isinstance(labels, np.ndarray) else members_of(labels, "ABC")
    table = Table(pd.DataFrame(columns or {"row": range(len(chosen))}))
    final = labels_of(chosen, [each.name for each in classes], **arrays or {})
    return Analysis(final, classes, table, AnalysisChoices(**choices), sample=sample)


def by_name(topics, values):
    return {topic.name: value for topic, value in zip(topics, np.asarray(values).tolist(), strict=True)}


def place_of(found, name):
    return [topic.name for topic in found.topics].index(name)


def test_a_respondent_counts_once_in_a_theme_and_topics_are_ranked():
    found = analysis_of(["A|B", "B", "B|C", "C", "C", "C", ""]).overview
    assert list(by_name(found.topics, found.counts).items()) == [
        ("C", 4), ("Care", 3), ("B", 3), ("A", 1), ("(no class)", 1),
    ]  # fmt: skip
    exact = binomtest(4, 7).proportion_ci()
    assert found.shares[0].ends == pytest.approx((4 / 7, exact.low, exact.high))


def test_praise_and_complaint_in_one_theme_are_mixed_there_and_count_in_both_tables():
    sentiment = np.array([[1, 3, 1], [3, 1, 1], [2, 2, 2]], np.int8)
    analysis = analysis_of(["A|B", "A", "B"], arrays={"sentiment": sentiment})
    found = analysis.overview
    assert by_name(found.topics, found.tone_counts) == {
        "Care": [0, 1, 1, 1],
        "A": [1, 0, 0, 1],
        "B": [0, 0, 1, 1],
        "C": [0] * 4,
    }
    assert [analysis.mentions(each).rows(0).tolist() for each in (Sentiment.POSITIVE, Sentiment.NEGATIVE)] == [
        [0],
        [0, 1],
    ]


def test_non_answers_are_in_the_base_only_if_asked_for_and_boilerplate_never():
    arrays = {"reasons": np.array([0, 0, Reason.NO_ANSWER, Reason.NO_ANSWER, Reason.BOILERPLATE], np.uint8)}
    without, including = (
        analysis_of(["A", "C", "", "", ""], arrays=arrays, with_non_answers=way) for way in (False, True)
    )
    assert without.base_note == "Base: 2 answers. Left out: 2 with no answer, 1 with only boilerplate."
    shares = by_name(including.overview.topics, including.overview.shares.value)
    assert (including.overview.base, shares["A"], shares["(no answer)"]) == (4, 0.25, 0.5)


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 999), st.floats(0, 0.9))
def test_counts_and_checked_shares_are_those_of_the_export(seed, cut_off):
    random = np.random.default_rng(seed)
    chosen, truth, given_labels = random.random((3, 200, 3)) < 0.3
    is_corrected, reasons = random.random(200) < 0.1, (random.random(200) < 0.2).astype(np.uint8)
    analysis = analysis_of(chosen, arrays={"reasons": reasons}, sample=Sample(np.arange(90), truth[:90]))
    raw = replace(analysis.labels.raw, confidence=random.random(200))
    labels = type(analysis.labels)(raw, given_labels & is_corrected[:, None], is_corrected, cut_off)
    found, exported = replace(analysis, labels=labels).overview, labels.shares(sample=analysis.sample)
    places, counts = [place_of(found, name) for name in "ABC"], by_name(found.topics, found.counts)
    assert (found.base, counts.get("(unsure)", 0)) == (exported.texts, exported.unsure)
    assert [*found.counts[places], counts.get("(no class)", 0)] == exported.counts.tolist()
    assert found.checked.value[places] == pytest.approx(exported.checked.value[:3])
    assert (found.checked.low[places] <= exported.checked.low[:3]).all()


def test_a_cross_tab_marks_real_differences_and_never_a_small_base():
    labels = ["A"] * 60 + ["C"] * 40 + ["A"] * 20 + ["C"] * 80 + ["A"] * 10 + ["A"] * 5
    ward = ["north"] * 100 + ["south"] * 100 + ["east"] * 10 + [None] * 5
    analysis = analysis_of(labels, {"ward": ward}, by=("ward",))
    table = analysis.cross_tab()
    (banner,), a = table.banners, place_of(table, "A")
    assert (banner.groups.names, banner.tally.bases.tolist()) == (["north", "south", "east"], [100, 100, 10])
    assert (table.total.bases[0], banner.left_out, banner.tally.is_small.tolist()) == (215, 5, [False, False, True])
    assert (banner.tally.shares[a].tolist(), banner.marks[a].tolist()) == ([0.6, 0.2, 1], [1, -1, 0])
    assert banner.rows(a, 1).tolist() == list(range(100, 120))
    assert analysis.findings[0].sentence == "Where “ward” is “south”, 80% mention “C”, against 36% of the rest."


def test_weights_act_as_repeated_rows_on_shares_and_shrink_the_base_of_tests():
    labels, ward = (["A"] * 60 + ["C"] * 40) + (["A"] * 40 + ["C"] * 60), ["north"] * 100 + ["south"] * 100
    weight, rating = np.tile([1, 1, 1, 1, 12], 40), np.arange(200) % 7
    columns = {"ward": ward, "w": weight, "rating": rating}
    weighted = analysis_of(labels, columns, by=("ward",), weight="w", number="rating")
    repeated = {name: np.repeat(cells, weight) for name, cells in columns.items()}
    plain = analysis_of(list(np.repeat(labels, weight)), repeated, by=("ward",), number="rating")
    ours, theirs = (each.cross_tab().banners[0] for each in (weighted, plain))
    assert ours.tally.shares == pytest.approx(theirs.tally.shares)
    assert weighted.means().mean.value == pytest.approx(plain.means().mean.value, nan_ok=True)
    assert ours.tally.effective_bases == pytest.approx([320**2 / 2960] * 2)
    assert not ours.marks.any()
    assert analysis_of(labels, columns, by=("ward",)).cross_tab().banners[0].marks.any()


@pytest.mark.parametrize("cells", [["1", "heavy"], ["1", "-2"], ["0", ""]])
def test_a_column_that_cannot_be_the_weight_is_refused(cells):
    with pytest.raises(WTCError, match="cannot be the weight"):
        analysis_of(["A", "B"], {"w": cells}, weight="w").mentions()


def test_weights_may_have_decimal_commas_and_a_blank_leaves_its_row_out():
    analysis = analysis_of(["A", "B", "C"], {"w": ["1,250", "2,500", ""]}, weight="w")
    assert analysis.mentions().weights.tolist() == [1.25, 2.5, 0]
    assert analysis.base_note.endswith("Left out: 1 with no weight.")


def test_the_check_corrects_a_weighted_share():
    truth = members_of(["A", "C"] * 500, "ABC")
    sample, weights = Sample(np.arange(200), truth[:200]), {"w": [3, 1] * 500}
    found = analysis_of(["A"] * 1000, weights, sample=sample, weight="w").overview
    for name in ("Care", "A"):
        assert found.checked.value[place_of(found, name)] == pytest.approx(0.75, abs=0.01)


def test_a_difference_that_is_only_the_models_error_is_dropped_once_the_check_shows_it():
    ward, labels = ["north"] * 500 + ["south"] * 500, ["A"] * 500 + ["C"] * 500
    rows = np.r_[0:60, 500:560]
    found = {
        name: analysis_of(labels, {"ward": ward}, sample=Sample(rows, members_of(truth, "ABC")), by=("ward",)).findings
        for name, truth in {"right": ["A"] * 60 + ["C"] * 60, "wrong": ["C"] * 60 + ["A"] * 60}.items()
    }
    assert {each.check for each in found["right"]} == {"The blind check bears this out."}
    assert found["wrong"] == []


def test_a_group_with_few_answers_stays_unchecked():
    sample = Sample(np.arange(100), members_of(["A"] * 100, "ABC"))
    analysis = analysis_of(["A"] * 1000, {"ward": (["north"] * 9 + ["south"]) * 100}, sample=sample, by=("ward",))
    assert np.isnan(analysis.cross_tab().banners[0].checked.value[0]).tolist() == [False, True]


def test_time_keeps_its_gaps_and_leaves_out_rows_with_no_date():
    dates = ["2025-01-10"] * 200 + ["2025-02-10"] * 200 + ["2025-06-10"] * 200 + [""] * 7
    labels = (["A"] * 40 + ["C"] * 160) * 2 + ["A"] * 100 + ["C"] * 107
    analysis = analysis_of(labels, {"date": dates}, date="date", period="month")
    found = analysis.trend()
    care = place_of(found, "Care")
    assert (found.names, found.undated) == (["Jan 2025", "Feb 2025", "Jun 2025"], 7)
    assert (found.latest.names, found.latest.marks[care]) == (("Feb 2025", "Jun 2025"), 1)
    assert "The share who mention “A” rose from 20% in Feb 2025 to 50% in Jun 2025." in [
        each.sentence for each in analysis.findings
    ]
    line, dots = figures.trend_figure(found, [care], ["red"] * len(found.topics)).data
    assert [day[:7] for day in dots.x] == ["2025-01", "2025-02", "2025-06"]
    assert line.y == (0.2, 0.2, None)


def test_a_slow_rise_is_found_though_no_month_differs_from_the_last():
    months = np.repeat(np.arange(1, 13), 100)
    labels = np.where(np.tile(np.arange(100), 12) < 10 + 2 * months, "A", "C")
    found = analysis_of(list(labels), {"date": [f"2025-{m:02}-01" for m in months]}, date="date").trend()
    a = place_of(found, "A")
    assert (found.latest.marks[a], found.drift.marks[a]) == (0, 1)
    assert found.drift.names == ("Jan 2025 to Jun 2025", "Jul 2025 to Dec 2025")


def test_means_agree_with_welchs_test_and_skip_values_that_are_left_out():
    random = np.random.default_rng(0)
    has, rating = np.arange(900) < 300, random.integers(1, 5, 900)
    rating = np.where(np.arange(900) % 10, rating + has, 9)
    off = {"rating": Regrouping({"9": ""})}
    found = analysis_of(list(np.where(has, "A", "C")), {"rating": rating}, number="rating", regroupings=off).means()
    a, on_scale = place_of(found, "A"), rating < 9
    welch = ttest_ind(rating[has & on_scale], rating[~has & on_scale], equal_var=False).confidence_interval()
    assert (found.gap.low[a], found.gap.high[a]) == pytest.approx((welch.low, welch.high), abs=0.003)
    assert (found.mean.value[a], found.counts[a], found.marks[a]) == (
        pytest.approx(rating[has & on_scale].mean()),
        270,
        1,
    )


@pytest.mark.parametrize("weight", ["", "w"])
def test_columns_of_noise_seldom_give_a_finding(weight):
    random = np.random.default_rng(0)
    classes = [LabelClass(f"c{k}", ("a",), parent=f"t{k % 4}") for k in range(20)]
    chosen, claims = random.random((600, 20)) < 0.3 / np.arange(1, 21), 0
    for _ in range(40):
        columns = {
            "g": random.integers(4, size=600),
            "n": random.geometric(0.6, 600),
            "w": random.lognormal(0, 0.7, 600),
        }
        claims += bool(analysis_of(chosen, columns, classes, by=("g",), number="n", weight=weight).findings)
    assert claims <= 4


@pytest.mark.parametrize("labels", [["A"], ["", ""], ["A", "A", "A"]])
@pytest.mark.parametrize("is_empty", [False, True])
def test_next_to_nothing_gives_empty_answers_and_no_error(labels, is_empty):
    columns = {"g": ["x"] * len(labels), "n": [1] * len(labels), "date": ["2025-01-01"] * len(labels)}
    analysis = analysis_of(labels, columns, by=("g", "n"), number="n", date="date")
    analysis = replace(analysis, members=np.full(len(labels), not is_empty))
    assert analysis.findings == []
    assert analysis.overview.base == len(labels) * (not is_empty)


def test_choices_survive_json_with_the_order_of_a_regrouping():
    choices = AnalysisChoices(("a",), {"a": Regrouping({"z": "Top", "b": ""}, (1.5,))}, "w", True, "d", False)
    again = AnalysisChoices.from_json(json.loads(json.dumps(choices.to_json(), sort_keys=True)))
    assert (again, list(again.regroupings["a"].groups)) == (choices, ["z", "b"])


def test_names_stay_text_in_every_figure():
    name = "<a href='x'>$x$%{y}"
    classes = [LabelClass(name, ("a",), parent=name + "!"), *CLASSES[1:]]
    columns = {name: [1, 2] * 40, "g": [name, "b"] * 40, "date": ["2025-01-01", "2025-02-01"] * 40}
    analysis = analysis_of(["A", "C"] * 40, columns, classes, by=("g",), number=name, date="date")
    colours = figures.topic_colours(analysis.overview.topics, ["red"] * 3)
    drawn = [
        figures.overview_figure(analysis.overview, colours),
        figures.groups_figure(analysis.cross_tab().banners[0], 0, "red"),
        figures.trend_figure(analysis.trend(), [0, 1], colours),
        figures.means_figure(analysis.means()),
    ]
    for figure in drawn:
        written = str(figure.to_dict())
        assert "&lt;a href" in written
        assert not any(raw in written for raw in ("<a ", "$x", "%{y"))
