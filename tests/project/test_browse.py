from tests.project.helpers import tiny_project, train
from tests.tiny import CLASSES
from wtc_core.project.browse import Filter, filter_rows
from wtc_core.project.codebook import OTHER


def test_texts_with_no_class_can_be_found(tiny_encoder):
    project = tiny_project(tiny_encoder, classes={"Space": CLASSES["Space"]}, multi_label=True)
    train(project)
    labels, index = project.labels(), project.derived.word_index()
    with_class, without = (filter_rows(project, labels, index, Filter(class_ids=[i])) for i in (0, OTHER))
    topics = project.rows().table.frame["topic"]
    assert sorted([*with_class, *without]) == list(range(len(topics)))
    assert set(labels.final.labels[with_class]) == {"Space"}
    assert set(labels.final.labels[without]) == {""}
    assert (topics[with_class] == "Space").mean() > 0.8
    assert (topics[without] != "Space").mean() > 0.9
