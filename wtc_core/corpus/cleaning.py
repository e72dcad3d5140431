"""How a model reads a text. It is worked out from the training texts and saved, so a label depends on no other row."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from wtc_core.corpus.boilerplate import Boilerplate, Span
from wtc_core.corpus.non_answers import NonAnswers, Phrasebook, non_answers_for
from wtc_core.words.language import ForeignTest, detect_language
from wtc_core.words.sample import steady_sample

_SHOUTING = 0.6
_PROBE = 8  # characters
_SAMPLE_TEXTS = 3_000


@dataclass(frozen=True)
class Cleaning:
    """`Cleaning()` does nothing, as models of format 1 did."""

    boilerplate: Boilerplate = Boilerplate()  # noqa: RUF009 (it is frozen)
    non_answers: NonAnswers | None = None
    foreign: ForeignTest | None = None  # None where the texts are not English, and the encoder reads any language
    shouting: float | None = None  # a text is read in lower case if this share of its letters are capitals
    language: str = "en"
    whole_negations: bool = False  # see `WordIndex`

    @classmethod
    def of(cls, texts: Iterable[str], boilerplate: Boilerplate, language: str | None = None) -> "Cleaning":
        """For these distinct texts. Their language is that of their writers' own words."""
        if language is None:
            own = map(cls(boilerplate).clean, steady_sample(texts, _SAMPLE_TEXTS))
            language = detect_language(text for text in own if text not in non_answers_for(""))
        foreign = ForeignTest() if language == "en" else None
        return cls(boilerplate, non_answers_for(language), foreign, _SHOUTING, language, whole_negations=True)

    def clean(self, text: str) -> str:
        """Takes out whole stretches and lowers capitals, and so never moves a character within a stretch."""
        if self.boilerplate:
            text = "".join(text[start:end] for start, end in self.boilerplate.kept_spans(text))
        text = text.strip()
        return self._lowered(text) if self._is_shouted(text) else text

    def original_spans(self, text: str, start: int, end: int) -> list[Span]:
        """Where `clean(text)[start:end]` stands in `text`: in several pieces if boilerplate came between."""
        kept = self.boilerplate.kept_spans(text)
        joined = "".join(text[first:last] for first, last in kept)
        place, found = len(joined.lstrip()) - len(joined), []
        for first, last in kept:
            found.append((first + max(start - place, 0), min(first + end - place, last)))
            place += last - first
        return [(first, last) for first, last in found if first < last]

    def to_json(self) -> dict[str, Any]:
        boilerplate = {name: sorted(values) for name, values in asdict(self.boilerplate).items()}
        return asdict(self) | {"boilerplate": boilerplate}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Cleaning":
        listed = saved["non_answers"]["books"] if saved["non_answers"] else []
        books = [Phrasebook(tuple(book["phrases"]), tuple(book["padding"])) for book in listed]
        return cls(
            Boilerplate(**{name: frozenset(values) for name, values in saved["boilerplate"].items()}),
            NonAnswers(tuple(books)) if books else None,
            saved["foreign"] and ForeignTest(**saved["foreign"]),
            saved["shouting"],
            saved["language"],
            saved["whole_negations"],
        )

    def _is_shouted(self, text: str) -> bool:
        if self.shouting is None:
            return False
        # Counting letters is slow, so three glances come first.
        middle = len(text) // 2
        if not (text[:_PROBE].isupper() or text[-_PROBE:].isupper() or text[middle : middle + _PROBE].isupper()):
            return False
        if text.isupper():
            return True
        capitals = sum(map(str.isupper, text))
        return capitals >= self.shouting * (capitals + sum(map(str.islower, text)))

    def _lowered(self, text: str) -> str:
        if self.language in ("tr", "az"):
            text = text.replace("I", "ı")
        return text.replace("İ", "i").lower()  # the one letter that `lower` would make two of
