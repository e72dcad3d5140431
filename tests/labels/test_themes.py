import numpy as np

from wtc_core import LabelClass
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.themes import theme_columns

CHOSEN = np.array([[1, 1, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1], [0, 0, 0, 0, 0]], bool)
PREDICTIONS = Predictions(["Late", "Lost", "Rude", "Price", "Other"], CHOSEN * 0.9, CHOSEN, np.ones(5))


def test_a_text_has_each_of_its_themes_once():
    parents = {"Late": "Delivery", "Lost": "Delivery", "Rude": "Staff", "Price": ""}
    columns = theme_columns(PREDICTIONS, [LabelClass(name, parent=parent) for name, parent in parents.items()])
    assert columns["predicted_theme"].tolist() == ["Delivery", "Delivery|Staff", "", "", ""]


def test_no_parents_no_column():
    assert theme_columns(PREDICTIONS, map(LabelClass, PREDICTIONS.classes)) == {}
