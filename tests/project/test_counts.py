"""What is exported, counted and scored after the user has changed their mind."""

import re
from dataclasses import replace

import numpy as np
import pytest

from tests.project.helpers import exported, tiny_project, tiny_table, whole
from tests.project.made_up import make_run
from wtc_core.figures.report.render import ReportData, render_report
from wtc_core.project.analysis import analysis_of
from wtc_core.project.codebook import OTHER
from wtc_core.project.export import Export
from wtc_core.project.library import question_in
from wtc_core.project.samples import pooled_sample, scopes
from wtc_core.stats.check import check_accuracy

SPORT, MONEY, FOOD, SPACE = range(4)


def small(**options):
    return tiny_project(None, tiny_table((1, 1, 1, 1)), **options)


def answer_truly(question, check):
    truth = question.known.of_column("topic").answers()
    question.checks.answers(check.id).save({row: truth.get(row, [OTHER]) for row in check.rows})


def accuracy(question):
    labels = question.labels()
    result = check_accuracy(labels.raw.chosen, scopes(question)[0].sample(labels), labels.several)
    return result and float(result.accuracy.value)


def checked_shares(question):
    return question.labels().shares(sample=pooled_sample(question, question.labels())).checked


def perfect_run(question):
    make_run(question, question.known.of_column("topic").matrix(question.classes.read().ids) * 0.9 + 0.01)


def test_a_check_is_asked_again_once_it_lacks_a_class():
    question = tiny_project(None, classes=["Sport", "Money", "Food"])
    check = question.checks.draw(100, seed=0)
    answer_truly(question, check)
    question.classes.add("Space")
    perfect_run(question)
    (now,) = question.checks.all()
    assert now.waiting == check.rows and len(now.outdated) == 100
    assert accuracy(question) is None and checked_shares(question) is None
    answer_truly(question, check)
    assert accuracy(question) == 1
    assert checked_shares(question).value[SPACE] == pytest.approx(30 / 280, abs=0.02)


def test_answers_with_one_label_do_not_correct_shares_of_several():
    question = tiny_project(None)
    perfect_run(question)
    answer_truly(question, question.checks.draw(60, seed=0))
    question.classes.set_several(True)
    assert checked_shares(question) is None
    question.classes.undo(question.classes.read())
    assert checked_shares(question) is not None


def test_a_check_outlives_a_merge_but_not_its_undoing_if_it_was_answered_meanwhile():
    question = tiny_project(None)
    answer_truly(question, question.checks.draw(20, seed=0))
    question.classes.merge(SPACE, into=FOOD)
    answer_truly(question, question.checks.draw(20, seed=1))
    assert [len(check.answers) for check in question.checks.all()] == [20, 20]
    question.classes.undo(question.classes.read())
    assert [len(check.answers) for check in question.checks.all()] == [20, 0]


def test_answers_that_named_a_deleted_class_do_not_just_drop_out_of_the_sample():
    question = tiny_project(None)
    perfect_run(question)
    answer_truly(question, question.checks.draw(100, seed=0))
    question.classes.delete(MONEY, question.classes.read().by_id[MONEY])
    (check,) = question.checks.all()
    assert set(check.outdated.values()) == {(MONEY,)}
    assert len(scopes(question)[0].sample(question.labels()).rows) == check.rows.index(check.waiting[0])


def test_correcting_a_text_to_no_class_leaves_the_accuracy_alone():
    question = tiny_project(None, classes=["Sport", "Money"], multi_label=True)
    perfect_run(question)
    check = question.checks.draw(100, seed=0)
    answer_truly(question, check)
    row = next(row for row in range(280) if row not in check.rows)
    question.corrections.give([row], [OTHER])
    assert accuracy(question) == 1
    assert exported(question).loc[row, ["predicted_label", "no_label_reason"]].tolist() == ["", "no class"]


def test_a_fresh_sample_has_no_answers_and_the_old_check_keeps_its_own():
    question = small()
    old = question.checks.draw(4, seed=0)
    question.checks.answers(old.id).give(old.rows, [SPORT])
    fresh = question.checks.draw(4, seed=1)
    assert fresh.waiting == fresh.rows
    question.checks.answers(fresh.id).give(fresh.rows, [FOOD])
    assert [set(check.answers.values()) for check in question.checks.all()] == [{(SPORT,)}, {(FOOD,)}]


def test_the_sheet_and_the_report_count_what_the_table_holds():
    question = tiny_project(None)
    run = make_run(question)
    question.corrections.give(range(39), [SPACE])
    question.set_cut_off(0.6)
    labels, texts = question.labels(), question.rows().texts
    counts = exported(question)["predicted_label"].value_counts().rename({"unsure": "(unsure)"}).to_dict()
    sheet = Export(whole(question)).shares_sheet().set_index("class")
    assert sheet["texts"].to_dict() == counts and sheet["share"].sum() == pytest.approx(1, abs=1e-3)
    data = ReportData(analysis_of(question, labels), texts, "text", "en", ["#336699"] * 4, run.settings, [])
    report = render_report(data).rpartition("</script>\n<script>")[2]
    assert all(re.search(rf" {count} of 280", report) for count in counts.values())


