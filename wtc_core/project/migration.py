"""From format 1 to today's. One transaction converts the database, and then files move, one rename at a time.

So a kill leaves either format 1 untouched, or format 2 with some moves left for the next opening.
"""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from wtc_core.project.answers import CORRECTION, encode_answer
from wtc_core.project.codebook import Codebook, Offer
from wtc_core.project.database import FORMAT_VERSION, TABLES, Database, check_format
from wtc_core.project.files import File, FileList, table_path
from wtc_core.project.matching import renames
from wtc_core.project.question import question_folder
from wtc_core.tables import load_table
from wtc_core.words.classes import LabelClass

Records = dict[str, list[Any]]
"""The rows of each table of the database."""
FORMAT_1_TABLES = ("facts", "batches", "edits", "answers", "checks", "scored", "runs")
_QUESTION = 1


def bring_up_to_date(folder: Path, database: Database) -> None:
    if _format(database) == 1:
        changed = database.path.stat()
        with database.transaction() as connection:
            if _format(database) == 1:  # unless another process was first
                old = {name: database.read(f"SELECT * FROM {name}") for name in FORMAT_1_TABLES}
                _rewrite(connection, from_format_1(old, folder))
        os.utime(database.path, ns=(changed.st_atime_ns, changed.st_mtime_ns))  # projects are listed by it
    _move_files(folder)


def from_format_1(old: Records, folder: Path) -> Records:
    """Its one text column becomes the first question. `folder` holds its tables, under their old names."""
    facts = {name: json.loads(value) for name, value in old["facts"]}
    choices = facts.pop("choices", {})
    other, several = choices.pop("other", None), bool(choices.pop("multi_label", False))
    batches = sorted(old["batches"])
    files = FileList(_files(batches, folder))
    edits = [(number, note, _codebook(json.loads(book), other, several)) for number, note, book in sorted(old["edits"])]
    edits = edits or [(1, "", Codebook(other=other, several=several))]
    runs = {number: _run(json.loads(record), files) for number, record in old["runs"]}
    today, answers = edits[-1][2], sorted(old["answers"], key=lambda each: (each[3], each[1]))
    new: Records = {name: [] for name in TABLES}

    def add_answers(purpose: int, offer: Offer, given: list[Any]) -> None:
        for _, group in groupby(given, key=lambda each: each[3]):
            change = len(new["changes"]) + 1
            new["changes"].append((change, _QUESTION, purpose, 0, "person", json.dumps(asdict(offer)), 0))
            for _, row, ids, _ in group:
                new["answers"].append((change, *files.address(row), encode_answer(tuple(json.loads(ids)))))

    add_answers(CORRECTION, today.offer, [each for each in answers if each[0] == "correction" and each[2]])
    for number, batch, stop, listed, drawn in old["checks"]:
        rows, file_ids = json.loads(listed), [batch] if batch else [file.id for file in files if file.start < stop]
        addresses = json.dumps(list(map(files.address, rows)))
        new["checks"].append((number, _QUESTION, json.dumps(file_ids), addresses, drawn))
        drawn_rows = set(rows)
        given = [each for each in answers if each[0] == "check" and each[2] and each[1] in drawn_rows]
        then = _classes_at(drawn, runs, facts.get("deleted runs", [])) or today
        add_answers(number, _offer(then, [json.loads(each[2]) for each in given]), given)

    own = {"format": FORMAT_VERSION, "name": facts["name"], "files made": max(files.ids), "questions made": 1}
    gone = ("format", "name", "correction serial", "check serial")
    asked = {name: value for name, value in facts.items() if name not in gone} | {"choices": choices}
    new["facts"] = [(q, name, json.dumps(v)) for q, each in ((0, own), (_QUESTION, asked)) for name, v in each.items()]
    new["files"] = [(f.id, f.id, f.name, f.size, f.added, json.dumps(dict(f.renamed))) for f in files]
    new["questions"] = [(_QUESTION, batches[0][2], 1, 0)]
    new["edits"] = [(number, _QUESTION, note, json.dumps(book.to_json()), 0) for number, note, book in edits]
    new["scored"] = old["scored"]
    new["runs"] = [(_QUESTION, number, json.dumps(record)) for number, record in runs.items()]
    return new


