"""What is ignored in a corpus, to show to its owner."""

from dataclasses import asdict, dataclass
from typing import Any

from wtc_core.corpus.find_boilerplate import Block


@dataclass(frozen=True)
class Ignored:
    """Before any class has claimed a text."""

    boilerplate: list[Block]  # commonest first
    kept: list[Block]  # found too, but read at the user's wish
    rows: dict[str, int]  # that get no label, by `Reason.label`
    commonest: dict[str, list[tuple[str, int]]]  # some of their texts, each with its number of rows, by the same

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Ignored":
        def blocks(name: str) -> list[Block]:
            return [Block(**each | {"sentences": tuple(each["sentences"])}) for each in saved[name]]

        commonest = {label: [(text, rows) for text, rows in texts] for label, texts in saved["commonest"].items()}
        return cls(blocks("boilerplate"), blocks("kept"), saved["rows"], commonest)