def test_label_and_confidence_follow_the_summed_probabilities_of_a_merge():
    question = small()
    make_run(question, [[0.01, 0.01, 0.5, 0.48], [0.4, 0, 0.3, 0.3], *np.eye(4)[:2]])
    question.set_cut_off(0.55)
    question.classes.merge(SPACE, into=FOOD)
    assert exported(question)[["predicted_label", "confidence"]][:2].to_numpy().tolist() == [
        ["Food", 0.98],
        ["Food", 0.6],
    ]


@pytest.mark.parametrize("way_back", ["redo", "its name"])
def test_corrections_come_back_with_a_class_that_was_undone(way_back):
    question = small()
    make_run(question)
    question.corrections.give([0, 1], [question.classes.add("Weather")])
    question.classes.undo(question.classes.read())
    assert not question.labels().corrections
    if way_back == "redo":
        question.classes.redo(question.classes.read())
    else:
        question.classes.add("Health")
        question.classes.add("weather")
    assert exported(question)["predicted_label"].str.title()[:2].tolist() == ["Weather"] * 2


def test_undoing_a_correction_and_a_merge_gives_the_old_class_back():
    question = small()
    question.corrections.give([0], [SPACE])
    question.classes.merge(SPACE, into=FOOD)
    question.corrections.give([0], [SPORT])
    question.corrections.undo(question.corrections.last_change())
    question.classes.undo(question.classes.read())
    assert question.corrections.read() == {0: (SPACE,)}


def test_undo_never_leads_to_two_classes_of_one_name():
    question = small(classes=["Sport", "Other"])
    question.classes.delete(1, question.classes.read().by_id[1])
    question.classes.set_fits_none("Other")
    for names in (["Sport"], ["Sport", "Other"]):
        question.classes.undo(question.classes.read())
        assert question.recipe().class_names == names and question.choices.settings().other is None


def test_the_export_follows_a_deleted_class_and_an_unticked_fits_none():
    question = small(other="Rest")
    make_run(question, [[0.6, 0.3, 0.1, 0, 0], [0, 0, 0.1, 0.3, 0.6], [1, 0, 0, 0, 0], [0, 1, 0, 0, 0]])
    question.classes.delete(SPORT, question.classes.read().by_id[SPORT])
    question.classes.set_fits_none(None)
    frame = exported(question, indicators=True)
    assert frame[["predicted_label", "confidence"]][:2].to_numpy().tolist() == [["Money", 0.75], ["Space", 0.75]]
    assert frame["confidence"][2] < 0.5 and "is_Sport" not in frame
    assert "“Sport”, “Rest”" in question.labels().notes[0]


def test_unticking_several_labels_leaves_one_to_a_cell_and_loses_no_answer():
    question = small(multi_label=True)
    make_run(question, [[0.8, 0.9, 0, 0]] * 4)
    question.corrections.give([0], [SPORT, FOOD])
    before = exported(question)["predicted_label"].tolist()
    question.classes.set_several(False)
    assert exported(question)["predicted_label"].tolist() == ["Sport", "Money", "Money", "Money"]
    question.classes.set_several(True)
    assert exported(question)["predicted_label"].tolist() == before == ["Sport|Food", *["Sport|Money"] * 3]


def test_a_new_file_gets_today_s_names_and_the_cut_off():
    question = small()
    run = make_run(question, [*np.eye(4)[[SPORT, SPACE, MONEY]], [0.25] * 4])
    question.classes.merge(SPACE, into=FOOD)
    seen = question.classes.read().by_id[SPORT]
    question.classes.change(SPORT, replace(seen, name="Games"), seen)
    question.corrections.give([0], [MONEY])
    question.set_cut_off(0.6)
    labels = question.labels_of_new_file(run, question.runs.predictions(run))
    assert labels.final.labels.tolist() == ["Games", "Food", "Money", ""] and labels.is_unsure[3]


def test_an_import_can_be_undone_and_repeated_around_a_correction():
    question = small()
    truth = question.known.of_column("topic").answers()
    assert question.known.import_as_corrections("topic") == 4
    question.corrections.give([0], [OTHER])
    reloaded = question_in(question.folder)
    reloaded.known.undo_import()
    assert reloaded.corrections.read() == {0: (OTHER,)} and reloaded.known.column() == "topic"
    assert reloaded.known.import_as_corrections("topic") == 3
    assert reloaded.corrections.read() == truth | {0: (OTHER,)}


def test_themes_are_exported_without_training_again():
    question = small()
    run = make_run(question, np.eye(4))
    question.classes.set_theme([SPORT, FOOD], "Leisure")
    question.classes.merge(SPACE, into=FOOD)
    assert exported(question)["predicted_theme"].tolist() == ["Leisure", "", "Leisure", "Leisure"]
    question.classes.undo(question.classes.read())
    assert question.recipe().digest == run.recipe.digest


@pytest.mark.parametrize(("several", "expected"), [(False, ["Late", "Sport", ""]), (True, ["Late", "Sport|Late", ""])])
def test_a_correction_says_nothing_about_a_class_that_came_after_it(several, expected):
    question = small()
    question.classes.set_several(several)
    question.corrections.save({0: [OTHER], 1: [SPORT]})
    late = question.classes.add("Late")
    question.corrections.save({2: [OTHER]})
    make_run(question, np.tile([0.02, 0.02, 0.02, 0.04, 0.9], (4, 1)))
    assert question.labels().final.labels[:3].tolist() == expected
    assert question.recipe().unasked == ({0: (late,), 1: (late,)} if several else {})
    assert question.corrections.read() == {0: (OTHER,), 1: (SPORT,), 2: (OTHER,)}
