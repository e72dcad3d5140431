"""What an encoder's folder must hold."""

import hashlib
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path

from safetensors import SafetensorError, safe_open

WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
SMALL_FILES = ("*.json", "*.txt", "*.model")
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
_TEXT_TO_VECTORS = ("config.json", "*token*.json", "merges.txt", *_VOCABULARIES)


def weight_files(folder: Path) -> list[Path]:
    return _matching(folder, WEIGHTS)


def missing_part(folder: Path) -> str | None:
    """In the user's words."""
    if not (folder / "config.json").exists():
        return "config.json"
    if not weight_files(folder):
        return "weights"
    if not _matching(folder, _VOCABULARIES):
        return "tokenizer"
    return None


def damaged_files(folder: Path) -> list[Path]:
    """Those that were cut off, as far as their format shows it."""
    paths = [*_matching(folder, (*WEIGHTS, *SMALL_FILES)), *folder.glob("[0-9]*/config.json")]
    return [path for path in paths if not _is_whole(path)]


def weights_digest(folder: Path) -> str:
    return _digest(weight_files(folder))


def setup_digest(folder: Path) -> str:
    """Of the config and the tokenizer, which can be changed while the weights stay."""
    return _digest(_matching(folder, _TEXT_TO_VECTORS))


def _is_whole(path: Path) -> bool:
    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.suffix == ".safetensors":
            with safe_open(path, "numpy"):
                pass
        elif path.suffix == ".bin":
            with path.open("rb") as file:
                return file.read(1) == b"\x80" or zipfile.is_zipfile(file)  # the older kind is a bare pickle
    except (OSError, ValueError, SafetensorError):
        return False
    return True


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    """Not the hidden twins that macOS leaves on other disks, nor links that lead nowhere."""
    found = {path for pattern in patterns for path in folder.glob(pattern)}
    return sorted(path for path in found if path.is_file() and not path.name.startswith("."))
