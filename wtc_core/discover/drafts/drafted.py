"""A class as a draft proposes it."""

from dataclasses import dataclass, fields

from wtc_core.words.classes import LabelClass


@dataclass(frozen=True)
class DraftedClass(LabelClass):
    """A class with what the texts say of it. It can be passed wherever a `LabelClass` can.

    Args:
        size: About how many texts speak of it.
        examples: Passages from those texts. The first is the most typical, and each differs from those before it.
    """

    size: int = 0
    examples: tuple[str, ...] = ()

    def as_class(self) -> LabelClass:
        """Without the examples, which are quotations and belong in no model or classes file."""
        return LabelClass(**{field.name: getattr(self, field.name) for field in fields(LabelClass)})
