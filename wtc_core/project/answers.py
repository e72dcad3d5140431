"""What someone said about a row. Answers are kept as a log of changes, so undo and redo never rewrite one."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from typing import Literal, get_args

from wtc_core.labels.sentiment import Sentiment, Sentiments, merged
from wtc_core.project.classes import Classes
from wtc_core.project.codebook import Codebook, Offer
from wtc_core.project.database import ConflictError
from wtc_core.project.files import FileList, Files
from wtc_core.project.store import Store

Answer = tuple[int, ...]
"""Class ids. `(OTHER,)` says that no class fits."""
Source = Literal["assistant", "import", "person"]
"""Where a row has answers from several, the later one of these counts."""
CORRECTION = 0
"""The purpose of answers that teach the model. Those of an accuracy check have its id."""
_Pairs = tuple[tuple[int, Sentiment], ...]
_LOG = "changes JOIN answers ON answers.change = changes.id WHERE question = ? AND purpose = ? AND NOT is_undone"


@dataclass(frozen=True)
class Given:
    classes: Answer  # as they were given, whatever was merged since
    source: Source
    offer: Offer
    sentiments: _Pairs = ()  # of some of the classes

    def sentiments_in(self, book: Codebook) -> Sentiments:
        return merged((book.resolve(class_id), sentiment) for class_id, sentiment in self.sentiments)


class Answers:
    """A question's answers for one purpose."""

    def __init__(self, store: Store, files: Files, classes: Classes, purpose: int = CORRECTION) -> None:
        self._store, self._database, self._files, self._classes = store, store.database, files, classes
        self._key = store.question, purpose

    def read(self) -> dict[int, Answer]:
        """By row, oldest first, with merged classes under the id of the class that took them in."""
        resolved = cache(self._classes.read().resolve_all)
        return {row: resolved(each.classes) for row, each in self.given().items()}

    def unasked(self) -> dict[int, Answer]:
        """By row, the classes that its answer says nothing about, since they were added after it."""
        book = self._classes.read()
        lacking = cache(lambda offer: offer.lacking(book))
        return {row: ids for row, each in self.given().items() if (ids := lacking(each.offer))}

    def sentiments(self) -> dict[int, Sentiments]:
        """By row and class id, as in `read`, for the answers that give any."""
        book = self._classes.read()
        return {row: each.sentiments_in(book) for row, each in self.given().items() if each.sentiments}

    def given(self) -> Mapping[int, Given]:
        """By row, the answer that counts."""
        with self._database.transaction(writes=False):
            return _given(self._store, self._key[1], self.serial(), self._files.all())

    def serial(self) -> int:
        """Grows with every change. Keep it when drawing a page, and pass it to `save` as `seen`."""
        return max(self._store.fact(f"serial {self._key[1]}", 0), self._store.fact("rows moved at", 0))

    def save(
        self,
        answers: Mapping[int, Iterable[int] | None],
        seen: int | None = None,
        source: Source = "person",
        sentiments: Mapping[int, Sentiments] | None = None,
    ) -> int:
        """Returns the new serial. `None` takes a row's answer back, whoever gave it.

        A class that stays in a row's answer keeps its sentiment, unless `sentiments` has another for that row.
        Nothing is saved if, after `seen`, one of these rows was given another answer or rows changed their numbers.
        """
        with self._database.transaction() as connection:
            files, book, old = self._files.all(), self._classes.read(), self.given()

            def as_given(row: int, class_ids: Iterable[int]) -> Given:
                ids = tuple(sorted(set(map(int, class_ids))))
                own = old[row].sentiments_in(book) if row in old and old[row].source == source else {}
                own |= (sentiments or {}).get(row, {})
                return Given(ids, source, book.offer, tuple((i, Sentiment(own[i])) for i in ids if i in own))

            new = {int(row): None if ids is None else as_given(int(row), ids) for row, ids in answers.items()}
            if seen is not None:
                self._check_unchanged(new, seen, files)
            new = {row: given for row, given in new.items() if old.get(row) != given}
            if not new:  # a double click
                return self.serial()
            self._forget_undone(source)
            values = *self._key, self._count_up(), source, json.dumps(asdict(book.offer))
            change = self._database.write("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, 0)", *values)
            entries = [(change, *files.address(row), _encoded(given)) for row, given in new.items()]
            connection.executemany("INSERT INTO answers VALUES (?, ?, ?, ?)", entries)
            return self.serial()

    def give(
        self,
        rows: Iterable[int],
        class_ids: Iterable[int] | None,
        seen: int | None = None,
        sentiments: Sentiments | None = None,
    ) -> int:
        """One answer for all these rows."""
        answers = dict.fromkeys(rows, None if class_ids is None else tuple(class_ids))
        return self.save(answers, seen, sentiments=dict.fromkeys(answers, sentiments or {}))

    def last_change(self) -> int | None:
        """The id of the person's latest change that stands, for `undo`."""
        return self._change("max(id)", "NOT is_undone")

    def undone_change(self) -> int | None:
        """The id of the change for `redo`: the one undone last, unless the person has made another since."""
        return self._change("min(id)", "is_undone")

    def undo(self, change: int) -> None:
        self._set_undone(True, "id = ?", change)

    def redo(self, change: int) -> None:
        self._set_undone(False, "id = ?", change)

    def count_from(self, source: Source) -> int:
        return sum(each.source == source for each in self.given().values())

    def withdraw(self, source: Source) -> None:
        """Sets aside all that came from an import or an assistant. The person's own answers stay."""
        self._set_undone(True, "source = ?", source)

    def _change(self, pick: str, condition: str) -> int | None:
        query = f"""SELECT {pick} FROM changes WHERE question = ? AND purpose = ? AND source = 'person'
                    AND {condition} AND EXISTS (SELECT 1 FROM answers WHERE change = changes.id)"""
        return self._database.read(query, *self._key)[0][0]

    def _set_undone(self, is_undone: bool, condition: str, value: object) -> None:
        with self._database.transaction():
            statement = f"UPDATE changes SET is_undone = ? WHERE question = ? AND purpose = ? AND {condition}"
            self._database.write(statement, is_undone, *self._key, value)
            self._count_up()

    def _forget_undone(self, source: Source) -> None:
        undone = "FROM changes WHERE question = ? AND purpose = ? AND source = ? AND is_undone"
        self._database.write(f"DELETE FROM answers WHERE change IN (SELECT id {undone})", *self._key, source)
        self._database.write(f"DELETE {undone}", *self._key, source)

    def _count_up(self) -> int:
        serial = self._store.count_up("serial")
        self._store.set_fact(f"serial {self._key[1]}", serial)
        return serial

    def _check_unchanged(self, new: Mapping[int, Given | None], seen: int, files: FileList) -> None:
        if seen < self._store.fact("rows moved at", 0):
            raise ConflictError("The project's files were")
        query = f"SELECT file, place, answer FROM {_LOG} AND serial > ? ORDER BY id"
        later = {files.row(file, place): each for file, place, each in self._database.read(query, *self._key, seen)}
        if any(row in later and later[row] != _encoded(given) for row, given in new.items()):
            raise ConflictError("The answer for this text was")


