"""Editing the classes. Every edit is saved at once as a new codebook, so that undo is a step back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from wtc_core.errors import WTCError
from wtc_core.project.choices import Choices
from wtc_core.project.codebook import Codebook
from wtc_core.project.database import ConflictError, Database
from wtc_core.words.classes import LabelClass, as_classes, check_names_differ, class_names, name_key, split_words

_UNDO_STEPS = 200


class Classes:
    """`seen` is what the user was looking at. An edit that would overwrite something newer is refused."""

    def __init__(self, database: Database, choices: Choices) -> None:
        self._database = database
        self._choices = choices

    def read(self) -> Codebook:
        found = self._database.read("SELECT codebook, id, note FROM edits ORDER BY id DESC LIMIT 1")
        return Codebook.from_json(json.loads(found[0][0]), *found[0][1:]) if found else Codebook()

    def add(self, name: str, words: Iterable[str] = (), description: str = "") -> int:
        added = tidy(LabelClass(name, tuple(words), description))
        with self._editing(f"add “{added.name}”") as book:
            class_id = self._id_for(added.name, book)
            book.by_id[class_id] = added
        return class_id

    def add_words(self, class_id: int, words: Sequence[str]) -> None:
        with self._editing(f"add “{', '.join(words)}”") as book:
            old = _living(book, class_id)
            book.by_id[class_id] = tidy(replace(old, words=(*old.words, *words)))

    def remove_word(self, class_id: int, word: str) -> None:
        with self._editing(f"remove “{word}”") as book:
            old = _living(book, class_id)
            book.by_id[class_id] = replace(old, words=tuple(kept for kept in old.words if kept != word))

    def change(self, class_id: int, new: LabelClass, seen: LabelClass) -> None:
        """A new name, new words or a new description."""
        verb = "edit" if new.name == seen.name else "rename"
        with self._editing(f"{verb} “{seen.name}”") as book:
            if _living(book, class_id) not in (seen, tidy(new)):
                raise ConflictError(f"“{seen.name}” was")
            book.by_id[class_id] = tidy(new)

    def delete(self, class_id: int, seen: LabelClass) -> None:
        """Its corrections are kept, and count again once the class is back."""
        with self._editing(f"delete “{seen.name}”") as book:
            if book.by_id.pop(class_id, seen) != seen:
                raise ConflictError(f"“{seen.name}” was")

    def merge(self, class_id: int, into: int) -> None:
        if class_id == into:
            raise WTCError("Choose another class to merge this one into.")
        with self._database.transaction():
            gone, kept = (_living(self.read(), each) for each in (class_id, into))
            with self._editing(f"merge “{gone.name}” into “{kept.name}”") as book:
                # A class without words is learnt from its name, which must not be lost with it.
                words = (*(kept.words or (kept.name,)), *(gone.words or (gone.name,)))
                book.by_id[into] = tidy(LabelClass(kept.name, words, f"{kept.description} {gone.description}"))
                book.merged[class_id] = into
                del book.by_id[class_id]

    def replace_all(self, classes: Sequence[LabelClass], seen: Codebook | None = None) -> None:
        """The classes of a file. One with a familiar name keeps its id, and so its corrections."""
        with self._editing("import classes", seen) as book:
            before = {name_key(each.name): class_id for class_id, each in book.by_id.items()}
            kept = {before.get(name_key(each.name)) for each in classes}
            book.by_id.clear()
            for each in map(tidy, classes):
                class_id = before.pop(name_key(each.name), None)
                if class_id is None:
                    class_id = self._id_for(each.name, book, taken=kept)
                book.by_id[class_id] = each

    def restore(self, old: Codebook, note: str, seen: Codebook | None = None) -> None:
        """Go back to an earlier codebook, such as a run's."""
        with self._editing(note, seen) as book:
            book.by_id.clear()
            book.by_id.update(old.by_id)
            book.merged.update(old.merged)
            for class_id in old.by_id:
                book.merged.pop(class_id, None)

    def undo(self, seen: Codebook) -> None:
        with self._database.transaction():
            if self.read().version != seen.version:
                raise ConflictError("The classes were")
            if self.can_undo():
                self._database.write("DELETE FROM edits WHERE id = ?", seen.version)

    def can_undo(self) -> bool:
        return self._database.read("SELECT count(*) FROM edits")[0][0] > 1

    @contextmanager
    def _editing(self, note: str, seen: Codebook | None = None) -> Iterator[Codebook]:
        with self._database.transaction():
            before, book = self.read(), self.read()
            if seen is not None and seen != before:
                raise ConflictError("The classes were")
            yield book
            if book.to_json() == before.to_json():
                return
            other = self._choices.settings().other
            as_classes([*book.classes, LabelClass(other)] if other else book.classes)
            # A project of format 1 may hold such a pair already, and must stay editable.
            check_names_differ(class_names(book.classes, other), tolerated=class_names(before.classes, other))
            book.names.update({name_key(each.name): class_id for class_id, each in book.by_id.items()})
            for saved in (book,) if before.version else (before, book):
                version = self._database.write(
                    "INSERT INTO edits (note, codebook) VALUES (?, ?)", note, json.dumps(saved.to_json())
                )
            self._database.write(
                "DELETE FROM edits WHERE id IN (SELECT id FROM edits WHERE id < ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                version,
                _UNDO_STEPS,
            )

    def _id_for(self, name: str, book: Codebook, taken: Iterable[int | None] = ()) -> int:
        """A deleted class's name brings that class back. Any other gets an id that was never used."""
        former = book.names.get(name_key(name))
        if former is not None and former not in {*book.by_id, *book.merged, *taken}:
            return former
        return self._database.count_up("classes made") - 1


def _living(book: Codebook, class_id: int) -> LabelClass:
    if class_id not in book.by_id:
        raise ConflictError("This class was removed or")
    return book.by_id[class_id]


def tidy(typed: LabelClass) -> LabelClass:
    if "|" in typed.name:
        raise WTCError("A class's name cannot hold “|”, which separates labels in the export. Try “/”.")
    words = split_words("\n".join(typed.words))
    return LabelClass(" ".join(typed.name.split()), words, typed.description.strip())