def insert_records(connection: sqlite3.Connection, records: Records) -> None:
    for name in TABLES:
        if rows := records[name]:
            connection.executemany(f"INSERT OR REPLACE INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)


def _format(database: Database) -> int:
    found = database.read("SELECT value FROM facts WHERE name = 'format'")
    return check_format(json.loads(found[0][0]) if found else None)


def _rewrite(connection: sqlite3.Connection, records: Records) -> None:
    for name in FORMAT_1_TABLES:
        connection.execute(f"DROP TABLE {name}")
    for name, columns in TABLES.items():
        connection.execute(f"CREATE TABLE {name} ({columns})")
    insert_records(connection, records)


def _move_files(folder: Path) -> None:
    question = question_folder(folder, _QUESTION)
    moves = {path: table_path(folder, int(path.stem.removeprefix("batch-"))) for path in folder.glob("batch-*.parquet")}
    if moves:  # the tables go last, since they mark that there is something to do
        shutil.rmtree(folder / "cache", ignore_errors=True)
        question.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old, new in ({folder / "runs": question / "runs"} | moves).items():
            new.parent.mkdir(mode=0o700, exist_ok=True)
            with suppress(FileNotFoundError):  # there were no runs, or another process was first
                old.rename(new)


def _files(batches: list[Any], folder: Path) -> Iterator[File]:
    """Each file named its own text column. Those now continue the first file's; other columns go by name."""
    start, first = 0, batches[0][2]
    for number, (file_id, name, text_column, size, added) in enumerate(batches, 1):
        renamed: dict[str, str] = {}
        if text_column != first:
            table = load_table(folder / f"batch-{file_id:d}.parquet")
            kept = {own: own for own in table.columns if own != first}
            renamed = renames(table, kept | {text_column: first}, [first])
        yield File(file_id, name, size, added, tuple(renamed.items()), number, start)
        start += size


def _codebook(saved: dict[str, Any], other: str | None, several: bool) -> Codebook:
    # Undo may lead back to a class of the name that texts that fit none were given later.
    is_taken = other and any(each["name"].casefold() == other.casefold() for each in saved["classes"])
    return Codebook.from_json(saved | {"other": None if is_taken else other, "several": several})


def _run(record: dict[str, Any], files: FileList) -> dict[str, Any]:
    recipe, settings = record["recipe"], record["recipe"]["settings"]
    book = replace(_codebook(recipe["codebook"], None, settings["multi_label"]), other=settings["other"])
    return record | {
        "recipe": {
            "codebook": book.to_json(),
            "settings": settings,
            "corrections": [(*files.address(row), ids) for row, ids in recipe["corrections"]],
            "files": files.ids[: recipe["batches"]],
            "kept_boilerplate": recipe.get("kept_boilerplate"),
        }
    }


def _classes_at(moment: float, runs: dict[int, Any], deleted: list[int]) -> Codebook | None:
    """Those of the latest run by then. None if that may be a run that was deleted."""
    latest = max((number for number, run in runs.items() if run["created"] <= moment), default=None)
    return None if latest is None or latest + 1 in deleted else Codebook.from_json(runs[latest]["recipe"]["codebook"])


def _offer(then: Codebook, answers: list[list[int]]) -> Offer:
    """Format 1 did not record it. Ids count up, so all classes up to the highest that is known were there."""
    highest = max([*then.ids, *(i for ids in answers for i in ids)], default=-1)
    by_id = {i: LabelClass("") for i in range(highest + 1) if i not in then.merged}
    return Codebook(by_id, then.merged, several=then.several or any(len(ids) > 1 for ids in answers)).offer
