"""A project as one file: a zip of its tables, its runs and its database's rows as JSON.

An archive may come from anyone. So its database is built afresh here, only files with expected names are
unpacked, and all of it is read once before the project appears.
"""

import io
import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from wtc_core.errors import WTCError
from wtc_core.model.files import MODEL_FILES, saved_encoders
from wtc_core.project.database import DATABASE, FORMAT_VERSION, TABLES, Database, check_format
from wtc_core.project.files import table_path
from wtc_core.project.library import drafting, open_project
from wtc_core.project.migration import FORMAT_1_TABLES, Records, from_format_1, insert_records
from wtc_core.project.project import Project
from wtc_core.project.question import Question
from wtc_core.tables.parquet import check_parquet_size
from wtc_core.words.classes import as_classes

SUFFIX = ".wtc"
_INDEX = "project.json"
_INDEX_PART = re.compile(r"project(-\d{1,6})?\.json", re.ASCII)
_OF_A_RUN = (
    r"runs/\d{1,6}/(labels-\d{1,6}\.safetensors|features-\d{1,6}\.npy"
    rf"|model/({'|'.join(map(re.escape, MODEL_FILES))}))"
)
_MEMBER = re.compile(rf"files/\d{{1,6}}\.parquet|questions/\d{{1,6}}/{_OF_A_RUN}", re.ASCII)
_MEMBER_OF_FORMAT_1 = re.compile(rf"batch-\d{{1,6}}\.parquet|{_OF_A_RUN}", re.ASCII)
_MOST_MEMBERS = 50_000
_MOST_INDEX_BYTES = 60_000_000  # of each part, since parsed JSON can take 25 times its size in memory
_MOST_GROWTH = 10  # ours are not compressed, since little in them would shrink


def write_archive(project: Project, file: IO[bytes]) -> None:
    """Leaves out the cache, which the other machine makes again."""
    with project.database.transaction(writes=False):
        records = [(name, row) for name in TABLES for row in project.database.read(f"SELECT * FROM {name}")]
        paths = [table_path(project.folder, file_id) for file_id in project.files.all().ids]
        for question in project.questions(with_removed=True):
            for run_id in question.runs.ids():
                paths += sorted(question.runs.folder_of(run_id).rglob("*"))
    with zipfile.ZipFile(file, "w") as archive:
        for number, part in enumerate(_index_parts(records), 1):
            archive.writestr(_INDEX if number == 1 else f"project-{number}.json", part)
        for path in paths:
            if _MEMBER.fullmatch(name := path.relative_to(project.folder).as_posix()):
                archive.write(path, name)


def _index_parts(records: list[tuple[str, Any]]) -> Iterator[str]:
    """The database's rows, each with its table's name, as JSON documents that are small enough to open."""
    tables = {name: [row for table, row in records if table == name] for name in TABLES}
    whole = json.dumps({"format": FORMAT_VERSION, "tables": tables})
    if len(whole) <= _MOST_INDEX_BYTES:
        yield whole
    elif len(records) == 1:
        raise WTCError("A run was trained on too many corrections to go in a project file. Delete it, and try again.")
    else:
        yield from _index_parts(records[: len(records) // 2])
        yield from _index_parts(records[len(records) // 2 :])


def archive_bytes(project: Project) -> bytes:
    file = io.BytesIO()
    write_archive(project, file)
    return file.getvalue()


def read_archive(file: IO[bytes]) -> Project:
    """Adds the archive to the user's projects, as a new one."""
    size = file.seek(0, 2)
    with drafting() as folder:
        try:
            with zipfile.ZipFile(file) as archive:
                _unpack(archive, size, folder)
            _read_everything(Project(folder))
        except WTCError:
            raise
        except (
            zipfile.BadZipFile,
            zlib.error,
            sqlite3.Error,
            ArithmeticError,
            AttributeError,
            EOFError,
            FileNotFoundError,
            LookupError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            raise WTCError("This file is not a WTC Labeler project, or it is damaged. Get a new copy.") from error
    return open_project(folder.stem)


def _unpack(archive: zipfile.ZipFile, size: int, folder: Path) -> None:
    members = [member for member in archive.infolist() if not member.is_dir()]
    parts = [member for member in members if _INDEX_PART.fullmatch(member.filename)]
    unpacked = sum(member.file_size for member in members)
    if (
        len(members) > _MOST_MEMBERS
        or unpacked > _MOST_GROWTH * size
        or any(part.file_size > _MOST_INDEX_BYTES for part in parts)
        # zipfile unpacks these two in steps of bounded size, and the others all at once.
        or any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members)
    ):
        raise WTCError("This file unpacks to far more than a project would, so it was not opened.")
    if unpacked > shutil.disk_usage(folder).free:
        raise WTCError("The disk has no room for this project. Free some space and try again.")
    archive.getinfo(_INDEX)  # raises for a zip of something else
    version, records = _read_index(archive, parts)
    for member in members:
        if _INDEX_PART.fullmatch(member.filename):
            continue
        if not (_MEMBER_OF_FORMAT_1 if version == 1 else _MEMBER).fullmatch(member.filename):
            raise WTCError(f"This file holds “{member.filename[:80]}”, which is no part of a project.")
        path = folder / member.filename
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        if path.suffix == ".parquet":
            check_parquet_size(path)
    with Database(folder / DATABASE).transaction() as connection:
        insert_records(connection, from_format_1(records, folder) if version == 1 else records)


def _read_index(archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo]) -> tuple[int, Records]:
    records: Records = {}
    for part in parts:
        with archive.open(part) as opened:
            index = json.loads(opened.read(_MOST_INDEX_BYTES))
        version = check_format(index["format"])
        for name in FORMAT_1_TABLES if version == 1 else TABLES:
            records.setdefault(name, []).extend(index["tables"][name])
    return version, records


def _read_everything(project: Project) -> None:
    """Raises unless the parts fit together, so that no page meets a surprise."""
    tables = project.files.tables()
    if not tables.files or any(file.size != len(tables.of(file)) for file in tables.files):
        raise ValueError("the files are not as listed")
    project.rename(project.name())
    project.question()
    for question in project.questions(with_removed=True):
        question.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _read_question(question)


def _read_question(question: Question) -> None:
    as_classes(question.classes.read().classes)
    question.recipe()
    question.known.read()
    question.checks.all()
    if question.runs.pinned() not in (None, *question.runs.ids()):
        raise ValueError("the pinned run is not listed")
    question.clear_deleted()
    for run in question.runs.all():
        as_classes(run.codebook.classes)
        saved_encoders(run.model_folder)
        question.labels(run)
