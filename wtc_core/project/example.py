"""The sample project."""

from pathlib import Path

from wtc_core.project.library import create_project, list_projects, open_project
from wtc_core.project.project import Project
from wtc_core.tables import read_table
from wtc_core.words.classes_file import read_classes

_NAME = "Sample: messages to a shop (model-written)"


def example_project(folder: Path) -> Project:
    """A fresh copy, unless there is one that has not been trained yet."""
    for summary in list_projects():
        if summary.name == _NAME and summary.classes and not summary.runs:
            return open_project(summary.id)
    project = create_project(_NAME, read_table(folder / "messages.csv"), "messages.csv", "message")
    question = project.question()
    question.known.choose("topic")
    question.classes.replace_all(read_classes(folder / "classes.csv"))
    return project
