import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project.helpers import tiny_project, tiny_table, whole
from wtc_core.errors import WTCError
from wtc_core.project.archive import archive_bytes, read_archive
from wtc_core.project.database import ConflictError
from wtc_core.project.library import question_in
from wtc_core.words.classes import LabelClass

SPORT, MONEY, FOOD, SPACE = range(4)


def rename(project, class_id, name):
    seen = project.classes.read().by_id[class_id]
    project.classes.change(class_id, replace(seen, name=name), seen)


def test_corrections_follow_renames_merges_and_undo(project):
    project.corrections.save({0: [FOOD], 1: [SPACE, MONEY]})
    rename(project, FOOD, "Cooking")
    project.classes.merge(SPACE, into=FOOD)
    book = project.classes.read()
    assert book.by_id[FOOD] == LabelClass("Cooking", ("dinner", "rocket"))
    assert book.find("space") == book.find("FOOD") == FOOD
    assert project.corrections.read() == {0: (FOOD,), 1: (MONEY, FOOD)}
    project.classes.undo(book)
    assert project.corrections.read() == {0: (FOOD,), 1: (MONEY, SPACE)}


def test_a_deleted_class_comes_back_with_its_corrections(project):
    project.corrections.give([5], [SPACE])
    project.classes.delete(SPACE, project.classes.read().by_id[SPACE])
    assert project.classes.add("Weather") not in range(4)
    assert project.recipe().corrections == {}
    assert project.classes.add("space") == SPACE
    assert project.recipe().corrections == {5: (SPACE,)}


def test_an_undone_class_does_not_hand_its_corrections_to_the_next(project):
    project.corrections.give([5], [project.classes.add("Weather")])
    project.classes.undo(project.classes.read())
    project.classes.add("Health")
    assert project.recipe().corrections == {}


def test_a_classes_file_keeps_the_ids_of_familiar_names(project):
    project.classes.replace_all([LabelClass("Art"), LabelClass("food", ("soup",)), LabelClass("Sport")])
    assert project.classes.read().ids == [4, FOOD, SPORT]


def test_going_back_to_old_words_reverses_merges(project):
    old = project.classes.read()
    project.corrections.give([1], [SPACE])
    project.classes.merge(SPACE, into=FOOD)
    project.classes.restore(old, "go back")
    assert project.classes.read().by_id == old.by_id
    assert project.corrections.read() == {1: (SPACE,)}


@pytest.mark.parametrize("name", [" ", "sport", "a|b", "x" * 201, "Other"])
def test_a_bad_name_is_refused_and_changes_nothing(project, name):
    project.classes.set_fits_none("other")
    before = project.classes.read()
    with pytest.raises(WTCError):
        project.classes.add(name)
    assert project.classes.read().version == before.version


def test_fits_none_cannot_take_the_name_of_a_class(project):
    with pytest.raises(WTCError, match="Two classes"):
        project.classes.set_fits_none("SPORT")


def test_a_stale_tab_overwrites_nothing(project):
    tab = question_in(project.folder)
    book, serial, choices = tab.classes.read(), tab.corrections.serial(), tab.choices.read()
    project.classes.add_words(SPORT, ["goal"])
    project.corrections.give([3], [FOOD])
    project.choices.change(seed=1)
    for stale in (
        lambda: tab.classes.change(SPORT, LabelClass("Sport", ("team",)), book.by_id[SPORT]),
        lambda: tab.classes.delete(SPORT, book.by_id[SPORT]),
        lambda: tab.classes.replace_all([LabelClass("Art")], book),
        lambda: tab.classes.undo(book),
        lambda: tab.corrections.give([2, 3], [MONEY], serial),
        lambda: tab.choices.change(choices, seed=2),
    ):
        with pytest.raises(ConflictError, match="another tab"):
            stale()
    tab.classes.change(MONEY, LabelClass("Money", ("tax",)), book.by_id[MONEY])
    tab.corrections.give([4], [MONEY], serial)
    assert [each.words for each in project.classes.read().classes[:2]] == [("football", "goal"), ("tax",)]
    assert project.corrections.read() == {3: (FOOD,), 4: (MONEY,)}


EDITS = st.tuples(st.sampled_from(["add", "rename", "merge", "delete"]), st.integers(0, 5), st.integers(0, 5))


@settings(max_examples=15)
@given(st.lists(EDITS, max_size=8))
def test_undo_retraces_any_edits(edits):
    project = tiny_project(None, tiny_table((2, 2, 2, 2)))
    project.corrections.save({row: [row] for row in range(4)})
    states = {}
    for verb, one, other in edits:
        book = project.classes.read()
        states[book.version] = book.by_id, project.corrections.read()
        if one not in book.by_id or other not in book.by_id or one == other:
            continue
        if verb == "add":
            project.classes.add(f"new {book.version}")
        elif verb == "rename":
            rename(project, one, f"renamed {book.version}")
        elif verb == "merge":
            project.classes.merge(one, other)
        else:
            project.classes.delete(one, book.by_id[one])
    for version, state in reversed(states.items()):
        if (book := project.classes.read()).version != version:
            project.classes.undo(book)
        assert (project.classes.read().by_id, project.corrections.read()) == state


def test_names_that_read_as_one_label_are_refused_unless_an_old_project_has_them(monkeypatch):
    project = tiny_project(None, classes={"top up": ["a"], "B": ["b"]})
    with pytest.raises(WTCError, match="read as one label"):
        project.classes.add("Top_up")
    with pytest.raises(WTCError, match="read as one label"):
        project.classes.set_fits_none("top_up")
    with monkeypatch.context() as as_in_format_1:
        as_in_format_1.setattr("wtc_core.project.classes.check_names_differ", lambda *_, **__: None)
        twin = project.classes.add("top_up")
    project = read_archive(io.BytesIO(archive_bytes(whole(project)))).question()
    project.classes.add_words(twin, ["c"])
    assert "read as one label" in project.recipe().obstacle
    project.classes.merge(twin, into=0)
    assert project.recipe().can_train
