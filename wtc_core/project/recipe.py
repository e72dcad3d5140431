"""What a run is made from: classes and words, settings, corrections and files."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import Sentiment, Sentiments
from wtc_core.model.settings import Settings
from wtc_core.project.answers import Answer
from wtc_core.project.codebook import Codebook
from wtc_core.project.files import FileList
from wtc_core.words.classes import classes_to_learn


@dataclass(frozen=True)
class Recipe:
    """All that decides a run."""

    codebook: Codebook
    settings: Settings
    corrections: dict[int, Answer]  # by row of `numbering`
    file_ids: tuple[int, ...]  # of the files that it trains on
    numbering: FileList = field(compare=False, repr=False)  # the project's files when this was read
    kept_boilerplate: tuple[str, ...] | None = ()  # None for a run of 0.2.0, which ignored nothing
    sentiments: dict[int, Sentiments] = field(default_factory=dict)  # of the corrections
    assisted: dict[int, Answer] = field(default_factory=dict)  # the assistant's answers, by row too
    unasked: dict[int, Answer] = field(default_factory=dict)  # the classes that a correction says nothing about

    @property
    def class_ids(self) -> list[int]:
        return list(self.codebook.label_names)

    @property
    def class_names(self) -> list[str]:
        return list(self.codebook.label_names.values())

    @property
    def can_train(self) -> bool:
        return self.obstacle is None

    @property
    def obstacle(self) -> str | None:
        """Why the classifier would refuse these classes."""
        try:
            classes_to_learn(self.codebook.classes, self.codebook.other, self.codebook.several)
        except WTCError as error:
            return str(error)
        return None

    def differences(self, other: "Recipe") -> list[str]:
        """What is not the same, in the user's words."""
        return [what for what, part in self._parts.items() if part != other._parts[what]]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self._parts).encode()).hexdigest()[:24]

    @cached_property
    def _parts(self) -> dict[str, object]:
        """Themes only group the classes, so changing them calls for no new run."""
        return {
            "classes and words": [(i, replace(each, parent="")) for i, each in self.codebook.by_id.items()],
            "corrections": (sorted(self.corrections.items()), self._listed_sentiments, sorted(self.unasked.items())),
            "the assistant's answers": sorted(self.assisted.items()),
            "settings": self.settings,
            "files": self.file_ids,
            "what is ignored": self.kept_boilerplate,
        }

    @property
    def _listed_sentiments(self) -> list[tuple[int, list[tuple[int, Sentiment]]]]:
        return [(row, sorted(own.items())) for row, own in sorted(self.sentiments.items())]

    def to_json(self) -> dict[str, Any]:
        return {
            "codebook": self.codebook.to_json(),
            "settings": self.settings.to_json(),
            "corrections": _by_address(self.corrections, self.numbering),
            "assisted": _by_address(self.assisted, self.numbering),
            "unasked": _by_address(self.unasked, self.numbering),
            "sentiments": [(*self.numbering.address(row), pairs) for row, pairs in self._listed_sentiments],
            "files": self.file_ids,
            "kept_boilerplate": self.kept_boilerplate,
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any], files: FileList) -> "Recipe":
        """Corrections in files that are not among today's `files` are left out."""
        book, settings = Codebook.from_json(saved["codebook"]), Settings.from_json(saved["settings"])
        corrections, assisted = _by_row(saved["corrections"], files), _by_row(saved.get("assisted", ()), files)
        found = ((files.row(file, place), pairs) for file, place, pairs in saved.get("sentiments", ()))
        sentiments = {row: {i: Sentiment(value) for i, value in pairs} for row, pairs in found if row is not None}
        unasked = _by_row(saved.get("unasked", ()), files)
        kept = None if saved["kept_boilerplate"] is None else tuple(saved["kept_boilerplate"])
        return cls(book, settings, corrections, tuple(saved["files"]), files, kept, sentiments, assisted, unasked)


def _by_address(answers: dict[int, Answer], files: FileList) -> list[tuple[int, int, Answer]]:
    return [(*files.address(row), ids) for row, ids in sorted(answers.items())]


def _by_row(saved: Iterable[Any], files: FileList) -> dict[int, Answer]:
    return {row: tuple(ids) for file, place, ids in saved if (row := files.row(file, place)) is not None}
