"""Editing the classes. Every edit is saved at once as a new codebook, so undo and redo only step through them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from wtc_core.errors import WTCError
from wtc_core.project.codebook import Codebook
from wtc_core.project.database import ConflictError
from wtc_core.project.store import Store
from wtc_core.words.classes import LabelClass, as_classes, check_names_differ, name_key, split_words

_UNDO_STEPS = 200


class Classes:
    """`seen` is what the user was looking at. An edit that would overwrite something newer is refused.

    No edit touches an answer. Answers hold class ids, and count whenever their class is there.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def read(self) -> Codebook:
        return next(iter(self._books("NOT is_undone ORDER BY id DESC LIMIT 1")), Codebook())

    def add(self, name: str, words: Iterable[str] = (), description: str = "", parent: str = "") -> int:
        added = _tidy(LabelClass(name, tuple(words), description, parent))
        with self._editing(f"add “{added.name}”") as book:
            class_id = book.find(added.name)
            if class_id is None or book.by_id[class_id] != added:  # else a double click
                class_id = self._id_for(added.name, book)
            book.by_id[class_id] = added
        return class_id

    def add_drafted(
        self,
        drafted: Sequence[LabelClass],
        several: bool | None = None,
        split: LabelClass | None = None,
        rest: LabelClass | None = None,
    ) -> None:
        """All in one step. As parts of a class that is `split`, they leave only its `rest`, or else replace it."""
        with self._database.transaction():
            book = self._draft()
            if split:
                whole = book.find(split.name)
                if whole is None or book.by_id[whole] != split:
                    raise ConflictError(f"“{split.name}” was")
                if rest:
                    book.by_id[whole] = _tidy(rest)
                else:
                    del book.by_id[whole]
            present = {name_key(name) for name in book.label_names.values()}
            for each in map(_tidy, drafted):
                if name_key(each.name) not in present:
                    book.by_id[self._id_for(each.name, book)] = each
            book = replace(book, several=book.several if several is None else several)
            self._save(book, f"split “{split.name}”" if split else "take drafted classes")

    def add_words(self, class_id: int, words: Sequence[str]) -> None:
        with self._editing(f"add “{', '.join(words)}”") as book:
            old = _living(book, class_id)
            book.by_id[class_id] = _tidy(replace(old, words=(*old.words, *words)))

    def remove_word(self, class_id: int, word: str) -> None:
        with self._editing(f"remove “{word}”") as book:
            old = _living(book, class_id)
            book.by_id[class_id] = replace(old, words=tuple(kept for kept in old.words if kept != word))

    def change(self, class_id: int, new: LabelClass, seen: LabelClass) -> None:
        """A new name, words, description or theme."""
        verb = "edit" if new.name == seen.name else "rename"
        with self._editing(f"{verb} “{seen.name}”") as book:
            if _living(book, class_id) not in (seen, _tidy(new)):
                raise ConflictError(f"“{seen.name}” was")
            book.by_id[class_id] = _tidy(new)

    def set_theme(self, class_ids: Iterable[int], theme: str, without: Iterable[int] = ()) -> None:
        """Puts these classes under a theme, or with "" under none, and those of `without` under none."""
        with self._editing(f"group under “{theme}”" if theme.strip() else "take out of a theme") as book:
            for class_id, parent in (dict.fromkeys(without, "") | dict.fromkeys(class_ids, theme)).items():
                book.by_id[class_id] = _tidy(replace(_living(book, class_id), parent=parent))

    def delete(self, class_id: int, seen: LabelClass) -> None:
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
                description = f"{kept.description} {gone.description}"
                merged = replace(kept, words=words, description=description, not_forms=kept.not_forms + gone.not_forms)
                # Only a rule that both had can hold for the texts of both.
                unless = tuple(word for word in kept.unless if word in gone.unless)
                book.by_id[into] = _tidy(replace(merged, unless=unless, words_only=kept.words_only and gone.words_only))
                book.merged[class_id] = into
                del book.by_id[class_id]

    def set_fits_none(self, name: str | None) -> None:
        """Names the class for texts that fit none of the others, or with None does without it."""
        name = None if name is None else as_classes([_tidy(LabelClass(name))])[0].name
        with self._database.transaction():
            note = f"put texts that fit none in “{name}”" if name else "untick “Some texts fit none”"
            self._save(replace(self._draft(), other=name), note)

    def set_several(self, several: bool) -> None:
        with self._database.transaction():
            note = "allow several labels to a text" if several else "allow one label to a text"
            self._save(replace(self._draft(), several=several), note)

    def replace_all(self, classes: Sequence[LabelClass], seen: Codebook | None = None) -> None:
        """The classes of a file. One with a familiar name keeps its id, and so its corrections."""
        with self._editing("import classes", seen) as book:
            self._fill(book, classes)

    def copy(self, source: Codebook) -> None:
        """Another question's classes, in place of these."""
        with self._database.transaction():
            book = replace(self._draft(), other=source.other, several=source.several)
            self._fill(book, source.classes)
            self._save(book, "copy the classes")

    def restore(self, old: Codebook, note: str, seen: Codebook | None = None) -> None:
        """Go back to the classes and words of an earlier codebook, such as a run's."""
        with self._editing(note, seen) as book:
            book.by_id.clear()
            book.by_id.update(old.by_id)
            book.merged.update(old.merged)
            for class_id in old.by_id:
                book.merged.pop(class_id, None)

    def can_undo(self) -> bool:
        return len(self._books("NOT is_undone LIMIT 2")) > 1

    def undo(self, seen: Codebook) -> None:
        with self._database.transaction():
            self._check_unchanged(seen)
            if self.can_undo():
                self._database.write("UPDATE edits SET is_undone = 1 WHERE id = ?", seen.version)

    def undone(self) -> Codebook | None:
        """What `redo` would bring back. Its `note` says which edit that is."""
        return next(iter(self._books("is_undone ORDER BY id LIMIT 1")), None)

    def can_redo(self) -> bool:
        return self.undone() is not None

    def redo(self, seen: Codebook) -> None:
        with self._database.transaction():
            self._check_unchanged(seen)
            if book := self.undone():
                self._database.write("UPDATE edits SET is_undone = 0 WHERE id = ?", book.version)

    def _check_unchanged(self, seen: Codebook) -> None:
        if self.read().version != seen.version:
            raise ConflictError("The classes were")

    def _books(self, condition: str) -> list[Codebook]:
        query = f"SELECT codebook, id, note FROM edits WHERE question = ? AND {condition}"
        found = self._database.read(query, self._store.question)
        return [Codebook.from_json(json.loads(saved), version, note) for saved, version, note in found]

    def _draft(self) -> Codebook:
        """Today's codebook, to change. It knows the names of undone classes too, so that they can come back."""
        book = self.read()
        for later in self._books("is_undone ORDER BY id DESC LIMIT 1"):
            book.names.update(later.names | book.names)
        return book

    @contextmanager
    def _editing(self, note: str, seen: Codebook | None = None) -> Iterator[Codebook]:
        with self._database.transaction():
            book = self._draft()
            if seen is not None and seen != book:
                raise ConflictError("The classes were")
            yield book
            self._save(book, note)

    def _save(self, book: Codebook, note: str) -> None:
        before, question = self.read(), self._store.question
        if book == before and book.ids == before.ids:
            return
        checked = as_classes([*book.classes, LabelClass(book.other)] if book.other else book.classes)
        for class_id, each in zip(book.ids, checked, strict=False):  # a theme has one spelling
            book.by_id[class_id] = replace(book.by_id[class_id], parent=each.parent)
        # A project of format 1 may hold such a pair already, and must stay editable.
        check_names_differ(book.label_names.values(), tolerated=list(before.label_names.values()))
        book.names.update({name_key(each.name): class_id for class_id, each in book.by_id.items()})
        self._database.write("DELETE FROM edits WHERE question = ? AND is_undone", question)
        for saved in (book,) if before.version else (before, book):
            values = question, note, json.dumps(saved.to_json())
            self._database.write("INSERT INTO edits VALUES (NULL, ?, ?, ?, 0)", *values)
        oldest = "SELECT id FROM edits WHERE question = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        self._database.write(f"DELETE FROM edits WHERE id IN ({oldest})", question, _UNDO_STEPS + 1)

    def _fill(self, book: Codebook, classes: Sequence[LabelClass]) -> None:
        before = {name_key(each.name): class_id for class_id, each in book.by_id.items()}
        kept = {before.get(name_key(each.name)) for each in classes}
        book.by_id.clear()
        for each in map(_tidy, classes):
            class_id = before.pop(name_key(each.name), None)
            if class_id is None:
                class_id = self._id_for(each.name, book, taken=kept)
            book.by_id[class_id] = each

    def _id_for(self, name: str, book: Codebook, taken: Iterable[int | None] = ()) -> int:
        """The name of a class that was deleted or undone brings it back. Any other gets an id that was never used."""
        former = book.names.get(name_key(name))
        if former is not None and former not in {*book.by_id, *book.merged, *taken}:
            return former
        return self._store.count_up("classes made") - 1


def _living(book: Codebook, class_id: int) -> LabelClass:
    if class_id not in book.by_id:
        raise ConflictError("This class was removed or")
    return book.by_id[class_id]


def _tidy(typed: LabelClass) -> LabelClass:
    if "|" in typed.name + typed.parent:
        raise WTCError("The name of a class or theme cannot hold “|”, which separates labels in the export. Try “/”.")
    words, unless, not_forms = (split_words("\n".join(each)) for each in (typed.words, typed.unless, typed.not_forms))
    name, parent = (" ".join(each.split()) for each in (typed.name, typed.parent))
    return LabelClass(name, words, typed.description.strip(), parent, unless, typed.words_only, not_forms)
