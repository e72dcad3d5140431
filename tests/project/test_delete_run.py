import io

import numpy as np
import pytest

from tests.project.helpers import finish, tiny_table, train, whole
from wtc_core.errors import WTCError
from wtc_core.jobs.work import work
from wtc_core.project.archive import archive_bytes, read_archive
from wtc_core.project.arrays import save_arrays


def test_a_run_goes_with_its_files_jobs_and_pin_but_answers_stay(trained):
    run, derived = trained.runs.latest(), trained.derived
    trained.corrections.give([0], [3])
    check = trained.checks.draw(5, seed=0)
    trained.checks.answers(check.id).give(check.rows[:2], [1])
    kept = train(trained)
    trained.runs.pin(run.id)
    finish(trained, work(trained).label_file(run, tiny_table().take(range(5)), "text"))
    paths = [derived.map_path(run, "learnt"), *derived.variant_paths(run, 0.01)]
    others = [derived.map_path(kept, "learnt"), derived.map_path(run, "original")]
    for path in paths + others:
        save_arrays(path, rows=np.zeros(1))
    job = work(trained).variants(run, [1.0, 2.0, 3.0])

    trained.runs.delete(run.id)
    trained.runs.delete(run.id)
    work(trained).prepare()

    assert work(trained).wait(job, 30).state in ("cancelled", "failed")
    assert trained.runs.pinned() is None and trained.labels().run == kept
    assert not any(path.exists() for path in [run.folder, *paths, *derived.folder.glob("files/*")])
    assert all(path.exists() for path in others)
    assert trained.corrections.read() == {0: (3,)} and len(trained.checks.all()[0].answers) == 2
    with pytest.raises(WTCError, match="was deleted"):
        trained.runs.pin(run.id)


def test_a_number_is_never_given_again_and_files_left_by_a_kill_are_cleared(trained, monkeypatch):
    folder = trained.runs.latest().folder
    monkeypatch.setattr(trained.runs, "_after_delete", lambda: None)  # the worker's stays as it is
    trained.runs.delete(1)
    assert trained.labels() is None and folder.exists()
    assert read_archive(io.BytesIO(archive_bytes(whole(trained)))).question().runs.deleted() == {1}
    assert train(trained).id == 2
    assert not folder.exists()
