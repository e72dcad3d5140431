"""Texts that say nothing: "n/a", "-", "Did not answer", a bare number, a lone emoji."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from wtc_core.corpus.non_answer_phrases import ONLY_AT_HOME, PHRASES

_LONGEST = 80  # characters; a longer text with a letter in it says something
_LETTER = regex.compile(r"\p{L}")
_FRACTION = regex.compile(r"\W*\d+/\d+\W*")  # "10/10", "24/7" and "9/11" are answers
_DOODLE = regex.compile(r"[a-z]|x+|([a-z])\1{3,}")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{M}}\d]--[{_UNSPACED}]]+", regex.V1)
# Apostrophes, the accents of European and Arabic letters, and the marks that style an emoji.
_UNWRITTEN = regex.compile("['’‘`´\u0300-\u036f\u064b-\u0655\ufe0f\u20e3]")


def plain_words(text: str) -> list[str]:
    """Without case, accents or signs. In scripts with no spaces, each character is a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("´", "")).replace("ı", "i")
    return _WORD.findall(_UNWRITTEN.sub("", text.casefold()))


@dataclass(frozen=True)
class Phrasebook:
    """One language's phrases, as `plain_words` joined by spaces."""

    phrases: tuple[str, ...]
    padding: tuple[str, ...]

    @cached_property
    def says_nothing(self) -> dict[str, bool]:
        return dict.fromkeys(self.padding, False) | dict.fromkeys(self.phrases, True)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(" ".join(self.says_nothing).split())

    def spells(self, words: list[str]) -> bool:
        """Whether the words are phrases and padding from end to end, with at least one phrase."""
        has_phrase = {0: False}  # by how many words are spelt so far
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1) if start in has_phrase else ():
                is_phrase = self.says_nothing.get(" ".join(words[start:end]))
                if is_phrase is not None:
                    has_phrase[end] = has_phrase.get(end, False) or has_phrase[start] or is_phrase
        return has_phrase.get(len(words), False)


@dataclass(frozen=True)
class NonAnswers:
    """Ask with `text in non_answers`. A saved model keeps its own, so that a longer list cannot change it."""

    books: tuple[Phrasebook, ...]

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset().union(*(book.vocabulary for book in self.books))

    def __contains__(self, text: str) -> bool:
        if not _LETTER.search(text):
            return not _FRACTION.fullmatch(text)
        if len(text) > _LONGEST:
            return False
        words = plain_words(text)
        if len(words) == 1 and _DOODLE.fullmatch(words[0]):
            return True
        return self._vocabulary.issuperset(words) and any(
            book.vocabulary.issuperset(words) and book.spells(words) for book in self.books
        )


@cache
def non_answers_for(language: str) -> NonAnswers:
    """Those of every language, since one file often has several, and those that only this one has."""

    def plain(phrases: list[str]) -> tuple[str, ...]:
        return tuple(" ".join(plain_words(phrase)) for phrase in phrases)

    books = (
        Phrasebook(plain(phrases + ONLY_AT_HOME.get(code, []) * (code == language)), plain(padding))
        for code, (phrases, padding) in PHRASES.items()
    )
    return NonAnswers(tuple(books))


def is_non_answer(text: str, language: str = "en") -> bool:
    """Whether the text names no subject and passes no judgement. An empty text does neither."""
    return text in non_answers_for(language)
