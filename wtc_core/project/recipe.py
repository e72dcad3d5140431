"""What a run is made from: classes and words, settings, corrections and files."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wtc_core.errors import WTCError
from wtc_core.model.settings import Settings
from wtc_core.project.answers import Answer
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.words.classes import class_names, classes_to_learn


@dataclass(frozen=True)
class Recipe:
    """All that decides a run."""

    codebook: Codebook
    settings: Settings
    corrections: dict[int, Answer]
    batches: int  # it trains on the first so many
    kept_boilerplate: tuple[str, ...] | None = ()  # None for a run of 0.2.0, which ignored nothing

    @property
    def class_ids(self) -> list[int]:
        return self.codebook.ids + [OTHER] * bool(self.settings.other)

    @property
    def class_names(self) -> list[str]:
        return class_names(self.codebook.classes, self.settings.other)

    @property
    def can_train(self) -> bool:
        return self.obstacle is None

    @property
    def obstacle(self) -> str | None:
        """Why the classifier would refuse these classes."""
        try:
            classes_to_learn(self.codebook.classes, self.settings.other, self.settings.multi_label)
        except WTCError as error:
            return str(error)
        return None

    def differences(self, other: "Recipe") -> list[str]:
        """What is not the same, in the user's words."""
        is_same = {
            "classes and words": list(self.codebook.by_id.items()) == list(other.codebook.by_id.items()),
            "corrections": self.corrections == other.corrections,
            "settings": self.settings == other.settings,
            "files": self.batches == other.batches,
            "what is ignored": self.kept_boilerplate == other.kept_boilerplate,
        }
        return [what for what, same in is_same.items() if not same]

    @cached_property
    def digest(self) -> str:
        saved = self.to_json()
        saved["codebook"] = saved["codebook"]["classes"]
        return hashlib.sha256(json.dumps(saved).encode()).hexdigest()[:24]

    def to_json(self) -> dict[str, Any]:
        return {
            "codebook": self.codebook.to_json(),
            "settings": self.settings.to_json(),
            "corrections": sorted(self.corrections.items()),
            "batches": self.batches,
            "kept_boilerplate": self.kept_boilerplate,
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Recipe":
        corrections = {row: tuple(ids) for row, ids in saved["corrections"]}
        book, settings = Codebook.from_json(saved["codebook"]), Settings.from_json(saved["settings"])
        kept = saved.get("kept_boilerplate")
        return cls(book, settings, corrections, saved["batches"], None if kept is None else tuple(kept))
