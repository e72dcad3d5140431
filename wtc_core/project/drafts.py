"""A draft of classes that a page has asked for, and its result."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

from wtc_core.discover.drafts.drafted import DraftedClass
from wtc_core.model.settings import Settings
from wtc_core.project.derived import Derived
from wtc_core.tables import atomic_path
from wtc_core.words.classes import LabelClass


@dataclass(frozen=True)
class DraftRequest:
    settings: Settings  # only its encoders count
    most: int
    known: tuple[LabelClass, ...] = ()  # with these, the draft is of what is left
    split: LabelClass | None = None  # or of the parts of this one of them

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "DraftRequest":
        known, split = tuple(map(LabelClass.from_json, saved["known"])), saved["split"]
        return cls(Settings.from_json(saved["settings"]), saved["most"], known, split and LabelClass.from_json(split))

    def path(self, derived: Derived) -> Path:
        asked = self.settings.encoders, self.settings.multilingual_encoders, self.most, self.known, self.split
        return derived.draft_path(asked)

    def save_result(self, derived: Derived, drafted: list[DraftedClass]) -> None:
        with atomic_path(self.path(derived)) as temporary:
            temporary.write_text(json.dumps(list(map(asdict, drafted))), encoding="utf-8")

    def result(self, derived: Derived) -> list[DraftedClass] | None:
        """None until the worker has made it."""
        try:
            return [
                cast(DraftedClass, DraftedClass.from_json(each)) for each in json.loads(self.path(derived).read_bytes())
            ]
        except (OSError, KeyError, TypeError, ValueError):
            return None