def move_answers(store: Store, old_file: int, new_file: int | None, places: Mapping[int, int]) -> None:
    """Of every purpose, when a file goes: those at `places` move to the new file, and the others go with it."""
    mine = "file = ? AND change IN (SELECT id FROM changes WHERE question = ?)"
    with store.database.transaction() as connection:
        found = store.database.read(f"SELECT rowid, place FROM answers WHERE {mine}", old_file, store.question)
        moves = [(new_file, places[place], entry) for entry, place in found if place in places]
        connection.executemany("UPDATE answers SET file = ?, place = ? WHERE rowid = ?", moves)
        store.database.write(f"DELETE FROM answers WHERE {mine}", old_file, store.question)
        store.set_fact("rows moved at", store.count_up("serial"))


@lru_cache(maxsize=1024)
def encode_answer(class_ids: Answer, sentiments: _Pairs = ()) -> str:
    return json.dumps({"classes": class_ids} | ({"sentiments": sentiments} if sentiments else {}))


def _encoded(given: Given | None) -> str | None:
    return None if given is None else encode_answer(given.classes, given.sentiments)


@lru_cache(maxsize=16)
def _given(store: Store, purpose: int, serial: int, files: FileList) -> dict[int, Given]:
    @cache
    def decode(answer: str, source: Source, offer: str) -> Given:
        saved = json.loads(answer)
        sentiments = tuple((class_id, Sentiment(value)) for class_id, value in saved.get("sentiments", ()))
        return Given(tuple(saved["classes"]), source, Offer.from_json(json.loads(offer)), sentiments)

    rank = {source: place for place, source in enumerate(get_args(Source))}
    query = "SELECT id, source, offer FROM changes WHERE question = ? AND purpose = ?"
    changes = {change: about for change, *about in store.database.read(query, store.question, purpose)}
    given: dict[int, Given] = {}
    query = f"SELECT id, file, place, answer FROM {_LOG} ORDER BY id, answers.rowid"
    for change, file, place, answer in store.database.read(query, store.question, purpose):
        row, (source, offer) = files.row(file, place), changes[change]
        if row is None or (row in given and rank[given[row].source] > rank[source]):
            continue
        given.pop(row, None)
        if answer is not None:
            given[row] = decode(answer, source, offer)
    return given
