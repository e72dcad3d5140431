from tests.project.helpers import tiny_project, tiny_table, train
from wtc_core.project.codebook import OTHER


def test_known_labels_can_say_no_class_and_then_score_and_teach(tiny_encoder):
    table = tiny_table((8, 6, 4, 2))
    table.frame["topic"] = ["No class", "no class|Food", "None", "Sport", *[""] * 16]
    project = tiny_project(tiny_encoder, table, multi_label=True)
    project.known.choose("topic")
    train(project)
    assert project.labels().scores(project.known.read()).texts == 3
    project.known.import_as_corrections("topic")
    assert train(project).recipe.corrections == {0: (OTHER,), 1: (2,), 3: (0,)}
    assert project.labels().final.no_label_reasons[0] == "no class"


def test_a_class_of_that_name_wins(tiny_encoder):
    table = tiny_table((2, 2, 2, 2))
    table.frame["topic"] = "no class"
    project = tiny_project(tiny_encoder, table, classes={"Sport": "goal", "No class": "tax"})
    assert project.known.of_column("topic").class_of == {"no class": 1}
