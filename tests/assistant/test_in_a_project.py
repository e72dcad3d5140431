import io
import time
from dataclasses import replace

import pytest

from tests.assistant.stand_in import topic_of
from tests.project.helpers import exported, finish, settle, tiny_project, tiny_table, train, whole
from wtc_core import LabelClass, WTCError
from wtc_core.assistant.connection import save_connection
from wtc_core.assistant.trial import TRIAL_TEXTS
from wtc_core.jobs.assisting import remove_answers, start_assistant
from wtc_core.jobs.work import work
from wtc_core.project.archive import archive_bytes, read_archive
from wtc_core.project.codebook import OTHER


@pytest.fixture
def question(tiny_encoder):
    question = tiny_project(tiny_encoder, tiny_table((30, 20, 15, 15)))
    train(question)
    return question


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_its_answers_are_its_own_and_can_be_removed(question, stand_in, connection):
    before, texts, seen = exported(question), question.rows().texts, question.corrections.serial()
    drawn = question.checks.draw(10).rows
    finish(question, start_assistant(question, connection, 300))
    settle(question)
    assert set(stand_in.texts) == {text for row, text in enumerate(texts) if row not in drawn}
    assert len(question.runs.latest().recipe.assisted) == 70 and not question.checks.all()[0].answers

    mine = next(iter(question.assisted.read()))
    question.corrections.give([mine], [OTHER], seen)  # on a page that was drawn before the assistant's answer
    out = exported(question)
    assert out.label_source.value_counts().to_dict() == {"assistant": 69, "model": 10, "correction": 1}
    assert all(
        each.predicted_label == topic_of(each.text) for each in out[out.label_source == "assistant"].itertuples()
    )
    assert not set(question.checks.draw(40, seed=0).rows) & set(question.recipe().assisted)

    question.corrections.give([mine], None)
    remove_answers(question)
    settle(question)
    assert exported(question).equals(before)


def test_a_stuck_server_blocks_no_training_and_the_run_resumes(question, stand_in, connection):
    stand_in.failures = {TRIAL_TEXTS + 11: "hang"}
    job = start_assistant(question, connection, 80)
    assert start_assistant(question, connection, 70).id == job.id
    until(lambda: len(stand_in.chats) == TRIAL_TEXTS + 11)
    kept = question.assisted.read()
    finish(question, work(question).train())
    work(question).cancel(job)
    assert work(question).wait(job, 4).state == "cancelled"
    assert len(kept) >= 10 and question.assisted.read() == kept
    finish(question, start_assistant(question, connection, 80 - len(kept)))
    assert len(question.assisted.read()) == 80
    assert len(stand_in.chats) <= 2 * TRIAL_TEXTS + 11 + 80 - len(kept)


def test_a_weak_model_leaves_nothing(question, stand_in, connection):
    stand_in.judge = lambda _: "Money"
    job = work(question).wait(start_assistant(question, connection, 50))
    assert job.state == "failed" and "not good enough" in job.error
    assert question.assisted.count() == 0 and work(question).train() is None


def test_answers_give_way_to_a_new_class_and_to_rules(question, stand_in, connection):
    finish(question, start_assistant(question, connection, 80))
    classes = question.classes.read().classes
    question.classes.replace_all([replace(classes[0], unless=("referee",)), *classes[1:]])
    train(question)
    out = exported(question)
    assert (out.label_source == "assistant").sum() > 50
    assert out.text.str.contains("referee").any()
    assert "Sport" not in set(out.predicted_label[out.text.str.contains("referee")])

    question.classes.replace_all([*classes, LabelClass("Cooking", ("oven",))])
    assert not question.labels().is_assisted.any() and question.assisted.count() == 80
    with pytest.raises(WTCError, match="Train first"):
        start_assistant(question, connection, 10)


def test_a_project_file_carries_the_answers_and_not_the_address(question, stand_in, connection, home):
    save_connection(replace(connection, key="sesame"))
    finish(question, start_assistant(question, connection, 10))
    settle(question)
    stored = b"".join(path.read_bytes() for path in (home / "projects" / question.project_id).rglob("*.*"))
    assert b"sesame" not in stored and b"127.0.0.1" not in stored
    asked = len(stand_in.requests)
    copy = read_archive(io.BytesIO(archive_bytes(whole(question)))).question()
    settle(copy)
    assert copy.labels().is_assisted.sum() == 10 and len(stand_in.requests) == asked
