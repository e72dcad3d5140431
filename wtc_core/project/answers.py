"""What a person said about a row: a set of class ids, for a purpose."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from wtc_core.project.classes import Classes
from wtc_core.project.database import ConflictError, Database

Answer = tuple[int, ...]


class Answers:
    """The answers of one purpose. They hold class ids, so renaming, merging and deleting lose none."""

    def __init__(self, database: Database, classes: Classes, purpose: str) -> None:
        self._database = database
        self._classes = classes
        self._purpose = purpose

    def read(self) -> dict[int, Answer]:
        """By row, oldest first, with merged classes under the id of the class that took them in."""
        resolved = cache(self._classes.read().resolve_all)
        return {row: resolved(ids) for row, ids in _stored(self._database, self._purpose, self.serial())}

    def serial(self) -> int:
        """Grows with every change. Keep it when drawing a page, and pass it to `save` as `seen`."""
        return self._database.fact(f"{self._purpose} serial", 0)

    def save(self, answers: Mapping[int, Iterable[int] | None], seen: int | None = None) -> int:
        """Returns the new serial. `None` takes an answer back.

        Nothing is saved if one of these rows was given another answer after `seen`.
        """
        new = {int(row): None if ids is None else _encode(ids) for row, ids in answers.items()}
        with self._database.transaction() as connection:
            if seen is not None:
                query = "SELECT row, classes FROM answers WHERE purpose = ? AND serial > ?"
                if any(new.get(row, ids) != ids for row, ids in self._database.read(query, self._purpose, seen)):
                    raise ConflictError("The answer for this text was")
            serial = self._database.count_up(f"{self._purpose} serial")
            rows = [(self._purpose, row, ids, serial) for row, ids in new.items()]
            connection.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)
        return serial

    def give(self, rows: Iterable[int], class_ids: Iterable[int] | None, seen: int | None = None) -> int:
        """One answer for all these rows."""
        return self.save(dict.fromkeys(rows, None if class_ids is None else tuple(class_ids)), seen)


def _encode(class_ids: Iterable[int]) -> str:
    return json.dumps(sorted(set(map(int, class_ids))))


@lru_cache(maxsize=4)
def _stored(database: Database, purpose: str, serial: int) -> list[tuple[int, Answer]]:
    decode = cache(lambda text: tuple(json.loads(text)))
    query = "SELECT row, classes FROM answers WHERE purpose = ? AND classes IS NOT NULL ORDER BY serial, row"
    return [(row, decode(ids)) for row, ids in database.read(query, purpose)]
