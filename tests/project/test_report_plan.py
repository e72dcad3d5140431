from tests.project.helpers import tiny_project, tiny_table, train, whole
from wtc_core.project.analysis import change_choices
from wtc_core.project.report import question_report, report_breakdowns


def test_a_star_stays_with_its_text_when_files_change():
    table = tiny_table((4, 3, 2, 1))
    question = tiny_project(None, table)
    project, texts = whole(question), question.rows().texts
    added = project.add_file(tiny_table((2, 2, 1, 1), seed=1), "may.csv")
    question.report.starred.mark([7, added.start, 2, 0])
    question.report.starred.mark([0], False)
    project.remove_file(added)
    project.add_file(table.take(reversed(range(len(table)))), "again.csv", instead_of=project.files.all()[0])
    assert [question.rows().texts[row] for row in question.report.starred.read()] == [texts[7], texts[2]]


def test_a_line_follows_its_theme_through_a_renaming():
    question = tiny_project(None)
    question.classes.set_theme([0, 2], "Leisure")
    question.report.set_line(question.classes.read(), "Leisure", " Up  again. ")
    question.classes.set_theme([0, 2], "Free time")
    question.report.set_line(question.classes.read(), "Money", "Flat.")
    assert question.report.lines(question.classes.read()) == {"Free time": "Up again.", "Money": "Flat.", "Space": ""}


def test_the_report_takes_the_breakdowns_of_the_cross_tab_until_it_has_its_own():
    question = tiny_project(None)
    change_choices(question, by=("region",))
    assert report_breakdowns(question) == ("region",)
    question.report.set_breakdowns([])
    assert report_breakdowns(question) == ()


def test_a_breakdown_by_file_names_no_file_in_a_report_without_texts(trained):
    whole(trained).add_file(tiny_table((9, 9, 9, 9), seed=1), "Quillfeather.csv")
    train(trained)
    trained.report.set_breakdowns(["File"])
    assert "Quillfeather" in question_report("", trained, trained.labels(), ["#369"] * 4)
    trained.report.set_has_texts(False)
    report = question_report("Quillfeather", trained, trained.labels(), ["#369"] * 4)
    assert "File 2" in report and "Quillfeather" not in report
