"""The assistant's run in the app. It mostly waits for a server, so it has a thread here and leaves the worker free."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from wtc_core.assistant.answering import Material, answers, check_count
from wtc_core.assistant.asking import Answer, Task
from wtc_core.assistant.connection import Connection
from wtc_core.assistant.naming import named_drafts
from wtc_core.errors import WTCError
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import Job, process_name
from wtc_core.jobs.running import Interrupted, run_job
from wtc_core.jobs.work import work
from wtc_core.progress import OnProgress
from wtc_core.project.codebook import OTHER
from wtc_core.project.drafts import DraftRequest
from wtc_core.project.question import Question

_STARTING = threading.Lock()


def material_of(question: Question) -> Material:
    """Refuses, with the reason, if the assistant cannot start yet."""
    labels, book = question.labels(), question.classes.read()
    if labels is None or not labels.run.codebook.offer.covers(book):
        raise WTCError("Train first: the assistant's texts are picked by a run that has today's classes.")
    embeddings, index = question.derived.embeddings(labels.run.settings), question.derived.word_index()
    if embeddings is None or index is None or labels.run.is_sample or question.runs.unlabelled(labels.run):
        raise WTCError("The assistant can start as soon as all texts are labelled.")
    places = {class_id: place for place, class_id in enumerate(book.ids)}
    corrections = {row: tuple(sorted(places[i] for i in ids if i in places)) for row, ids in labels.corrections.items()}
    has_word = index.class_counts(labels.trained_classes).astype(bool).toarray()
    texts, barred = question.rows().texts, question.checks.rows()
    return Material(texts, labels.raw, embeddings, has_word, book.several, corrections, barred)


def start_assistant(question: Question, connection: Connection, count: int) -> Job:
    """Has it answer `count` more texts, and then trains. Its key is how many texts it is to leave waiting.

    Asking twice starts one job.
    """
    check_count(count)
    seen, book, answered = question.assisted.serial(), question.classes.read(), question.assisted.read()
    material, task = material_of(question), Task(book.classes, book.several, bool(book.other), question.column)

    def answer(on_progress: OnProgress) -> None:
        serial, rows = seen, material.most_useful(count, answered)
        for found in answers(material, rows, partial(task.ask, connection), connection.model, on_progress):
            if question.classes.read().offer != book.offer:
                raise WTCError("The classes were changed, so the assistant stopped. Train, and then resume.")
            serial = question.assisted.save({row: _ids(each, book.ids) for row, each in found.items()}, serial)
        with suppress(WTCError):  # the Train page says what stands in the way
            work(question).train()

    return _start(question, Kind.ASSIST, str(len(material.waiting(answered)) - count), answer)


def start_naming(question: Question, connection: Connection, request: DraftRequest) -> Job:
    """Has it name and describe the classes of a draft that is there."""

    def name(on_progress: OnProgress) -> None:
        drafted, taken = request.result(question.derived) or [], question.classes.read().label_names.values()
        for named in named_drafts(connection, drafted, taken, on_progress):
            request.save_result(question.derived, named)

    return _start(question, Kind.NAME_DRAFT, request.path(question.derived).stem, name)


def naming_job(question: Question, request: DraftRequest) -> Job | None:
    return work(question).jobs.latest(Kind.NAME_DRAFT, request.path(question.derived).stem)


def remove_answers(question: Question) -> None:
    """Trains again if the latest run has learnt from them, so that nothing of them is left in the labels."""
    if (job := work(question).jobs.latest(Kind.ASSIST)) and job.is_active:
        work(question).cancel(job)
        work(question).wait(job, 5)
    question.assisted.remove()
    latest, is_training = question.runs.latest(), any(job.kind == Kind.TRAIN for job in work(question).jobs.active())
    if (is_training or (latest and latest.recipe.assisted)) and question.recipe().can_train:
        work(question).train()


def _start(question: Question, kind: Kind, key: str, task: Callable[[OnProgress], None]) -> Job:
    """One of a kind at a time, since the server would only make them take turns."""
    jobs = work(question).jobs
    with _STARTING:
        if (earlier := jobs.latest(kind)) and earlier.is_active:
            return earlier
        job = jobs.add(kind, key, process_name(os.getpid()), {})

    def stop_if_asked(_is_due: bool) -> None:
        if (now := jobs.get(job.id)) is None or now.state != "running":
            raise Interrupted

    def run() -> None:
        with suppress(WTCError):  # the project was deleted, or the disk is full
            run_job(jobs, job, task, stop_if_asked)

    threading.Thread(target=run, daemon=True).start()
    return job


def _ids(answer: Answer, class_ids: Sequence[int]) -> tuple[int, ...]:
    return tuple(class_ids[place] for place in answer) or (OTHER,)
