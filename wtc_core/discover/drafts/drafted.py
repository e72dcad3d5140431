"""A class as a draft proposes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from wtc_core.words.classes import LabelClass


@dataclass(frozen=True)
class DraftedClass(LabelClass):
    """A class with what the texts say of it. It can be passed wherever a `LabelClass` can.

    Args:
        name: A short name, made from its words.
        words: The words of the texts that it was drafted from.
        description: Empty, unless an assistant wrote one.
        parent: The theme that it is drafted under.
        unless: As for `LabelClass`. A draft leaves this and the next three empty.
        words_only: As for `LabelClass`.
        not_forms: As for `LabelClass`.
        forms: As for `LabelClass`.
        size: About how many texts speak of it.
        examples: Passages from those texts. The first is the most typical, and each differs from those before it.
    """

    size: int = 0
    examples: tuple[str, ...] = ()


def usual_most(known: Sequence[LabelClass], split: LabelClass | None) -> int:
    """How many classes to draft at most: as parts of one, beside some, or from nothing."""
    return 8 if split else 20 if known else 40


def after_split(whole: LabelClass, parts: Iterable[LabelClass]) -> LabelClass:
    """What stays of a class: the words that no part has taken, under the parts' theme."""
    taken = {word.casefold() for part in parts for word in part.words}
    words = tuple(word for word in whole.words if word.casefold() not in taken)
    return replace(whole, words=words, parent=whole.parent or whole.name)
