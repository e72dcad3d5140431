"""Projects in the toy language of `tests.tiny`."""

import pandas as pd

from tests.tiny import CLASSES, tiny_texts
from wtc_core.jobs.work import work
from wtc_core.project.export import Export
from wtc_core.project.label_columns import ExportOptions
from wtc_core.project.library import create_project, open_project
from wtc_core.tables import Table
from wtc_core.words.classes import as_classes


def tiny_table(sizes=(120, 80, 50, 30), seed=0):
    texts, topics = tiny_texts(sizes, seed)
    columns = {
        "id": [f"{row:04}" for row in range(len(texts))],
        "date": [f"2026-{row % 6 + 1:02}-{row % 28 + 1:02}" for row in range(len(texts))],
        "region": [("north", "south")[row % 2] for row in range(len(texts))],
        "text": texts,
        "topic": topics,
    }
    return Table(pd.DataFrame(columns, dtype="str"))


def tiny_project(encoder, table=None, classes=CLASSES, name="Tiny", other=None, multi_label=False, **choices):
    """The one question of a new project."""
    question = create_project(name, tiny_table() if table is None else table, "tiny.csv", "text").question()
    question.choices.change(encoder=encoder, **choices)
    question.classes.set_several(multi_label)
    question.classes.set_fits_none(other)
    question.classes.replace_all(as_classes(classes))
    return question


def whole(question):
    return open_project(question.project_id)


def exported(question, **options):
    return Export(whole(question)).table(ExportOptions(**options)).frame


def finish(project, job):
    job = work(project).wait(job, 120)
    assert job.state == "done", job
    return job


def settle(project):
    """Does, and waits for, all the work that the app starts by itself."""
    work(project).prepare()
    while active := work(project).jobs.active():
        finish(project, active[0])


def train(project):
    finish(project, work(project).train())
    settle(project)
    return project.runs.latest()
