import datetime as dt
import struct

import pandas as pd
import pyreadstat
import pytest

from wtc_core import WTCError, limits
from wtc_core.tables import (
    column_dates,
    column_texts,
    find_column,
    guess_text_column,
    read_chunks,
    read_table,
    write_table,
)

TEXTS = ["Très lent, " * 60 + "hélas", "", "价格有点贵"]
WORDING = ("", "How was it", "Why do you say that", "Day")


@pytest.fixture(params=["a.sav"])
def survey(tmp_path, request):
    frame = pd.DataFrame({"id": [1, 2, None], "Q1": [1, 3, 99], "Q2": TEXTS, "day": [dt.date(2024, 2, 1)] * 3})
    pyreadstat.write_sav(
        frame,
        tmp_path / request.param,
        column_labels=[label or None for label in WORDING],
        variable_value_labels={"Q1": {1: "Poor", 5: "Great", 99: "Refused"}},
        missing_ranges={"Q1": [99]},
        compress=request.param == "a.zsav",
    )
    return tmp_path / request.param


@pytest.mark.parametrize("survey", ["a.sav", "a.zsav"], indirect=True)
def test_wording_and_value_labels(survey):
    table = read_table(survey)
    assert table.header == (("id", "Q1", "Q2", "day"), WORDING)
    assert guess_text_column(table) == find_column(table, "why do you say that") == "Q2"
    assert column_texts(table, "Q2") == TEXTS
    assert column_texts(table, "Q1") == ["Poor", "3", "Refused"]
    assert column_texts(table, "id") == ["1", "2", ""]
    assert column_dates(table, "day")[0] == dt.datetime(2024, 2, 1)
    assert [len(chunk) for chunk in read_chunks(survey, rows=2)] == [2, 1]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_wording_is_no_text_when_an_export_is_read(survey, tmp_path, name):
    write_table(read_table(survey).with_columns({"predicted_label": ["a"] * 3}), tmp_path / name)
    assert column_texts(read_table(tmp_path / name), "Q2") == TEXTS


def test_damage_that_crashes_the_parser(survey):
    labels_of_q1, of_no_column = (struct.pack("<3i", 4, 1, column) for column in (2, 9_000))
    survey.write_bytes(survey.read_bytes().replace(labels_of_q1, of_no_column))
    with pytest.raises(WTCError, match="not an SPSS file"):
        read_table(survey)


def test_cut_short_or_too_long(survey, monkeypatch):
    whole = survey.read_bytes()
    for size in (100, len(whole) - 200):
        survey.write_bytes(whole[:size])
        with pytest.raises(WTCError, match="not an SPSS file"):
            read_table(survey)
    survey.write_bytes(whole)
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(WTCError, match="the limit"):
        read_table(survey)
