"""With the real worker, from one end to the other."""

import os
import shutil
import time
from types import SimpleNamespace

from tests.encoders.fake_hub import NAME
from tests.encoders.test_download import hub  # noqa: F401
from tests.project.helpers import exported, finish, settle, tiny_project, tiny_table, train, whole
from wtc_core.home import projects_folder
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import process_name
from wtc_core.jobs.tasks import Tasks
from wtc_core.jobs.work import work
from wtc_core.jobs.worker_link import WorkerLink
from wtc_core.progress import ignore_progress
from wtc_core.project.library import open_project


def test_a_project_moves_to_another_home_with_no_model_in_it(hub, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WTC_HOME", str(tmp_path / "old"))
    question = tiny_project(NAME)
    jobs, recipe = work(question).jobs, question.recipe()
    job = jobs.add(Kind.TRAIN, recipe.digest, process_name(os.getpid()), {"recipe": recipe.to_json()})
    Tasks(question).run(job, ignore_progress)
    jobs.move(job, "queued", "done")
    question.corrections.give([0], [3])
    before = exported(question)

    elsewhere = {"WTC_HOME": tmp_path / "new home", "HF_HUB_CACHE": tmp_path / "empty", "HF_ENDPOINT": hub.address}
    for name, value in (elsewhere | {"HF_HUB_OFFLINE": 0, "HF_HUB_DISABLE_IMPLICIT_TOKEN": 1}).items():
        monkeypatch.setenv(name, str(value))
    shutil.move(question.folder.parents[1], projects_folder())
    for old in ("old", "cache"):
        shutil.rmtree(tmp_path / old)
    hub.requests.clear()
    moved, link = open_project(question.project_id).question(), WorkerLink()
    assert exported(moved).equals(before) and not hub.requests
    monkeypatch.setattr("wtc_core.jobs.work.WORKER", link)
    try:
        run = moved.runs.latest()
        job = finish(moved, work(moved).label_file(run, tiny_table(seed=1), "text"))
        assert (work(moved).file_predictions(job, run).labels == tiny_table(seed=1).frame["topic"]).mean() > 0.8
        assert "model.safetensors" in hub.downloaded()
        assert train(moved).id == 2
    finally:
        link.stop()


def test_a_file_that_takes_too_long_gets_first_labels_and_then_the_rest(tiny_encoder, monkeypatch):
    question = tiny_project(tiny_encoder, tiny_table((800, 600, 400, 200)))
    question.corrections.give([1999], [3])
    with monkeypatch.context() as patched:  # as if a slow computer had been at it for a minute
        patched.setattr("wtc_core.jobs.queue.time", SimpleNamespace(time=lambda: time.time() - 60))
        finish(question, work(question).train())
    first = question.labels(question.runs.get(1))
    assert first.run.is_sample and first.is_labelled[1999]
    assert 250 <= first.shares().texts == first.run.sample_size < 500
    whole(question).add_file(tiny_table((4, 2, 2, 2), seed=1), "may.csv")
    settle(question)
    frame = exported(question)
    assert not question.runs.in_use().is_sample and frame["predicted_label"][1999] == "Space"
    assert len(frame) == 2010 and (frame["predicted_label"] == frame["topic"]).mean() > 0.9
