import pandas as pd

from tests.project.helpers import tiny_project, tiny_table, whole
from wtc_core.project.checks import SKIP
from wtc_core.project.codebook import OTHER
from wtc_core.tables import Table


def labelled_table():
    labels = ["sport", " MONEY ", "food|Space", "", "cash", "Sport"]
    return Table(pd.DataFrame({"text": ["a", "b", "c", "d", "e", " "], "topic": labels}, dtype="str"))


def test_known_labels_map_by_name_or_by_hand():
    project = tiny_project(None, labelled_table())
    project.known.choose("topic")
    assert project.known.read().answers() == {0: (0,), 1: (1,), 2: (2, 3)}
    project.known.map({"cash": 1, "sport": None})
    assert project.known.read().matrix([1, 0]).sum(0).tolist() == [2, 0]
    assert project.recipe().corrections == {}


def test_imported_labels_replace_no_correction_and_stop_scoring():
    project = tiny_project(None, labelled_table())
    project.known.choose("topic")
    project.corrections.give([0], [3])
    assert project.known.import_as_corrections("topic") == 2
    assert project.corrections.read() == {0: (3,), 1: (1,), 2: (2, 3)}
    assert project.known.read() is None


def test_a_check_draws_only_texts_and_grows_without_repeats():
    project = tiny_project(None, labelled_table())
    check = project.checks.draw(2)
    project.checks.enlarge(check, 50)
    (larger,) = project.checks.all()
    assert larger.rows[:2] == check.rows
    assert sorted(larger.rows) == [0, 1, 2, 3, 4]


def test_checked_rows_never_train(project):
    check = project.checks.draw(20, seed=0)
    first, second, third, *rest = check.rows
    project.checks.answers(check.id).save({first: [1], second: [OTHER], third: SKIP})
    project.corrections.give([first, rest[0]], [2])
    (check,) = project.checks.all()
    assert (check.answers, check.skipped, check.waiting) == ({first: (1,), second: (OTHER,)}, [third], rest)
    assert project.recipe().corrections == {}


def test_a_file_gets_its_own_check_which_counts_the_runs_it_scores(project):
    file = whole(project).add_file(tiny_table(seed=1), "may.csv")
    project.checks.draw(30, (file.id,))
    check = project.checks.draw(30, (file.id,))  # a double click
    assert project.checks.all() == [check]
    assert set(check.rows) <= set(range(280, 560))
    assert [project.checks.record_scoring(check, run) for run in (1, 2, 1)] == [1, 2, 2]
