"""A file that a run labels without its being added to the project. Only the last one is kept."""

import hashlib
import json
import shutil
from pathlib import Path

from wtc_core.labels.predictions import Predictions
from wtc_core.project.arrays import load_predictions, save_predictions
from wtc_core.project.runs import Run
from wtc_core.tables import atomic_path


class NewFile:
    """`key` stands for the run and the texts, so that labels can never pass for those of another file."""

    def __init__(self, cache: Path, key: str) -> None:
        self.key = key
        self._folder = cache / "files" / key
        self._texts, self._warning, self._labels = (
            self._folder / name for name in ("texts.json", "warning.txt", "labels.safetensors")
        )

    @classmethod
    def store(cls, cache: Path, run: Run, texts: list[str]) -> "NewFile":
        content = json.dumps(texts).encode()
        file = cls(cache, f"{run.id}-{hashlib.sha256(content).hexdigest()[:24]}")
        if not file._texts.exists():
            shutil.rmtree(file._folder.parent, ignore_errors=True)
            file._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomic_path(file._texts) as temporary:
                temporary.write_bytes(content)
        return file

    @staticmethod
    def remove_of_runs(cache: Path, run_ids: set[int]) -> None:
        for folder in cache.glob("files/[0-9]*-*"):
            if int(folder.name.partition("-")[0]) in run_ids:
                shutil.rmtree(folder, ignore_errors=True)

    def texts(self) -> list[str]:
        return json.loads(self._texts.read_bytes())

    def save_result(self, predictions: Predictions, warning: str | None) -> None:
        if warning:
            self._warning.write_text(warning, encoding="utf-8")
        save_predictions(self._labels, predictions)

    def predictions(self, run: Run) -> Predictions | None:
        return load_predictions(self._labels, run.recipe.class_names)

    def warning(self) -> str | None:
        return self._warning.read_text(encoding="utf-8") if self._warning.exists() else None
