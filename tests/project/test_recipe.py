import pytest

from wtc_core.errors import WTCError
from wtc_core.model.classifier import WTCClassifier
from wtc_core.model.settings import Settings
from wtc_core.project.codebook import Codebook
from wtc_core.project.files import FileList
from wtc_core.project.recipe import Recipe
from wtc_core.words.classes import LabelClass


@pytest.mark.parametrize(
    ("names", "settings", "can_train"),
    [
        ([], {"multi_label": True, "other": "Rest"}, False),
        (["A"], {}, False),
        (["A"], {"multi_label": True}, True),
        (["A"], {"other": "Rest"}, True),
        (["Rest"], {"other": "Rest"}, False),
        (["A", "B|C"], {}, True),
        (["A", "B|C"], {"multi_label": True}, False),
    ],
)
def test_a_recipe_can_train_just_when_the_classifier_takes_its_classes(names, settings, can_train):
    chosen = Settings(**settings)
    book = Codebook(dict(enumerate(map(LabelClass, names))), other=chosen.other, several=chosen.multi_label)
    recipe = Recipe(book, chosen, {}, (), FileList())
    assert recipe.can_train == can_train
    refusal = None
    try:
        WTCClassifier(recipe.codebook.classes, recipe.settings, device="cpu")
    except WTCError as error:
        refusal = str(error)
    assert refusal == recipe.obstacle
