import io

import numpy as np
import pandas as pd
import pytest

from tests.project.helpers import exported, settle, tiny_project, tiny_table, train, whole
from wtc_core.project.export import Export
from wtc_core.project.label_columns import ExportOptions
from wtc_core.tables import Table


@pytest.fixture(scope="module")
def project(tiny_encoder):
    frame = tiny_table().frame.assign(confidence="mine")
    frame.loc[2, "text"] = ""
    project = tiny_project(tiny_encoder, Table(frame))
    train(project)
    project.classes.set_several(True)
    project.corrections.save({0: [1, 3]})
    whole(project).add_file(tiny_table(seed=1), "may.csv")
    settle(project)
    return project


def test_the_table_comes_back_with_labels_and_their_source(project):
    first = project.files.all()[0]
    frame = pd.read_csv(
        io.BytesIO(Export(whole(project), first).to_bytes(".csv", ExportOptions())), dtype=str, keep_default_na=False
    )
    original = project.files.tables().of(first).frame
    assert frame[original.columns].to_numpy().tolist() == original.to_numpy().tolist()
    added = frame[["predicted_label", "confidence_2", "label_source"]].to_numpy().tolist()
    assert added[0] == ["Money|Space", "1.0", "correction"]
    assert added[1][2] == "model"
    assert added[2] == ["", "", ""]


def test_a_cut_off_marks_texts_as_unsure_but_never_a_correction(project):
    labels = project.labels()
    cut_off = float(np.median(labels.raw.confidence))
    project.set_cut_off(cut_off)
    frame = exported(project, probabilities=True, indicators=True)
    unsure = frame["predicted_label"] == "unsure"
    assert unsure[3:].tolist() == (labels.raw.confidence[3:] < cut_off).tolist()
    assert unsure.any() and not unsure[0] and not unsure[2]
    assert frame.filter(like="is_").iloc[0].tolist() == [0, 1, 0, 1]
    assert frame.filter(like="is_")[unsure].isna().all(axis=None)
    assert np.allclose(frame.filter(like="probability_")[3:].sum(axis=1), 1, atol=1e-3)
    assert frame["source_file"].iloc[[0, -1]].tolist() == ["tiny.csv", "may.csv"]


def test_excel_gets_shares_that_say_whether_they_were_checked(project):
    check, known = project.checks.draw(60, (2,), seed=0), project.known.of_column("topic").answers()
    project.checks.answers(check.id).save({row: known[row] for row in check.rows})
    sheet = pd.read_excel(
        io.BytesIO(Export(whole(project)).to_bytes(".xlsx", ExportOptions())), "Shares", engine="calamine"
    )
    basis = sheet.groupby("rows")["basis"].first()
    assert (basis["file 1 (tiny.csv)"], basis["file 2 (may.csv)"]) == ("unchecked", "checked")
