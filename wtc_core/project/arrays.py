"""Arrays on disk: written whole or not at all, and mapped, not read, so that a page pays for what it uses."""

from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from wtc_core.labels.predictions import Predictions
from wtc_core.tables import atomic_path


def save_array(path: Path, array: np.ndarray) -> None:
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        np.save(file, array, allow_pickle=False)


def load_array(path: Path) -> np.ndarray | None:
    """None if it is missing or damaged."""
    try:
        return np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except (OSError, ValueError, EOFError):
        return None


def save_arrays(path: Path, **arrays: np.ndarray) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))


def load_arrays(path: Path) -> dict[str, np.ndarray] | None:
    try:
        return load_file(path)
    except (OSError, SafetensorError):
        return None


def is_whole(path: Path) -> bool:
    """Whether `load_arrays` would find something there. Reads only the file's header."""
    try:
        with safe_open(path, "numpy"):
            return True
    except (OSError, SafetensorError):
        return False


def save_predictions(path: Path, predictions: Predictions) -> None:
    save_arrays(path, **predictions.arrays)


def load_predictions(path: Path, classes: list[str]) -> Predictions | None:
    arrays = load_arrays(path)
    return None if arrays is None else Predictions(classes, **arrays)
