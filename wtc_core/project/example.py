"""The sample project."""

from pathlib import Path

from wtc_core.project.analysis import change_choices
from wtc_core.project.library import create_project, list_projects, open_project
from wtc_core.project.project import Project
from wtc_core.tables import read_table
from wtc_core.words.classes_file import read_classes

_NAME = "Sample: hotel guest survey (model-written)"


def example_project(folder: Path) -> Project:
    """A fresh copy, unless there is one that has not been trained yet."""
    for summary in list_projects():
        if summary.name == _NAME and summary.classes and not summary.runs:
            return open_project(summary.id)
    project = create_project(_NAME, read_table(folder / "survey.csv"), "survey.csv", "Q1")
    stay = project.question()
    stay.known.choose("topics")
    stay.classes.replace_all(read_classes(folder / "survey_classes.csv"))
    stay.classes.set_several(True)
    stay.choices.change(sentiment=True)
    project.add_question("Q2", like=stay).choices.change(asks_for="complaints")
    change_choices(stay, by=("hotel", "trip"), date="date", number="rating")
    return project
