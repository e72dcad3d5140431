import pandas as pd

from tests.project.helpers import exported, settle, tiny_project, train, whole
from tests.tiny import tiny_texts
from wtc_core.labels.reasons import Reason
from wtc_core.project.browse import Filter, filter_rows
from wtc_core.project.codebook import OTHER
from wtc_core.project.export import Export
from wtc_core.tables import Table

AWAY = [f"Automatic reply: at the football until {day} May" for day in range(1, 21)]
TEXTS = ["n/a", "N/A", "idk", *AWAY, *tiny_texts()[0]]


def test_what_is_ignored_is_counted_exported_claimed_and_overruled(tiny_encoder):
    project = tiny_project(tiny_encoder, Table(pd.DataFrame({"text": TEXTS}, dtype="str")))
    train(project)
    labels, index = project.labels(), project.derived.word_index()
    out = exported(project)
    assert out["text"].tolist() == TEXTS
    assert out["no_label_reason"].tolist() == ["no answer"] * 3 + ["boilerplate"] * 20 + [""] * 280
    sheet = Export(whole(project)).shares_sheet().set_index("class")
    assert sheet["texts"][-2:].to_dict() == {"(no answer)": 3, "(boilerplate)": 20}
    assert round(sheet["share"].sum(), 2) == 1
    assert filter_rows(project, labels, index, Filter(reasons=[Reason.NO_ANSWER])).tolist() == [0, 1, 2]
    assert len(filter_rows(project, labels, index, Filter())) == 280
    assert not len(filter_rows(project, labels, index, Filter(class_ids=[OTHER])))

    unasked = labels.raw.reasons > 0
    check = project.checks.draw(100, seed=2, unasked=unasked)
    assert len(check.asked(unasked)) == 100 < len(check.rows)
    whole(project).database.write("DELETE FROM checks")  # a drawn row's correction would not train

    (block,) = project.derived.ignored().boilerplate
    project.choices.ignore_boilerplate(block.id, False)
    project.corrections.give([0], [1])
    assert project.recipe().differences(labels.run.recipe) == ["corrections", "what is ignored"]
    settle(project)
    assert project.derived.ignored().kept == [block]
    assert len(project.derived.word_index().find("automatic").rows) == 20
    train(project)
    assert project.labels().raw.labels[:3].tolist() == ["Money", "Money", ""]
    assert project.labels().is_labelled[3:].all()
    assert project.labels(labels.run).raw.reasons[3] == Reason.BOILERPLATE
