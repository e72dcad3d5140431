import numpy as np
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.stats.columns import column_kinds, read_column
from wtc_core.stats.groups import Regrouping, column_groups
from wtc_core.tables import Table, concat_tables, load_table, read_table, save_table


def column_of(cells):
    return read_column(Table(pd.DataFrame({"q": pd.Series(cells, dtype=object)})), "q")


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree|Don’t know",
        "Very dissatisfied|Somewhat dissatisfied|Neutral|Fairly satisfied|Very satisfied",
        "Not at all likely|Not very likely|Somewhat likely|Extremely likely",
        "Very difficult|Difficult|Easy|Very easy",
        "Very poor|Poor|Neither good nor poor|Good|Very good|N/A",
        "Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely|Sometimes|Often|Always",
        "Under 18|18-24|25-64|65+|Prefer not to say",
        "Less than £5,000|£5,000 to £19,999|£20,000 or more",
        "1 - Awful|2|9|10 - Superb",
        "-1|0|2|10",
        "Less than 6 months|6 months to 1 year|1-2 years|More than 2 years",
        "Wave 2|Wave 10",
        "January|February|April|December",
    ],
)
def test_a_scale_keeps_its_own_order(scale):
    steps = scale.split("|")
    assert column_groups(column_of(sorted(steps) + steps[-1:] * 3)).names == steps


def test_other_values_go_by_size_whatever_their_capitals_and_are_few():
    groups = column_groups(column_of(["111", "Other", "Other", "North", " north", "North", None, ""]))
    assert (groups.names, groups.of_row.tolist()) == (["North", "111", "Other"], [1, 2, 2, 0, 0, 0, -1, -1])
    many = column_groups(column_of([f"shop {chr(0x4E00 + n)}" for n in range(500)]))
    assert (len(many.names), many.names[-1]) == (25, "(all others)")


def test_values_can_be_merged_reordered_and_left_out():
    groups = column_groups(
        column_of([1, 2, 3, 4, 5.0, 9]), Regrouping({"5": "Good", "4": "Good", "1": "Poor", "2": "Poor", "9": ""})
    )
    assert (groups.names, groups.of_row.tolist()) == (["Good", "Poor", "3"], [1, 1, 2, 0, 0, -1])


def test_numbers_fall_into_round_bands_or_the_users_own():
    ages = column_of([*range(18, 80), "refused"])
    assert column_groups(ages).names == ["Under 30", "30 to 39", "40 to 54", "55 to 64", "65 or more"]
    groups = column_groups(ages, Regrouping(starts=(65, 25)))
    assert (groups.names, np.bincount(groups.of_row + 1).tolist()) == (
        ["Under 25", "25 to 64", "65 or more"],
        [1, 7, 40, 15],
    )


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=13, unique=True), st.sampled_from([1, 0.001]), st.integers(0, 200)
)
def test_bands_keep_the_order_of_the_numbers(numbers, unit, zeros):
    numbers = np.sort([*numbers, *[0] * zeros]) * unit
    groups = column_groups(column_of(numbers.tolist()))
    assert (np.diff(groups.of_row) >= 0).all()
    assert 0 == groups.of_row[0] < groups.of_row[-1] < len(set(groups.names)) <= 5


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "2"], [1.5, 2]),
        (["£1,500", "£20"], [1500, 20]),
        (["1.234,5", "3%"], [1234.5, 3]),
        (["Good", "Poor", "Fair", "Don't know"], [3, 1, 2, np.nan]),
        (["1 - Awful", "5 - Superb"], [1, 5]),
        (["0 Not at all", *"123456789", "10 Certain", "99 - Don't know"], [*range(11), np.nan]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, numbers):
    assert column_of(cells).scores()[0] == pytest.approx(numbers, nan_ok=True)


def test_a_column_shows_its_question_and_is_offered_for_what_it_suits():
    frame = pd.DataFrame({"Q1": ["Good", "Poor"] * 10, "when": ["01/02/2025"] * 20, "w": [0.5, 1.5] * 10})
    frame["comment"] = [f"my {chr(97 + n)} words" for n in range(20)]
    table = Table(frame, (tuple(frame), ("How was it?", "", "", ""), ('{"ImportId":"Q1"}',) * 4))
    assert [read_column(table, name).wording for name in ("Q1", "w")] == ["How was it?", "w"]
    kinds = column_kinds(table)
    assert (kinds.groups, kinds.dates, kinds.numbers, kinds.weights) == (["Q1", "w"], ["when"], ["Q1", "w"], ["w"])


def test_an_spss_scale_keeps_the_order_of_its_codes_in_any_language(tmp_path):
    labels = {"Q1": {1: "Schlecht", 2: "Mittel", 4: "Gut", 99: "Refused"}}
    pyreadstat.write_sav(pd.DataFrame({"Q1": [99, 4, 4, 3, 1, 2]}), tmp_path / "a.sav", variable_value_labels=labels)
    save_table(read_table(tmp_path / "a.sav"), tmp_path / "kept")
    column = read_column(concat_tables([load_table(tmp_path / "kept").renamed({"Q1": "q"})] * 2), "q")
    assert column_groups(column).names == ["Schlecht", "Mittel", "3", "Gut", "Refused"]
    assert column.scores()[0][:6] == pytest.approx([np.nan, 4, 4, 3, 1, 2], nan_ok=True)
