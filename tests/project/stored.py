"""Makes the stored project of the current format, which every later version must open.

Run `python -m tests.project.stored` once, whenever the format version goes up.
"""

import os
import shutil
import tempfile
from pathlib import Path

from tests.project.helpers import tiny_project, tiny_table, train, whole
from tests.tiny import write_tiny_encoder
from wtc_core.project.archive import SUFFIX, archive_bytes
from wtc_core.project.database import FORMAT_VERSION

FOLDER = Path(__file__).with_name("formats")
ENCODER = FOLDER / "encoder"  # kept, since a seed need not give the same weights in another version of torch


def path(version):
    return FOLDER / f"format-{version}{SUFFIX}"


def project_with_everything(encoder):
    project = tiny_project(encoder, tiny_table((15, 10, 10, 5)), name="Stored")
    whole(project).add_file(tiny_table((4, 2, 2, 2), seed=1), "may.csv")
    project.known.choose("topic")
    project.corrections.give([0], [3])
    check = project.checks.draw(5, (2,), seed=0)
    project.checks.answers(check.id).give(check.rows[:2], [1])
    project.runs.pin(train(project).id)
    project.classes.merge(3, into=2)
    return whole(project)


def assert_has_everything(opened):
    assert opened.name() == "Stored"
    project = opened.question()
    assert [file.size for file in project.files.all()] == [40, 10]
    assert [each.words for each in project.classes.read().classes] == [
        ("football",),
        ("bank",),
        ("dinner", "rocket"),
    ]
    assert project.runs.pinned() == 1
    assert list(project.checks.all()[0].answers.values()) == [(1,), (1,)]
    labels = project.labels()
    assert labels.final.labels[0] == "Food"
    assert labels.scores(project.known.read()).accuracy > 0.7
    assert len(project.runs.features(labels.run)) == 50
    project.classes.undo(project.classes.read())
    assert project.labels().final.labels[0] == "Space"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["WTC_HOME"] = home
        if not ENCODER.exists():
            write_tiny_encoder(ENCODER)
        made = project_with_everything(str(shutil.copytree(ENCODER, Path(home, "encoder"))))
        path(FORMAT_VERSION).write_bytes(archive_bytes(made))
