"""One job from its start to its end: its state, its progress and its time left."""

import time
import traceback
from collections.abc import Callable

from wtc_core.failure import UNKNOWN_CAUSE, known_cause
from wtc_core.jobs.queue import Job, Jobs
from wtc_core.progress import OnProgress, Progress

_REPORT_EVERY = 0.2
_LOSSES_SHOWN = 400


class Interrupted(BaseException):
    """The job was cancelled, or must give way. Not an `Exception`, so that no library swallows it."""


def run_job(jobs: Jobs, job: Job, task: Callable[[OnProgress], None], stop_if_asked: Callable[[bool], None]) -> None:
    """`stop_if_asked` is called at each step, with true a few times a second, and may raise `Interrupted`."""
    if not jobs.move(job, "queued", "running"):
        return
    reporter = _Reporter(jobs, job)
    try:
        task(lambda step: stop_if_asked(reporter.report(step)))
        jobs.move(job, "running", "done")
    except Interrupted:
        jobs.move(job, "running", "queued")
    except Exception as error:
        if known_cause(error) is None:
            traceback.print_exception(error)
        jobs.move(job, "running", "failed", known_cause(error) or UNKNOWN_CAUSE)
    jobs.move(job, "cancelling", "cancelled")


class _Reporter:
    """Saves a job's progress a few times a second, with the time left at the pace of this stage."""

    def __init__(self, jobs: Jobs, job: Job) -> None:
        self._jobs, self._job = jobs, job
        self._losses: list[dict[str, float]] = []
        self._start = Progress("", 0, 0)
        self._started = self._reported = 0.0

    def report(self, step: Progress) -> bool:
        now = time.monotonic()
        if step.losses:
            self._losses.append({name: float(value) for name, value in step.losses.items()})
        if step.stage != self._start.stage or step.done <= self._start.done:
            self._start, self._started = step, now
        if now - self._reported < _REPORT_EVERY:
            return False
        left = None
        if now - self._started > 1:
            left = (step.total - step.done) * (now - self._started) / (step.done - self._start.done)
        self._jobs.report(self._job, step, left, self._losses[:: len(self._losses) // _LOSSES_SHOWN + 1])
        self._reported = now
        return True
