"""The one process that does the heavy work: `python -m wtc_core.jobs.worker`, started by `WorkerLink`."""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from wtc_core.errors import WTCError
from wtc_core.jobs.queue import Job, Jobs
from wtc_core.jobs.running import Interrupted, run_job
from wtc_core.jobs.tasks import Tasks
from wtc_core.progress import OnProgress
from wtc_core.project.library import question_in

# Loaded while nobody waits, since each takes seconds.
_SLOW_IMPORTS = ("wtc_core.model.classifier", "wtc_core.model.training_set", "onnxruntime")


class Worker:
    def __init__(self) -> None:
        self._name = ""
        self._folders: frozenset[Path] = frozenset()
        self._woken = threading.Event()
        self._tasks: Tasks | None = None

    def listen(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            self._name, folder = json.loads(line)
            self._folders |= {Path(folder)}
            self._woken.set()
        os._exit(0)  # the app has ended, and every file is safe to leave at any moment

    def serve(self) -> None:
        while True:
            self._woken.clear()
            if waiting := self._most_urgent():
                self._run(*waiting)
                continue
            if self._tasks and not self._tasks.question.folder.exists():
                self._tasks = None
            for module in _SLOW_IMPORTS:
                if not self._woken.is_set():
                    import_module(module)
            self._woken.wait()

    def _most_urgent(self) -> tuple[Path, Job] | None:
        queued = [
            (folder, job)
            for folder in self._folders
            for job in Jobs(folder).active()
            if job.state == "queued" and job.worker == self._name
        ]
        return min(queued, key=lambda pair: (pair[1].kind.urgency, -pair[1].asked), default=None)

    def _run(self, folder: Path, job: Job) -> None:
        jobs = Jobs(folder)

        def task(on_progress: OnProgress) -> None:
            if self._tasks is None or self._tasks.question.folder != folder:
                self._tasks = Tasks(question_in(folder))
            self._tasks.run(job, on_progress)

        def stop_if_asked(is_due: bool) -> None:
            if is_due or self._woken.is_set():
                self._woken.clear()
                self._stop_if_asked(jobs, job)

        run_job(jobs, job, task, stop_if_asked)

    def _stop_if_asked(self, jobs: Jobs, job: Job) -> None:
        now = jobs.get(job.id)
        if now is None or now.state != "running":
            raise Interrupted
        waiting = self._most_urgent() if job.kind.value.gives_way else None
        if waiting and waiting[1].kind.urgency < job.kind.urgency:
            raise Interrupted


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the app, whose end closes the pipe
    # On Windows, a thread that waits on standard input blocks the loading of libraries. Wait on a copy.
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    worker = Worker()
    threading.Thread(target=worker.listen, args=[pipe], daemon=True).start()
    # If even a job's state cannot be saved, as on a full disk, ending is what shows it as stopped.
    with suppress(WTCError):
        worker.serve()
    os._exit(1)


if __name__ == "__main__":
    main()
