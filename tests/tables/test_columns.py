import datetime as dt
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core import WTCError
from wtc_core.tables import (
    AmbiguousDatesError,
    Table,
    column_dates,
    column_texts,
    doubt_about_text_column,
    find_column,
    guess_text_column,
    read_table,
)


@pytest.fixture(scope="module")
def sample():
    return read_table(Path(__file__).parents[2] / "assets" / "sample" / "messages.csv")


def dates(*cells, **options):
    return column_dates(Table(pd.DataFrame({"date": pd.Series(cells, dtype=object)})), "date", **options)


def test_the_text_column_is_guessed_and_others_get_a_question(sample):
    assert guess_text_column(sample) == "message"
    assert doubt_about_text_column(sample, "message") is None
    assert "like numbers" in doubt_about_text_column(sample, "id")
    assert doubt_about_text_column(sample, "date").endswith("Did you mean “message”?")


def test_long_ids_do_not_beat_short_texts():
    table = Table(pd.DataFrame({"a": [f"9f8e7d6c-5b4a-{n}-aaaa" for n in range(2)], "b": ["很好", "太贵"]}))
    assert guess_text_column(table) == "b"
    assert "like ids" in doubt_about_text_column(table, "a")


def test_find_column(sample):
    assert {find_column(sample, wanted) for wanted in (" MESSAGE", "4", 4)} == {"message"}
    with pytest.raises(WTCError, match="“id”, “date”"):
        find_column(sample, 0)


def test_missing_cells_are_empty_texts():
    table = Table(pd.DataFrame({"a": [None, float("nan"), 7, "NA"]}))
    assert column_texts(table, "a") == ["", "", "7", "NA"]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-02-13", "13/02/2024", "2/13/24 9:30 PM", "13.02.2024", "13 Feb 2024", "February 13, 2024"),
        *("2024-02-13T23:30:00-08:00", "2024/02/13 10:00:00 UTC", dt.date(2024, 2, 13), 45335),
    ],
)
def test_ways_to_write_a_date(cell):
    found = dates(cell, None)
    assert found[0].date() == dt.date(2024, 2, 13)
    assert pd.isna(found[1])


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDatesError):
        dates("01/02/2024")
    with pytest.raises(AmbiguousDatesError, match=r"“03/04/2024”.*both ways"):
        dates("13/02/2024", "02/13/2024", "03/04/2024")
    with pytest.raises(AmbiguousDatesError, match="“3/4/24”"):
        dates("13/02/2024", "3/4/24")
    assert dates("01/02/2024", day_first=False)[0].month == 1
    assert dates("01/02/2024", "13/02/2024")[0].month == 2


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["13/02/2024", "02/14/2024"], ["02-13", "02-14"]),
        (
            ["13/02/2024", "03/04/2024", "2/14/2024", "3/4/2024", "12/14/2024"],
            ["02-13", "04-03", "02-14", "03-04", "12-14"],
        ),
        (["03.04.2024", "2/14/24", "3/4/24 9:30", "2024-05-06"], ["04-03", "02-14", "03-04", "05-06"]),
        (["13/12/2024", "01/02/2024", "10/11/2024", 45335], ["12-13", "02-01", "11-10", "02-13"]),
    ],
)
def test_each_spelling_is_settled_by_the_dates_that_share_it(cells, days):
    assert dates(*cells).dt.strftime("%m-%d").tolist() == days


def test_the_answer_is_only_for_dates_in_doubt():
    cells = "13/02/2024", "03/04/2024", "2/14/2024", "10/11/2024"
    with pytest.raises(AmbiguousDatesError, match="10/11/2024"):
        dates(*cells)
    assert dates(*cells, day_first=False).dt.month.tolist() == [2, 4, 2, 10]
    assert dates(*cells, day_first=True).dt.month.tolist() == [2, 4, 2, 11]


@given(st.lists(st.tuples(st.dates(dt.date(2000, 1, 1), dt.date(2060, 1, 1)), st.booleans()), min_size=1))
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
def test_two_spellings_are_read_rightly_or_asked_about(days):
    cells = [f"{day:%d/%m/%Y}" if is_british else f"{day.month}/{day.day}/{day:%y}" for day, is_british in days]
    with suppress(AmbiguousDatesError):
        assert dates(*cells).dt.date.tolist() == [day for day, _ in days]


@pytest.mark.parametrize("cell", ["1001", "May", "", "1.2.3", "late on 2024-01-01"])
def test_not_dates(cell):
    assert dates(cell) is None
