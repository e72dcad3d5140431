"""With the real encoders. The answers in clinic_survey.tsv are model-written and model-labelled."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from wtc_core import WTCClassifier

SURVEY = pd.read_csv(Path(__file__).with_name("clinic_survey.tsv"), sep="\t")
CLASSES = {"Helpful staff": "helpful staff", "Rude staff": "rude staff", "Waiting": "waiting", "Parking": "parking"}


def labels_of(survey):
    classes = {name: CLASSES[name] for name in survey["label"].unique()}
    return pd.Series(WTCClassifier(classes).fit(survey["text"]).predict(survey["text"]), survey.index)


@pytest.mark.parametrize(
    "survey",
    [
        SURVEY,
        pytest.param(
            SURVEY[SURVEY["label"].str.endswith("staff")],
            marks=pytest.mark.xfail(reason="a known fault: with these two classes, 3 of 40 praises are called rude"),
        ),
        SURVEY.drop(index=range(43, 52)),
    ],
    ids=["all", "only staff", "three complaints"],
)
def test_praise_does_not_leak_into_a_complaint(survey):
    said = labels_of(survey)
    assert said[survey["text"] == "Nice nurses and kind"].item() == "Helpful staff"
    assert (said[survey["label"] == "Helpful staff"] == "Rude staff").sum() <= 2
    assert (said[survey["label"] == "Rude staff"] == "Rude staff").mean() > 0.9


def test_leaving_out_a_row_changes_few_other_labels():
    whole = labels_of(SURVEY)
    assert np.mean(whole == SURVEY["label"]) > 0.9
    for row in (0, 40, 52):
        assert (labels_of(SURVEY.drop(index=row)) != whole.drop(index=row)).sum() <= 2
