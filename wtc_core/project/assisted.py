"""The assistant's answers. They have a log of their own, so that they can never replace or block a person's."""

from collections.abc import Mapping
from functools import cache

from wtc_core.project.answers import Answer, Answers
from wtc_core.project.checks import holds
from wtc_core.project.classes import Classes
from wtc_core.project.files import Files
from wtc_core.project.store import Store

_PURPOSE = -1


class Assisted:
    def __init__(self, store: Store, files: Files, classes: Classes) -> None:
        self._answers, self._classes = Answers(store, files, classes, _PURPOSE), classes

    def read(self) -> dict[int, Answer]:
        """By row. Not those from before a class was added, which would keep that class from all of their texts."""
        book = self._classes.read()
        is_current = cache(lambda given: holds(given, book))
        return {row: book.resolve_all(each.classes) for row, each in self._answers.given().items() if is_current(each)}

    def count(self) -> int:
        """Of rows, with those that `read` leaves out."""
        return len(self._answers.given())

    def serial(self) -> int:
        return self._answers.serial()

    def save(self, answers: Mapping[int, Answer], seen: int) -> int:
        return self._answers.save(answers, seen, "assistant")

    def remove(self) -> None:
        self._answers.withdraw("assistant")
