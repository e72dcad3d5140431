"""A question's classes at one moment. Each has an id for life; its name is only for display."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from wtc_core.words.classes import NO_CLASS_ID, LabelClass, name_key

OTHER = NO_CLASS_ID
"""The answer that no class fits, and the id of the class for such texts where there is one."""


@dataclass(frozen=True)
class Offer:
    """What someone could choose from."""

    stands_for: tuple[tuple[int, int], ...]  # each class's id, and that under which it was offered after merges
    several: bool

    def covers(self, book: "Codebook") -> bool:
        """Whether an answer to this offer tells which of the book's classes a text has."""
        then = dict(self.stands_for)
        is_told_apart = all(i in then and book.resolve(then[i]) == now for i, now in book.offer.stands_for)
        return is_told_apart and (self.several or not book.several)

    def lacking(self, book: "Codebook") -> tuple[int, ...]:
        """The book's classes that were not on offer, even as part of another."""
        offered = {book.resolve(class_id) for class_id, _ in self.stands_for}
        return tuple(class_id for class_id in book.ids if class_id not in offered)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Offer":
        return cls(tuple((own, offered) for own, offered in saved["stands_for"]), saved["several"])


@dataclass(frozen=True)
class Codebook:
    by_id: dict[int, LabelClass] = field(default_factory=dict)  # in the user's order; ids count from 0
    merged: dict[int, int] = field(default_factory=dict)  # a class that is gone -> the one that took it in
    names: dict[str, int] = field(default_factory=dict, compare=False)  # every name ever used, by `name_key`
    other: str | None = None  # the name of the class for texts that fit none
    several: bool = False  # whether a text can have several classes
    version: int = field(default=0, compare=False)
    note: str = field(default="", compare=False)  # the edit that led here

    @property
    def ids(self) -> list[int]:
        return list(self.by_id)

    @property
    def classes(self) -> list[LabelClass]:
        return list(self.by_id.values())

    @property
    def label_names(self) -> dict[int, str]:
        """By id, all that a text can be labelled: the classes, and last that for texts that fit none."""
        return {i: each.name for i, each in self.by_id.items()} | ({OTHER: self.other} if self.other else {})

    @cached_property
    def offer(self) -> Offer:
        pairs = ((i, self.resolve(i)) for i in sorted({*self.by_id, *self.merged}))
        return Offer(tuple(pair for pair in pairs if pair[1] in self.by_id), self.several)

    def resolve(self, class_id: int) -> int:
        """The id that stands for this one after all merges."""
        for _ in self.merged:
            if class_id not in self.merged:
                break
            class_id = self.merged[class_id]
        return class_id

    def resolve_all(self, class_ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self.resolve, class_ids)))

    def find(self, name: str) -> int | None:
        """The living class that has or had this name, in any letter case."""
        key = name_key(name)
        if key in self._living:
            return self._living[key]
        class_id = self.resolve(self.names[key]) if key in self.names else None
        return class_id if class_id in self.by_id else None

    def renamed_as(self, later: "Codebook") -> list[LabelClass]:
        """These classes under the names that they have in a later codebook, merges included."""
        words: dict[str, tuple[str, ...]] = {}
        for class_id, each in self.by_id.items():
            name = later.by_id.get(later.resolve(class_id), each).name
            words[name] = words.get(name, ()) + each.words
        return [LabelClass(*pair) for pair in words.items()]

    @cached_property
    def _living(self) -> dict[str, int]:
        return {name_key(each.name): class_id for class_id, each in self.by_id.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "classes": [{"id": class_id, **asdict(each)} for class_id, each in self.by_id.items()],
            "merged": list(self.merged.items()),
            "names": self.names,
            "other": self.other,
            "several": self.several,
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any], version: int = 0, note: str = "") -> "Codebook":
        by_id = {int(each["id"]): LabelClass.from_json(each) for each in saved["classes"]}
        return cls(by_id, dict(saved["merged"]), dict(saved["names"]), saved["other"], saved["several"], version, note)
