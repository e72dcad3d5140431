"""Taking shared boilerplate out of a text: footers, quoted replies, form preambles and automatic replies.

A text is cut into sentences and lines, and each is compared with the known ones by a digest of its letters. So
numbers, dates and letter case may vary, and a saved model holds none of the text.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

Span = tuple[int, int]

_BREAK = re.compile(r"(?:[.!?:|\]…؟।][\"')”]*\s|[\n\r。！？：]|\s[-–—]+\s)\s*")
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
_RULE = re.compile(r"\s*[-_=*~]{2,}\s*")
_QUOTATION = re.compile(r"(?m)(?:^[^>\n].*:\s*\n)?(?:^[ \t]*>.*\n?)+")
# Words that stand where a date varies from one copy to the next.
CALENDAR = frozenset(
    """january february march april may june july august september october november december jan feb mar apr jun
    jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
    st nd rd th am pm januar februar märz mai juni juli oktober dezember montag dienstag mittwoch donnerstag freitag
    samstag sonntag janvier février mars avril juin juillet août septembre octobre novembre décembre lundi mardi
    mercredi jeudi vendredi samedi dimanche enero febrero marzo abril mayo junio julio agosto septiembre octubre
    noviembre diciembre lunes martes miércoles jueves viernes sábado domingo""".split()  # noqa: SIM905
)


def sentence_spans(text: str) -> list[Span]:
    """Sentences, lines and labels such as "Comment:", each with the space after it. Together they are the text."""
    edges = [0, *(found.end() for found in _BREAK.finditer(text)), len(text)]
    return [(start, end) for start, end in pairwise(edges) if start < end]


def fixed_words(sentence: str, calendar: frozenset[str] = CALENDAR) -> list[str]:
    """What two copies of a template have in common."""
    return [word for word in _NOT_LETTERS.split(sentence.casefold()) if word and word not in calendar]


def digest_of(letters: str) -> str:
    return hashlib.blake2b(letters.encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Boilerplate:
    """Each set holds digests of sentences."""

    anywhere: frozenset[str] = frozenset()  # go wherever they stand
    beside: frozenset[str] = frozenset()  # too short to tell alone: they go from a text that has one of the above
    whole: frozenset[str] = frozenset()  # one before any words of the text's own makes it an automatic reply
    run_on: frozenset[int] = frozenset()  # the lengths, in letters, of those that may follow a text with no full stop
    calendar: frozenset[str] = CALENDAR

    def __bool__(self) -> bool:
        return bool(self.anywhere or self.whole)

    def kept_spans(self, text: str) -> list[Span]:
        """The stretches of the text that are its writer's own."""
        if not self:
            return [(0, len(text))]
        spans = sentence_spans(text)
        letters = [self._letters(text[start:end]) for start, end in spans]
        digests = [digest_of(each) for each in letters]
        unknown = (digest for own, digest in zip(letters, digests, strict=True) if own and digest not in self._known)
        if next(unknown, None) in self.whole:
            return []
        dropped = [span for span, digest in zip(spans, digests, strict=True) if digest in self.anywhere]
        for span, own, digest in zip(spans, letters, digests, strict=True):
            if digest not in self.anywhere and (start := self._run_on_start(text, span, own)):
                dropped.append((start, span[1]))
        if not dropped:
            return [(0, len(text))]
        for short in self.beside.intersection(digests):  # a "Thanks." of the writer's own stays
            copies = [span for span, digest in zip(spans, digests, strict=True) if digest == short]
            dropped.append(copies[-1] if dropped[0][0] > 0 else copies[0])
        dropped += [span for span in spans if _RULE.fullmatch(text, *span)]
        dropped += list(_quotations_with(text, dropped))
        return [(start, end) for start, end in _gaps(dropped, len(text)) if not text[start:end].isspace()]

    @cached_property
    def _known(self) -> frozenset[str]:
        return self.anywhere | self.beside

    def _letters(self, sentence: str) -> str:
        return "".join(fixed_words(sentence, self.calendar))

    def _run_on_start(self, text: str, span: Span, letters: str) -> int | None:
        """Where boilerplate starts within a sentence that ends with it."""
        for length in sorted(self.run_on, reverse=True):
            if length < len(letters) and digest_of(letters[-length:]) in self.anywhere:
                for start in range(span[1] - length, span[0], -1):
                    if text[start - 1].isspace() and len(self._letters(text[start : span[1]])) >= length:
                        return start if self._letters(text[start : span[1]]) == letters[-length:] else None
        return None


def _quotations_with(text: str, dropped: list[Span]) -> Iterator[Span]:
    """A quoted message goes whole, with its "… wrote:" line, though it greets each person by name."""
    for found in _QUOTATION.finditer(text) if ">" in text else ():
        if any(found.start() <= start < found.end() for start, _ in dropped):
            is_introduced = text[found.start()] == ">" or found.start() > 0
            yield found.start() if is_introduced else text.index("\n") + 1, found.end()


def _gaps(spans: list[Span], length: int) -> Iterator[Span]:
    place = 0
    for start, end in [*sorted(spans), (length, length)]:
        if start > place:
            yield place, start
        place = max(place, end)
