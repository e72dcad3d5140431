"""What the user says about each class."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from wtc_core import limits
from wtc_core.errors import WTCError

LABEL_SEPARATOR = "|"
NO_CLASS = "no class"
NO_CLASS_ID = -1
# A comma between digits, as in 1,000, is part of the word.
_BETWEEN_WORDS = re.compile(r"[;\t\r\n，、；،؛]|(?<!\d),|,(?!\d)")


@dataclass(frozen=True)
class LabelClass:
    """A class, and what is known about it before training.

    Args:
        name: Its label. It counts as a word too, unless it is a mere code.
        words: Words and phrases that are typical of it. `*` stands for any letters.
        description: A sentence or two on what belongs in it.
        parent: The name of the theme that it belongs to, or "" for none. It does not change the labels.
        unless: Words and phrases that rule a text out of it.
        words_only: Whether it has just the texts that hold its words, whatever they mean: for brands, say.
        not_forms: Words that look like forms or misspellings of its words, and must not count as such.
        forms: The other forms and misspellings of its words in the training texts. Training fills this in.
    """

    name: str
    words: tuple[str, ...] = ()
    description: str = ""
    parent: str = ""
    unless: tuple[str, ...] = ()
    words_only: bool = False
    not_forms: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()

    @property
    def terms(self) -> tuple[str, ...]:
        """All that count as a match. A class that goes by its words and has none goes by its name."""
        return (*(self.words or (self.name,) * self.words_only), *self.forms)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "LabelClass":
        own = {each.name: saved[each.name] for each in fields(cls) if each.name in saved}
        own |= {name: tuple(words) for name, words in own.items() if isinstance(words, list)}
        return cls(**own)


Classes = Mapping[str, str | Iterable[str]] | Sequence[LabelClass | str]


def as_classes(classes: Classes) -> list[LabelClass]:
    """Takes `{"Sports": "goal, match"}` as well as a list of names or classes, and refuses what cannot be used."""
    if isinstance(classes, str | bytes) or not hasattr(classes, "__len__") or hasattr(classes, "columns"):
        raise WTCError("Give the classes as a list of names, or as a mapping from each name to its words.")
    _check_count(len(classes))
    if isinstance(classes, Mapping):
        given = [LabelClass(name, _words(words)) for name, words in classes.items()]
    else:
        given = [each if isinstance(each, LabelClass) else LabelClass(each) for each in classes]
    made, themes = [], {"": ""}
    for each in given:
        theme = " ".join(_text(each.parent).split())
        theme = themes.setdefault(name_key(theme), theme)  # as it was first spelt
        words, unless, not_forms = map(_words, (each.words, each.unless, each.not_forms))
        name, description = _text(each.name), _text(each.description)
        made.append(LabelClass(name, words, description, theme, unless, bool(each.words_only), not_forms))
    check_classes(made)
    return made


def check_classes(classes: Sequence[LabelClass]) -> None:
    """What holds for the classes of every project and model, however old."""
    _check_count(len(classes))
    seen = set()
    for label_class in classes:
        _check(label_class)
        key = label_class.name.strip().casefold()
        if key in seen:
            raise WTCError(f"Two classes are called “{label_class.name}”. Rename or merge one.")
        seen.add(key)


def check_names_differ(names: Iterable[str], tolerated: Sequence[str] = ()) -> None:
    """Refuses names that a column of labels cannot tell apart, unless both are among the `tolerated`."""
    seen: dict[str, str] = {}
    for name in names:
        first = seen.setdefault(name_key(name), name)
        if first != name and not (first in tolerated and name in tolerated):
            raise WTCError(f"Two classes, “{first}” and “{name}”, read as one label. Rename or merge one.")


def classes_to_learn(classes: Classes, other: str | None, multi_label: bool) -> list[LabelClass]:
    """Refuses classes that leave a model nothing to decide. `other` names the texts that fit none."""
    # A codebook often lists its catch-all, without words, among the classes.
    learnt = [each for each in as_classes(classes) if each.words or each.name != other]
    check_classes(learnt + ([LabelClass(other)] if other else []))
    names = class_names(learnt, other)
    check_names_differ(names)
    if not learnt or (len(names) < 2 and not multi_label):
        raise WTCError("Give at least two classes, or one class and a name for the texts that fit none.")
    if multi_label and any(LABEL_SEPARATOR in name for name in (*names, *(each.parent for each in learnt))):
        raise WTCError(f"“{LABEL_SEPARATOR}” joins a text's labels, so take it out of the names of classes and themes.")
    return learnt


def class_names(classes: Iterable[LabelClass], other: str | None) -> list[str]:
    return [each.name for each in classes] + ([other] if other else [])


def name_key(name: str) -> str:
    """The same for all spellings by which a column of labels may name a class."""
    return " ".join(name.replace("_", " ").casefold().split())


def says_no_class(label: str) -> bool:
    """In a column of labels, where a blank is no answer. Not a bare “None”, which programs write for a blank."""
    return name_key(label).strip("()") in (NO_CLASS, "no label", "none of these") or name_key(label) == "(none)"


def split_words(typed: str) -> tuple[str, ...]:
    """The words and phrases in a typed list, each once."""
    return distinct_words(" ".join(word.split()).strip('"“”„ ') for word in _BETWEEN_WORDS.split(typed))


def distinct_words(words: Iterable[str]) -> tuple[str, ...]:
    first_spelling: dict[str, str] = {}
    for word in filter(None, words):
        first_spelling.setdefault(word.lower(), word)
    return tuple(first_spelling.values())


def whole_characters(text: str) -> str:
    """Half an emoji, as a cut in UTF-16 leaves it, becomes “�”: no tokeniser or file takes it as it is."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _words(given: Any) -> tuple[str, ...]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return split_words("\n".join(map(_text, given if is_list else [given])))


def _text(given: Any) -> str:
    if isinstance(given, Iterable) and not isinstance(given, str):
        raise WTCError(f"A class's name and each of its words must be a string, and not {given!r:.60}.")
    is_missing = given is None or (isinstance(given, float) and math.isnan(given))
    return "" if is_missing else whole_characters(str(given))


def _check_count(count: int) -> None:
    if count > limits.MAX_CLASSES:
        raise WTCError(f"There are {count:,} classes. The limit is {limits.MAX_CLASSES:,}.")


def _check(label_class: LabelClass) -> None:
    name = label_class.name
    if not name.strip():
        raise WTCError("A class has no name. Give it one.")
    words = (*label_class.words, *label_class.unless, *label_class.not_forms)
    if len(words) > limits.MAX_WORDS_PER_CLASS:
        raise WTCError(f"“{name}” has {len(words):,} words. The limit is {limits.MAX_WORDS_PER_CLASS}.")
    if any(len(word) > limits.MAX_WORD_LENGTH for word in (name, *words)):
        raise WTCError(
            f"The name or a word of “{name[:40]}” is longer than {limits.MAX_WORD_LENGTH} characters. "
            "Put longer text in the description."
        )
    if len(label_class.parent) > limits.MAX_WORD_LENGTH:
        raise WTCError(f"The theme of “{name}” is longer than {limits.MAX_WORD_LENGTH} characters.")
    if len(label_class.description) > limits.MAX_DESCRIPTION_LENGTH:
        raise WTCError(f"The description of “{name}” is longer than {limits.MAX_DESCRIPTION_LENGTH:,} characters.")
