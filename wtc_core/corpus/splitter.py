"""Cuts a text into passages that are each about one thing: at sentence ends, commas and words such as "but"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

from wtc_core.corpus.boilerplate import Span

_CONTRASTS = {
    "en": "but however although though whereas",
    "de": "aber jedoch allerdings obwohl sondern",
    "fr": "mais cependant pourtant toutefois",
    "es": "pero aunque",
    "pt": "mas porém embora contudo",
    "it": "ma però tuttavia",
    "nl": "maar echter hoewel",
    "sv": "men",
    "da": "men",
    "no": "men",
    "fi": "mutta vaikka",
    "pl": "ale jednak chociaż",
    "cs": "ale avšak",
    "ro": "dar însă",
    "el": "αλλά όμως",
    "tr": "ama fakat ancak",
    "id": "tetapi tapi namun",
    "vi": "nhưng",
    "ru": "но однако хотя",
    "uk": "але проте однак",
    "ar": "لكن ولكن",
    "fa": "اما ولی",
    "he": "אבל אך",
    "hi": "लेकिन परंतु मगर",
    "ko": "하지만 그러나 그런데",
    "zh": "但是 不过 不過 可是 然而",
    "ja": "しかし ただし",
    "th": "แต่ว่า",
}
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]"
_ENDS = (
    r"[\n\r\v\f\u2028\u2029•]",
    r"(?<!\b(?:\p{L}|Dr|Mr|Mrs|Ms|Prof|St|vs|approx))\.[\"'”’)]*\s",  # not after an initial or a title
    r"(?<=\p{Ll}{2})[.!?]+(?=\p{Lu}\p{Ll})",  # people leave out the space
    r"[!?…:][\"'”’)]*\s",
    r"(?<!\d)[,،，]|[,،，](?!\d)|;",
    r"(?![\x00-\x7f,،，])\p{Terminal_Punctuation}+[”’」』）]*",
    r"\s[-–—]+\s|—|(?<!:)//+|\\\\+",
    r"(?<=\p{Line_Break=Complex_Context})\s(?=\p{Line_Break=Complex_Context})",  # a space is Thai's comma
)
_TRIMMED = regex.compile(r"[\s/\\•,،，、;؛；:：\-–—]*(.*[^\s/\\•,،，、;؛；:：\-–—])", regex.DOTALL)
_LETTER = regex.compile(r"\p{L}")
_WORD_EDGE = regex.compile(rf"\s|(?={_UNSPACED})(?!\p{{M}})")


@dataclass(frozen=True)
class Splitter:
    """A model saves its own, and so cuts new texts as it cut those that it learnt from."""

    contrasts: tuple[str, ...]  # words that begin a passage
    most_bytes: int = 240  # some 40 words, in most scripts

    @classmethod
    def of(cls, language: str) -> "Splitter":
        """English is always included, since a corpus counts as foreign when a small part of it is."""
        return cls(tuple(dict.fromkeys(f"{_CONTRASTS['en']} {_CONTRASTS.get(language, '')}".split())))

    def spans(self, text: str) -> list[Span]:
        """In order, and at least one. Together they hold every letter and digit."""
        cuts = [0]
        for end in self._ends.finditer(text):
            # A stretch with no letter, such as "1)", stays with what follows it.
            if _LETTER.search(text, cuts[-1], end.end()):
                cuts.append(end.end())
        if len(cuts) > 1 and not _LETTER.search(text, cuts[-1]):
            cuts.pop()
        pieces = (piece for span in pairwise([*cuts, len(text)]) for piece in self._shortened(text, *span))
        return [found.span(1) for piece in pieces if (found := _TRIMMED.match(text, *piece))] or [(0, len(text))]

    def _shortened(self, text: str, start: int, end: int) -> Iterator[Span]:
        """A stretch with no stop in it, in even parts."""
        parts = -(-len(text[start:end].encode(errors="replace")) // self.most_bytes)
        cuts = [start]
        for part in range(1, parts):
            even = start + (end - start) * part // parts
            edge = _WORD_EDGE.search(text, even, min(even + self.most_bytes // 4, end))
            cuts.append(max(edge.start() if edge else even, cuts[-1]))
        return pairwise([*cuts, end])

    @cached_property
    def _ends(self) -> regex.Pattern:
        words = (
            regex.escape(word) if regex.match(_UNSPACED, word) else rf"(?<=\s){regex.escape(word)}\b"
            for word in self.contrasts
        )
        return regex.compile("|".join([*_ENDS, *(f"(?=(?i:{word}))" for word in words)]))
