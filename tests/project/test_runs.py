import os
import shutil

import numpy as np
import pandas as pd
import psutil
import pytest

from tests.project.helpers import finish, settle, tiny_project, tiny_table, train, whole
from wtc_core.errors import WTCError
from wtc_core.jobs import embedding
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import process_name
from wtc_core.jobs.tasks import Tasks
from wtc_core.jobs.work import work
from wtc_core.jobs.worker_link import WorkerLink
from wtc_core.progress import ignore_progress
from wtc_core.project.codebook import OTHER
from wtc_core.project.new_file import NewFile
from wtc_core.project.report import question_report
from wtc_core.tables import Table


def test_a_run_labels_the_texts_and_is_scored_on_known_labels(trained):
    trained.known.choose("topic")
    labels = trained.labels()
    assert labels.scores(trained.known.read()).accuracy > 0.9
    assert len(trained.runs.features(labels.run)) == len(trained.derived.embeddings(labels.run.settings)) == 280
    assert labels.run.losses


def test_a_double_click_trains_once(project):
    first, second = work(project).train(), work(project).train()
    finish(project, first)
    assert second.id == first.id
    assert work(project).train() is None
    assert project.runs.ids() == [1]


def test_corrections_and_merges_are_laid_over_a_run_that_stays_as_it_was(trained):
    run, before = trained.runs.latest(), trained.labels().raw.labels.copy()
    weather = trained.classes.add("Weather")
    trained.corrections.save({0: [weather], 1: [OTHER]})
    trained.classes.merge(3, into=2)
    trained.classes.delete(1, trained.classes.read().by_id[1])
    labels = trained.labels()
    assert labels.names == ["Sport", "Food", "Weather"]
    assert labels.final.labels[:2].tolist() == ["Weather", ""]
    assert (labels.raw.labels == np.where(before == "Space", "Food", before))[before != "Money"].all()
    assert "Money" in trained.labels(as_trained=True).names
    assert (trained.runs.predictions(run).labels == before).all()


def test_the_pinned_run_labels_a_new_added_and_training_relabels_all(trained):
    trained.runs.pin(1)
    trained.classes.merge(3, into=2)
    train(trained)
    trained.classes.undo(trained.classes.read())
    first = trained.labels().raw.probabilities
    added = whole(trained).add_file(tiny_table(seed=1), "may.csv")
    settle(trained)
    labels = trained.labels()
    assert labels.run.id == 1
    assert (labels.raw.probabilities[: added.start] == first).all()
    assert (labels.raw.labels[added.start :] == tiny_table(seed=1).frame["topic"]).mean() > 0.9
    assert trained.runs.unlabelled(trained.runs.get(2)) == (added,)
    assert trained.labels(train(trained)).is_labelled.all()
    with pytest.raises(WTCError, match="already"):
        whole(trained).add_file(tiny_table(seed=1), "may again.csv")


def test_a_saved_run_labels_a_new_file(trained):
    run, table = trained.runs.latest(), tiny_table().take(range(20))
    job = finish(trained, work(trained).label_file(run, table, "text"))
    assert (work(trained).file_predictions(job, run).labels == trained.labels().raw.labels[:20]).all()


def test_a_second_new_file_never_gets_the_labels_of_the_first(trained):
    run, first, second = trained.runs.latest(), tiny_table().take(range(20)), tiny_table().take(range(20, 40))
    work(trained).label_file(run, first, "text")
    job = work(trained).label_file(run, second, "text")
    finish(trained, job)
    assert (work(trained).file_predictions(job, run).labels == trained.labels().raw.labels[20:40]).all()
    assert work(trained).file_warning(job) is None


def test_texts_in_a_language_that_the_run_cannot_read_get_a_warning(trained):
    texts = [f"Das Paket Nummer {n} ist leider viel zu spät bei uns angekommen" for n in range(12)]
    added = whole(trained).add_file(Table(pd.DataFrame({"text": texts}, dtype="str")), "mai.csv")
    run, me = trained.runs.latest(), process_name(os.getpid())
    file = NewFile.store(trained.derived.folder, run, texts)
    for kind in (Kind.LABEL_ADDED_FILES, Kind.LABEL_NEW_FILE):
        job = work(trained).jobs.add(kind, file.key, me, {"run_id": run.id})
        with pytest.warns(UserWarning, match="not in English"):
            Tasks(trained).run(job, ignore_progress)
    assert "not in English" in work(trained).file_warning(job)
    assert trained.labels().run.warnings == [*run.warnings, f"“{added.name}”: {work(trained).file_warning(job)}"]


