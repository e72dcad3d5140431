"""The app's end of the pipe to the worker.

A line on the pipe tells the worker to look at a question's jobs, so it never polls. When the app ends, for
whatever reason, the pipe closes and the worker ends too.
"""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

import wtc_core
from wtc_core.jobs.queue import Jobs, process_name


class WorkerLink:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._name = ""
        self._folders: set[Path] = set()

    def start(self) -> str:
        """Makes sure that a worker runs, and returns its name."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                # -P and the path: the worker runs this very package, whatever lies in the current folder.
                paths = [str(Path(wtc_core.__file__).parent.parent), os.environ.get("PYTHONPATH")]
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "wtc_core.jobs.worker"],
                    stdin=subprocess.PIPE,
                    bufsize=0,
                    env=dict(os.environ) | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
                )
                self._name = process_name(self._process.pid)
            return self._name

    def wake(self, folder: Path) -> None:
        with self._lock, suppress(OSError):  # if it has just died, its jobs show as stopped
            self._folders.add(folder)
            if self._process and self._process.stdin:
                self._process.stdin.write(json.dumps([self._name, str(folder)]).encode() + b"\n")

    def stop(self) -> None:
        with self._lock:
            if self._process is not None:
                if self._process.poll() is None:
                    with suppress(psutil.Error):  # on Windows, a virtual environment's Python is a launcher
                        for child in psutil.Process(self._process.pid).children(recursive=True):
                            child.kill()
                with self._process:
                    self._process.kill()
                self._process = None

    def restart(self, worker: str) -> None:
        """Ends this worker's running job by force. The queued ones pass to a new worker."""
        with self._lock:
            if worker != self._name:
                return
            self.stop()
            new = self.start()
            for folder in filter(Path.exists, list(self._folders)):
                Jobs(folder).hand_over(worker, new)
                self.wake(folder)


WORKER = WorkerLink()
