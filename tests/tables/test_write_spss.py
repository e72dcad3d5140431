import datetime as dt

import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.errors import WTCError
from wtc_core.tables import Table, check_output, column_texts, read_table, write_table
from wtc_core.tables.spss_write import variable_names
from wtc_core.tables.table import Coded


def saved(tables, tmp_path):
    write_table(tables, tmp_path / "out.sav")
    return pyreadstat.read_sav(tmp_path / "out.sav", output_format="dict")


def test_numbers_become_numbers_and_all_else_stays_as_it_was(tmp_path):
    cells = {
        "rating": ["4", "", "-2.5"],
        "zip": ["007", "12", "13"],
        "long_id": [2**60, 1, 2],
        "text": ["=1+1", "é王😀 " * 200 + "end", "two\nlines"],
        "day": [dt.date(2026, 1, 2), None, dt.date(1999, 3, 4)],
        "when": [dt.datetime(2026, 1, 2, 3, 4), None, dt.date(1999, 3, 4)],
        "empty": [None] * 3,
    }
    columns, _ = saved(Table(pd.DataFrame(cells, dtype=object)), tmp_path)
    assert columns == cells | {
        "rating": [4, None, -2.5],
        "long_id": [str(2**60), "1", "2"],
        "when": [dt.datetime(2026, 1, 2, 3, 4), None, dt.datetime(1999, 3, 4)],
        "empty": [""] * 3,
    }


def test_codes_and_wording_survive_pieces_and_a_taken_name(tmp_path):
    def piece(codes):
        table = Table(pd.DataFrame({"Q 1": ["a", "b"], "label": ["x", "y"]}), (("Q 1", "label"), ("Why?", "")))
        return table.with_columns({"label": Coded(pd.array(codes, "Int16"), {1: "Food", 2: "é" * 100}, "Topic")})

    columns, about = saved([piece([1, None]), piece([2, 1])], tmp_path)
    assert columns["label_2"] == [1, None, 2, 1]
    assert about.variable_value_labels == {"label_2": {1: "Food", 2: "é" * 60}}
    assert about.column_names_to_labels == {"Q_1": "Why?", "label": "label", "label_2": "Topic"}
    assert column_texts(read_table(tmp_path / "out.sav"), "label_2")[:2] == ["Food", ""]


def test_long_texts_with_like_names_stay_apart(tmp_path):
    cells = {name: [name * 200] for name in ("comment_1", "comment_2", "comme0", "问题问题问题一", "问题问题问题二")}
    assert saved(Table(pd.DataFrame(cells)), tmp_path)[0] == cells


def test_a_text_that_spss_would_cut_is_refused_before_the_work(tmp_path):
    with pytest.raises(WTCError, match="Text 2 of column “text”"):
        check_output(tmp_path / "out.sav", table=Table(pd.DataFrame({"text": ["a", "王" * 11_000]})))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("aA1_ .$é王ि²😀", max_size=70) | st.sampled_from(["to", "ALL"]), min_size=1, unique=True))
def test_any_titles_give_names_that_can_be_written(tmp_path_factory, titles):
    columns, _ = saved(Table(pd.DataFrame({title: [1] for title in titles})), tmp_path_factory.mktemp("spss"))
    assert list(columns) == variable_names(titles)
