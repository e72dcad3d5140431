"""The user's projects: listing, making, opening and deleting them."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wtc_core.errors import WTCError
from wtc_core.home import projects_folder
from wtc_core.project.database import DATABASE, FORMAT_VERSION, TABLES, Database
from wtc_core.project.derived import remove_if_abandoned
from wtc_core.project.project import Project
from wtc_core.project.question import Question
from wtc_core.project.store import Store
from wtc_core.tables import Table
from wtc_core.tables.atomic import write_error

_ID = re.compile(r"[0-9a-f]{12}")


@dataclass(frozen=True)
class Summary:
    id: str
    name: str
    changed: float
    rows: int = 0
    classes: int = 0
    runs: int = 0
    questions: int = 0
    problem: str = ""  # why it cannot be opened


def list_projects() -> list[Summary]:
    """The most recently changed first."""
    summaries = []
    for folder in projects_folder().iterdir():
        with suppress(FileNotFoundError):  # another tab may be deleting it
            if _ID.fullmatch(folder.name):
                summaries.append(_summary(folder))
            elif folder.suffix == ".deleted":
                shutil.rmtree(folder, ignore_errors=True)
            elif folder.suffix == ".draft":
                remove_if_abandoned(folder)
    return sorted(summaries, key=lambda summary: -summary.changed)


def open_project(project_id: str) -> Project:
    return _open(_folder(project_id))


def question_in(folder: Path) -> Question:
    """The one whose `folder` this is."""
    return next(each for each in Project(folder.parents[1]).questions(with_removed=True) if each.folder == folder)


def create_project(name: str, table: Table, file_name: str, text_column: str) -> Project:
    with drafting() as folder:
        draft = Project(folder)
        draft.rename(name)
        draft.add_file(table, file_name)
        draft.add_question(text_column)
    return open_project(folder.stem)


def delete_project(project_id: str) -> None:
    """Removes its texts, answers, runs and vectors. Stop its jobs first."""
    folder = _folder(project_id)
    _open.cache_clear()
    doomed = folder.with_suffix(".deleted")
    try:
        folder.rename(doomed)
        shutil.rmtree(doomed)
    except OSError as error:
        raise WTCError(f"Some files in {folder} are in use. Restart the app to finish deleting.") from error


@contextmanager
def drafting() -> Iterator[Path]:
    """A folder with an empty database. If the block ends well, it becomes the project `folder.stem`."""
    folder = projects_folder() / f"{secrets.token_hex(6)}.draft"
    try:
        folder.mkdir(mode=0o700)
        database = Database(folder / DATABASE)
        database.create(TABLES)
        Store(database).set_fact("format", FORMAT_VERSION)
        yield folder
        folder.rename(folder.with_suffix(""))
    except OSError as error:
        raise write_error(folder.with_name("the project"), error) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _folder(project_id: str) -> Path:
    if not (_ID.fullmatch(project_id) and (projects_folder() / project_id).is_dir()):
        raise WTCError("This project is not here any more. Choose another on the Home page.")
    return projects_folder() / project_id


def _summary(folder: Path) -> Summary:
    changed = (folder / DATABASE if (folder / DATABASE).exists() else folder).stat().st_mtime
    try:
        project = Project(folder)
        with project.database.transaction(writes=False):
            questions = project.questions()
            classes, runs = sum(len(q.classes.read().ids) for q in questions), sum(len(q.runs.ids()) for q in questions)
            counts = project.files.all().row_count, classes, runs, len(questions)
            return Summary(folder.name, project.name(), changed, *counts)
    except WTCError as error:
        return Summary(folder.name, "A project that cannot be opened", changed, problem=str(error))


_open = lru_cache(maxsize=4)(Project)
