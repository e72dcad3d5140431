"""Where the product keeps its files. `WTC_HOME` moves all of them."""

import os
from pathlib import Path

import platformdirs

_APP = "wtc-labeler"


def projects_folder() -> Path:
    return _private_folder("projects", platformdirs.user_data_path(_APP, appauthor=False))


def settings_folder() -> Path:
    """The user's own, which no project carries."""
    return _private_folder("settings", platformdirs.user_config_path(_APP, appauthor=False))


def cache_folder(name: str) -> Path:
    """A folder whose contents can always be made again."""
    return _private_folder(name, platformdirs.user_cache_path(_APP, appauthor=False))


def _private_folder(name: str, default_parent: Path) -> Path:
    folder = Path(os.environ.get("WTC_HOME") or default_parent) / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