def test_damaged_labels_are_made_again_by_the_run(trained):
    before, path = trained.labels().raw.labels, trained.runs.latest().folder / "labels-1.safetensors"
    path.write_bytes(path.read_bytes()[:-9])
    assert not trained.labels().is_labelled.any()
    settle(trained)
    assert (trained.labels().raw.labels == before).all()


def test_maps_show_the_same_rows_and_give_way_to_training(trained):
    run = trained.runs.latest()
    jobs = [work(trained).map(run, view) for view in ("original", "plain", "learnt")]
    trained.classes.add_words(0, ["goal"])
    finish(trained, work(trained).train())
    assert any(work(trained).jobs.get(job.id).is_active for job in jobs)
    for job in jobs:
        finish(trained, job)
    maps = [trained.derived.map(run, view) for view in ("original", "plain", "learnt")]
    assert all((each.rows == maps[0].rows).all() and each.points.shape == (280, 2) for each in maps)
    assert trained.derived.variant(run, 0) is not None
    report = question_report("Tiny", trained, trained.labels(run), ["#336699"] * 4)
    assert run.settings.encoders[0].pinned().revision in report


def test_a_long_training_reports_losses_and_can_be_cancelled(project):
    project.choices.change(epochs=100_000)
    job = work(project).train()
    while (job := work(project).wait(job, 0.1)).is_active and len(job.losses) < 2:
        pass
    assert job.state == "running"
    work(project).cancel(job)
    assert work(project).wait(job, 30).state == "cancelled"
    assert project.runs.ids() == []


def test_a_misspelt_encoder_fails_once_with_a_plain_message(tmp_path):
    project = tiny_project(str(tmp_path))
    work(project).prepare()
    job = work(project).wait(work(project).jobs.latest(Kind.EMBED), 120)
    assert job.state == "failed" and "holds no encoder" in job.error
    work(project).prepare()
    assert work(project).jobs.latest(Kind.EMBED).id == job.id


def test_embedding_for_an_encoder_that_was_only_tried_is_cancelled(project, tiny_encoder, tmp_path):
    project.choices.change(epochs=100_000)
    busy = work(project).train()
    project.choices.change(encoder=str(tmp_path))
    work(project).prepare()
    tried = work(project).jobs.latest(Kind.EMBED)
    project.choices.change(encoder=tiny_encoder)
    work(project).prepare()
    work(project).cancel(busy)
    assert work(project).jobs.get(tried.id).state == "cancelled"


def test_a_job_whose_worker_died_shows_as_stopped(project):
    link, recipe = WorkerLink(), project.recipe()  # not the shared worker, which takes seconds to warm up again
    job = work(project).jobs.add(Kind.TRAIN, recipe.digest, link.start(), {"recipe": recipe.to_json()})
    link.wake(project.folder)
    psutil.Process(int(job.worker.split()[0])).kill()
    assert work(project).wait(job, 30).state == "stopped"
    while link.start() == job.worker:  # until the system has cleared it away
        pass
    link.stop()
    assert train(project).id == 1


def test_a_damaged_cache_is_rebuilt(trained):
    run = trained.runs.latest()
    shutil.rmtree(trained.derived.folder / "vectors")
    for path in trained.derived.folder.iterdir():
        path.write_bytes(b"not what it was" * 100)
    settle(trained)
    assert len(trained.derived.embeddings(run.settings)) == 280


def test_first_labels_come_from_a_random_sample_and_the_rest_follow(tiny_encoder, monkeypatch):
    monkeypatch.setattr(embedding, "WAIT_FOR_ALL", 0)
    monkeypatch.setattr(embedding, "WAIT_FOR_SAMPLE", 0)
    project = tiny_project(tiny_encoder, tiny_table((400, 300, 200, 100)))
    me, recipe = process_name(os.getpid()), project.recipe()
    job = work(project).jobs.add(Kind.TRAIN, recipe.digest, me, {"recipe": recipe.to_json()})
    tasks = Tasks(project)
    tasks.run(job, ignore_progress)
    labels = project.labels()
    assert labels.run.sample_size == labels.is_labelled.sum() < 500
    assert 0.35 < labels.is_labelled[:500].sum() / labels.run.sample_size < 0.65
    assert project.derived.embeddings(recipe.settings).any(1).sum() == labels.run.sample_size
    with pytest.raises(WTCError, match="only a sample"):
        project.runs.pin(labels.run.id)
    tasks.run(work(project).jobs.latest(Kind.FINISH), ignore_progress)
    assert project.labels().is_labelled.all() and not project.runs.in_use().is_sample
    project.runs.delete(2)
    assert project.runs.ids() == []  # or the first labels would be finished into the same run again
