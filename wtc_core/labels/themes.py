"""The themes of a text: the parents of its classes."""

from collections.abc import Iterable

import numpy as np

from wtc_core.labels.predictions import Predictions, label_names
from wtc_core.words.classes import LabelClass


def chosen_themes(predictions: Predictions, classes: Iterable[LabelClass]) -> tuple[list[str], np.ndarray]:
    """The themes in order of first mention, and texts x themes: whether a text has any class of the theme."""
    parent_of = {each.name: each.parent for each in classes}
    parents = np.array([parent_of.get(name, "") for name in predictions.classes], object)
    themes = list(dict.fromkeys(filter(None, parents)))
    return themes, predictions.chosen @ (parents[:, None] == np.array(themes, object))


def theme_columns(predictions: Predictions, classes: Iterable[LabelClass]) -> dict[str, np.ndarray]:
    """`predicted_theme`, with each of a text's themes once, or no column if no class has a parent."""
    themes, chosen = chosen_themes(predictions, classes)
    return {"predicted_theme": label_names(chosen, themes)} if themes else {}
