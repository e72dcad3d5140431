"""Answers that were already given, so that a run outside the app can resume. No text is stored, only digests."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from wtc_core.assistant.asking import Answer
from wtc_core.home import cache_folder
from wtc_core.tables.atomic import write_error


class Journal:
    def __init__(self, task_digest: str, on_disk: bool) -> None:
        self._path: Path | None = cache_folder("assistant") / f"{task_digest}.txt" if on_disk else None
        self._answers: dict[str, Answer] = {}
        with suppress(OSError):
            for line in self._path.read_text("ascii", "replace").splitlines() if self._path else ():
                if line.endswith(" ."):  # else it was cut short
                    digest, *places = line.split()[:-1]
                    self._answers[digest] = tuple(map(int, places))

    def get(self, text: str) -> Answer | None:
        return self._answers.get(_digest(text))

    def add(self, text: str, answer: Answer) -> None:
        self._answers[_digest(text)] = answer
        if self._path:
            try:
                with self._path.open("a", encoding="ascii") as file:
                    print(f"\n{_digest(text)}", *answer, ".", end="", file=file)
            except OSError as error:
                raise write_error(self._path, error) from error


def forget_answers() -> None:
    shutil.rmtree(cache_folder("assistant"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
