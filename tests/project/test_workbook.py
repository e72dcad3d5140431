import io
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

from tests.survey import CLASSES, survey
from wtc_core.model.evidence import Quoter
from wtc_core.project.label_columns import ExportOptions, label_columns
from wtc_core.project.workbook import extra_sheets
from wtc_core.tables import table_bytes, write_table


def workbook(**analyses):
    sheets = extra_sheets(pd.DataFrame({"class": []}), analyses)
    return openpyxl.load_workbook(io.BytesIO(table_bytes(analyses["text"].table, ".xlsx", extra_sheets=sheets)))


def lines(sheet, title):
    return [row[1:] for row in sheet.iter_rows() if row[0].value == title]


def values(cells):
    return [cell.value for cell in cells]


def test_the_cross_tab_has_bases_and_shares_as_numbers_with_marks_in_their_formats():
    sheet = workbook(text=survey(weight="weight"))["Cross-tab"]
    assert values(sheet[3]) == [None, "Total", "North", "South"]
    assert values(lines(sheet, "Unweighted base")[0]) == [200, 100, 100]
    assert values(lines(sheet, "Weighted base")[0]) == [300, 200, 100]
    assert values(lines(sheet, "Effective base")[0]) == [180, 100, 100]
    mentions, praise, complaints, counts, *_ = lines(sheet, "Food")
    assert values(mentions) == values(complaints) == pytest.approx([130 / 300, 0.6, 0.1])
    assert values(praise) == [0, 0, 0] and values(counts) == [70, 60, 10]
    assert [cell.number_format for cell in mentions] == ["0%", '0%" ▲"', '0%" ▼"']


def test_users_text_stays_text():
    classes = [replace(each, name=f"=1+{n}", parent="@A1", words=("=A1",)) for n, each in enumerate(CLASSES)]
    book = workbook(text=survey(classes=classes, sites=("=B1", "http://example.com")))
    cells = [cell for name in ("Cross-tab", "Codebook") for row in book[name].iter_rows() for cell in row]
    assert {"=1+0", "@A1", "=A1", "=B1"} <= set(values(cells))
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_each_question_has_its_cross_tab_and_a_bad_weight_loses_only_that():
    book = workbook(text=survey(), who=survey(weight="site"))
    assert book.sheetnames == ["Data", "Shares", "Cross-tab 1", "Cross-tab 2", "Codebook"]
    assert "cannot be the weight" in book["Cross-tab 2"]["A1"].value
    assert values(book["Codebook"][2]) == ["text", 1, "Food", "Stay", "soup", "What is served"]


def spss(tmp_path, labels, several):
    table = survey().table
    added = label_columns(labels, ExportOptions(coded=True), table.frame["text"], Quoter(CLASSES, "en"), several)
    write_table(table.with_columns(added), tmp_path / "out.sav")
    return pyreadstat.read_sav(tmp_path / "out.sav")


def test_spss_has_a_variable_for_each_class_theme_and_sentiment(tmp_path):
    frame, about = spss(tmp_path, survey().labels, several=True)
    assert frame[["is_Food", "is_Bed", "is_Staff", "theme_Stay"]].sum().tolist() == [70, 40, 200, 110]
    assert frame["sentiment_Food"].value_counts().to_dict() == {3: 70}
    assert about.variable_value_labels["sentiment_Food"][3] == "negative"
    assert about.column_names_to_labels["is_Food"] == "Food"
    assert frame["predicted_label"][0] == "Food|Staff"


def test_spss_codes_a_single_label_by_its_place_in_the_codebook(tmp_path):
    labels = survey().labels
    chosen, confidence = labels.raw.chosen & (labels.raw.chosen.cumsum(1) == 1), labels.raw.confidence.copy()
    confidence[0] = 0.2
    labels = replace(labels, raw=replace(labels.raw, chosen=chosen, confidence=confidence), cut_off=0.5)
    frame, about = spss(tmp_path, labels, several=False)
    assert about.variable_value_labels["predicted_label"] == {0: "unsure", 1: "Food", 2: "Bed", 3: "Staff"}
    assert frame["predicted_label"][[0, 1, 70, 80]].tolist() == [0, 1, 3, 2]
    assert frame["is_Food"].isna().tolist() == [True] + [False] * 199


def test_spss_has_a_code_for_every_source_of_a_label(tmp_path):
    labels, rows = survey().labels, np.arange(200)
    labels = replace(
        labels, given=labels.raw.chosen & (rows < 2)[:, None], is_corrected=rows == 0, is_assisted=rows == 1
    )
    frame, about = spss(tmp_path, labels, several=True)
    sources = frame["label_source"][:3].map(about.variable_value_labels["label_source"])
    assert sources.tolist() == ["correction", "assistant", "model"]
