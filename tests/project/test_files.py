import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.project.helpers import exported, settle, tiny_project, tiny_table, train, whole
from tests.project.made_up import make_run
from wtc_core.errors import WTCError
from wtc_core.project.database import ConflictError
from wtc_core.project.export import Export
from wtc_core.project.label_columns import ExportOptions
from wtc_core.project.matching import paired
from wtc_core.tables import Table, read_table


def table(**columns):
    return Table(pd.DataFrame(columns, dtype="str"))


def test_a_removed_file_takes_only_its_own_rows_answers_and_cache_with_it(trained):
    project = whole(trained)
    project.add_file(tiny_table((4, 2, 2, 2), seed=1), "may.csv")
    check = trained.checks.draw(290, seed=0)
    trained.checks.answers(check.id).give([5, 281], [2])
    trained.corrections.give([0, 285], [3])
    settle(trained)
    before, seen = exported(trained)["predicted_label"][280:].tolist(), trained.corrections.serial()
    project.remove_file(project.files.all()[0])
    assert exported(trained)["predicted_label"].tolist() == before
    assert trained.corrections.read() == {5: (3,)}
    assert (sorted(trained.checks.all()[0].rows), trained.checks.all()[0].answers) == (list(range(10)), {1: (2,)})
    assert not list(project.folder.glob("files/1.*")) and not list(project.folder.rglob("labels-1.*"))
    with pytest.raises(ConflictError):
        trained.corrections.give([1], [0], seen)  # a tab that still shows the old row 1
    project.add_file(tiny_table((70, 70, 70, 70), seed=2), "june.csv")  # as many files and rows as before
    train(trained)
    assert (trained.labels().raw.labels == trained.rows().table.frame["topic"]).mean() > 0.9
    assert trained.derived.word_index().find("rocket").rows.tolist() == [
        row for row, text in enumerate(trained.rows().texts) if "rocket" in text.split()
    ]


def test_a_replaced_file_keeps_its_place_and_the_answers_to_texts_that_stay():
    question = tiny_project(None, table(text=["a", "b", "c"]))
    project = whole(question)
    project.add_file(table(text=["x"]), "may.csv")
    question.corrections.save({0: [0], 1: [1], 3: [3]})
    check = question.checks.draw(3, (1,), seed=0)
    question.checks.answers(check.id).give([2], [2])
    project.add_file(table(text=["c", "a", "b"], ward=["1", "2", "3"]), "wards.csv", instead_of=project.files.all()[0])
    assert question.corrections.read() == {1: (0,), 2: (1,), 3: (3,)}
    assert question.checks.all()[0].answers == {0: (2,)}
    project.add_file(table(text=["b", "new"]), "other.csv", instead_of=project.files.all()[0])
    assert question.rows().texts == ["b", "new", "x"]
    assert question.corrections.read() == {0: (1,), 2: (3,)}
    assert not question.checks.all()  # it is no random sample of these texts


def test_a_project_keeps_a_file_and_each_question_its_texts():
    project = whole(tiny_project(None, table(text=["a"])))
    with pytest.raises(WTCError, match="needs a file"):
        project.remove_file(project.files.all()[0])
    with pytest.raises(WTCError, match="no texts for “text”"):
        project.add_file(table(other=["b"]), "wrong.csv")
    may = project.add_file(table(text=["b"], why=["c"]), "may.csv")
    project.add_question("why")
    with pytest.raises(WTCError, match="“why” without texts"):
        project.remove_file(may)


def test_columns_continue_by_name_in_any_case_or_as_the_user_maps_them():
    project = whole(tiny_project(None, table(text=["a"], Ward_name=["1"])))
    may = table(**{"Your comments": ["b"], "WARD NAME": ["2"], "text": ["private"]})
    mapping = project.match_columns(may)
    assert mapping == {"Your comments": None, "WARD NAME": "Ward_name", "text": "text"}
    project.add_file(may, "may.csv", mapping | {"Your comments": "text", "text": None})
    project.add_file(table(**{"Your comments": ["c"]}), "june.csv")  # as May's was mapped
    assert project.files.tables().whole.frame.fillna("").to_dict("list") == {
        "text": ["a", "b", "c"],
        "Ward_name": ["1", "2", ""],
        "text_2": ["", "private", ""],
    }


def test_rows_that_the_project_has_are_found_once_each():
    project = whole(tiny_project(None, table(id=["1", "2", "2"], text=["a", "n/a", "n/a"])))
    again = table(ID=["2", "2", "2", "1", "4"], text=["n/a", "n/a", "n/a", "a ", "a"], new=list("vwxyz"))
    mapping = project.match_columns(again)
    assert project.repeated_rows(again, mapping).tolist() == [True, True, False, True, False]
    assert not project.repeated_rows(again, mapping, instead_of=project.files.all()[0]).any()


@given(st.lists(st.integers(0, 3)), st.lists(st.integers(0, 3)))
def test_pairing_matches_as_many_equal_values_as_there_can_be(old, new):
    pairs = paired(old, new)
    assert all(old[a] == new[b] for a, b in pairs.items())
    assert len(set(pairs.values())) == sum(min(old.count(value), new.count(value)) for value in range(4))


def test_questions_have_their_own_classes_and_runs_and_share_one_export(tmp_path):
    first = tiny_project(None, table(text=["=1+1", "b"], Q4=["c", ""]), multi_label=True, seed=3)
    project = whole(first)
    make_run(first)
    assert "predicted_label" in exported(first)
    second = project.add_question("Q4", like=first)
    assert second.recipe().differences(first.recipe()) == []
    second.classes.replace_all(second.classes.read().classes[:2])
    assert make_run(second).id == 1 and len(first.classes.read().ids) == 4
    second.corrections.give([0], [1])
    frame = exported(first)
    assert frame[["Q4_label", "Q4_label_source"]].to_numpy().tolist() == [["Money", "correction"], ["", ""]]
    assert frame["text_label_source"].tolist() == ["model", "model"]
    assert Export(project).shares_sheet()["question"].unique().tolist() == ["text", "Q4"]
    (tmp_path / "out.csv").write_bytes(Export(project).to_bytes(".csv", ExportOptions()))
    assert read_table(tmp_path / "out.csv").frame["text"][0] == "=1+1"


def test_changing_the_text_column_keeps_the_classes_and_can_be_changed_back():
    wrong = tiny_project(None)
    project = whole(wrong)
    wrong.corrections.give([0], [1])
    right = project.change_text_column(wrong, "region")
    assert project.change_text_column(wrong, "region") is right  # a double click
    assert [each.column for each in project.questions()] == ["region"]
    assert right.classes.read() == wrong.classes.read() and not right.corrections.read()
    assert project.change_text_column(right, "text").corrections.read() == {0: (1,)}
    with pytest.raises(WTCError, match="needs a question"):
        project.remove_question(project.question())
