import io
import json
import os
import stat
import zipfile

import pytest

from tests.project import stored
from tests.project.helpers import finish, tiny_table, whole
from wtc_core import WTCClassifier
from wtc_core.errors import WTCError
from wtc_core.home import projects_folder
from wtc_core.jobs.work import delete_project, work
from wtc_core.project.archive import archive_bytes, read_archive
from wtc_core.project.database import FORMAT_VERSION
from wtc_core.project.library import list_projects, open_project
from wtc_core.project.project import Project
from wtc_core.project.store import Store


@pytest.fixture(scope="module")
def archive(tiny_encoder):
    return archive_bytes(stored.project_with_everything(tiny_encoder))


def altered(archive, files=None, index=lambda saved: None, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        contents = {name: source.read(name) for name in source.namelist()}
    saved = json.loads(contents["project.json"])
    index(saved)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as target:
        for name, content in (contents | {"project.json": json.dumps(saved)} | (files or {})).items():
            target.writestr(name, content)
    return file


def test_a_project_travels_as_one_file_and_its_model_still_labels(archive):
    opened = read_archive(io.BytesIO(archive))
    stored.assert_has_everything(opened)
    project = opened.question()
    finish(project, work(project).label_file(project.runs.latest(), tiny_table().take([0]), "text"))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_project_and_model_of_each_format_open(version):
    opened = read_archive(io.BytesIO(stored.path(version).read_bytes()))
    stored.assert_has_everything(opened)
    project = opened.question()
    run = project.runs.latest()
    model = WTCClassifier.load(run.model_folder, "cpu", str(stored.ENCODER))
    assert (model.predict(project.rows().texts) == project.runs.predictions(run).labels).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"files": {"../outside.json": "x"}}, "no part of a project"),
        ({"files": {"/outside.json": "x"}}, "no part of a project"),
        ({"files": {"questions/1/runs/1/model/..\\..\\outside.json": "x"}}, "no part of a project"),
        ({"files": {"questions/1/runs/1/model/code.py": "x"}}, "no part of a project"),
        ({"files": {"project.sqlite": "x"}}, "no part of a project"),
        (
            {"files": {"questions/1/runs/1/features-9.npy": bytes(30_000_000)}, "compression": zipfile.ZIP_DEFLATED},
            "far more",
        ),
        ({"files": {"project.json": "[" * 100_000}}, "damaged"),
        ({"files": {"files/1.parquet": "x"}}, "damaged"),
        ({"files": {"questions/1/runs/1/model/model.json": "x"}}, "damaged"),
        ({"index": lambda saved: saved.update(format=FORMAT_VERSION + 1)}, "newer version"),
        ({"index": lambda saved: saved["tables"]["files"][0].__setitem__(3, 10**12)}, "damaged"),
        ({"index": lambda saved: saved["tables"]["answers"].append([1, 1, 99, '{"classes": [0]}'])}, "damaged"),
        ({"index": lambda saved: saved["tables"]["facts"].append([1, "pinned run", '"../../x"'])}, "damaged"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(archive, home, change, message):
    before = set(projects_folder().iterdir())
    with pytest.raises(WTCError, match=message):
        read_archive(altered(archive, **change))
    assert set(projects_folder().iterdir()) == before
    assert not list(home.rglob("outside*"))


def test_more_answers_than_one_part_of_the_file_holds_all_come_back(project, monkeypatch):
    monkeypatch.setattr("wtc_core.project.archive._MOST_INDEX_BYTES", 2_000)
    project.corrections.save({row: [row % 4] for row in range(280)})
    assert (
        read_archive(io.BytesIO(archive_bytes(whole(project)))).question().corrections.read()
        == project.corrections.read()
    )


def test_a_newer_project_is_listed_but_refused(project):
    Store(whole(project).database).set_fact("format", FORMAT_VERSION + 1)
    with pytest.raises(WTCError, match="newer version"):
        Project(project.folder.parents[1])
    assert "newer version" in next(each.problem for each in list_projects() if each.id == project.project_id)


@pytest.mark.parametrize("project_id", ["..", "../projects", "", "0" * 12])
def test_an_id_is_not_a_path(project_id):
    with pytest.raises(WTCError, match="not here"):
        open_project(project_id)


def test_deleting_removes_texts_and_vectors_even_during_a_job(trained):
    assert list(trained.folder.rglob("vectors/*"))
    work(trained).map(trained.runs.latest(), "learnt")
    delete_project(trained.project_id)
    assert not list(projects_folder().glob(f"{trained.project_id}*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folders private with access lists")
def test_only_the_owner_can_enter_a_project(project):
    assert stat.S_IMODE(whole(project).folder.stat().st_mode) == 0o700
