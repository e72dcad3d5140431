"""The state of background jobs, shared by the app and the worker through SQLite."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil

from wtc_core.errors import WTCError
from wtc_core.jobs.kinds import Kind
from wtc_core.progress import Progress
from wtc_core.project.database import Database

State = Literal["queued", "running", "cancelling", "done", "failed", "cancelled", "stopped"]
_ACTIVE = "state IN ('queued', 'running', 'cancelling')"
_TABLES = {
    "jobs": """id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, key TEXT, worker TEXT, asked REAL,
               state TEXT DEFAULT 'queued', stage TEXT DEFAULT '', done INTEGER DEFAULT 0,
               total INTEGER DEFAULT 0, seconds_left REAL, error TEXT DEFAULT '', losses TEXT DEFAULT '[]'""",
    "arguments": "job INTEGER PRIMARY KEY, value TEXT",
}


@dataclass(frozen=True)
class Job:
    id: int
    kind: Kind
    key: str  # two jobs of one kind and key would do the same work
    worker: str
    asked: float
    state: State
    stage: str
    done: int
    total: int
    seconds_left: float | None  # of this stage
    error: str
    losses: list[dict[str, float]]

    @property
    def is_active(self) -> bool:
        return self.state in ("queued", "running", "cancelling")


class Jobs:
    """In a file of its own: it changes many times a second, and losing it loses nothing of the user's."""

    def __init__(self, question_folder: Path) -> None:
        self._database = Database(question_folder / "cache" / "jobs.sqlite", durable=False)

    def get(self, job_id: int) -> Job | None:
        return next(iter(self._select("id = ?", job_id)), None)

    def active(self) -> list[Job]:
        return [job for job in self._select(_ACTIVE) if job.is_active]

    def latest(self, kind: Kind, key: str | None = None) -> Job | None:
        found = self._select("kind = ? AND key = coalesce(?, key) ORDER BY id DESC LIMIT 1", kind.name, key)
        return next(iter(found), None)

    def arguments(self, job: Job) -> dict[str, Any]:
        """They are kept only while the job is active."""
        found = self._database.read("SELECT value FROM arguments WHERE job = ?", job.id)
        return json.loads(found[0][0]) if found else {}

    def add(self, kind: Kind, key: str, worker: str, arguments: dict[str, Any]) -> Job:
        """Queues a job, or returns the one that is already doing this work."""
        self._repair()
        with self._database.transaction():
            job = self.latest(kind, key)
            if job is None or job.state not in ("queued", "running"):
                statement = "INSERT INTO jobs (kind, key, worker, asked) VALUES (?, ?, ?, ?)"
                job_id = self._database.write(statement, kind.name, key, worker, time.time())
                self._database.write("INSERT INTO arguments VALUES (?, ?)", job_id, json.dumps(arguments))
                self._database.write(f"DELETE FROM arguments WHERE job NOT IN (SELECT id FROM jobs WHERE {_ACTIVE})")
                job = self._select("id = ?", job_id)[0]
        return job

    def move(self, job: Job, old: State, new: State, error: str = "") -> bool:
        """Changes the state only if it still is `old`, and says whether it was."""
        with self._database.transaction() as connection:
            statement = "UPDATE jobs SET state = ?, error = ?, seconds_left = NULL WHERE id = ? AND state = ?"
            return connection.execute(statement, (new, error, job.id, old)).rowcount > 0

    def report(self, job: Job, step: Progress, left: float | None, losses: list[dict[str, float]]) -> None:
        statement = "UPDATE jobs SET stage = ?, done = ?, total = ?, seconds_left = ?, losses = ? WHERE id = ?"
        self._database.write(statement, step.stage, int(step.done), int(step.total), left, json.dumps(losses), job.id)

    def hand_over(self, old_worker: str, new_worker: str) -> None:
        statement = "UPDATE jobs SET worker = ? WHERE worker = ? AND state = 'queued'"
        self._database.write(statement, new_worker, old_worker)

    def _select(self, condition: str, *values: Any) -> list[Job]:
        try:
            rows = self._database.read(f"SELECT * FROM jobs WHERE {condition}", *values)
        except WTCError:  # not made yet, or damaged: `add` makes it afresh
            return []
        jobs = []
        for row in rows:
            fields = dict(zip(Job.__annotations__, row, strict=True))
            if fields["state"] in ("queued", "running", "cancelling") and not _is_alive(fields["worker"]):
                fields["state"] = "cancelled" if fields["state"] == "cancelling" else "stopped"
            fields["kind"], fields["losses"] = Kind[fields["kind"]], json.loads(fields["losses"])
            jobs.append(Job(**fields))
        return jobs

    def _repair(self) -> None:
        try:
            self._database.read("SELECT max(id) FROM jobs")
        except WTCError:
            self._database.path.parent.mkdir(mode=0o700, exist_ok=True)
            try:
                self._database.create(_TABLES)
            except WTCError:
                self._database.path.unlink(missing_ok=True)
                self._database.create(_TABLES)


def process_name(pid: int) -> str:
    """Unlike a bare id, it is never given to another process."""
    return f"{pid} {psutil.Process(pid).create_time():.0f}"


def _is_alive(worker: str) -> bool:
    pid, started = worker.split()
    try:
        process = psutil.Process(int(pid))
        # A process's start time wanders when the system's clock is adjusted.
        return process.status() != psutil.STATUS_ZOMBIE and abs(process.create_time() - int(started)) < 10
    except psutil.Error:
        return False
