"""Hides the names, addresses and numbers in a quote.

There is no list of names. A word is taken for one by its capital, by the word before it, or by how the other texts
write it. In doubt it is hidden.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import regex

from wtc_core.words.segment import split

NAME, ADDRESS, NUMBER = "[name]", "[address]", "[number]"
_MOST_LETTERS_READ = 1_500_000
_COMMON = 3  # texts
_AROUND = 100  # characters on either side of a passage that are read with it

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_UNCASED = regex.compile(r"\p{Lo}")
_STREET = r"(?:road|rd|street|st|avenue|ave|lane|drive|close|crescent|terrace|square|court|place|gardens|grove|way)"
_ADDRESS = regex.compile(
    "|".join(
        [
            r"[\w.+-]*@[\w-]+(?:\.[\w-]+)*",  # e-mail, or a handle
            r"(?:https?://|www\.)\S*[\w/]",
            r"\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|gov|edu|uk)\b(?:/\S*[\w/])?",
            r"\b[a-z]{1,2}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}\b",  # a British postcode
            rf"\b\d+[a-z]?,? (?:(?!(?:min|hour|hr|mile|day|week)\w* )[\p{{L}}'’]+ ){{1,2}}{_STREET}\b",
            rf"(?-i:(?:\p{{Lu}}[\p{{L}}'’]+ ){{1,2}}(?=\p{{Lu}})){_STREET}\b",
            r"\b\p{L}+(?:stra(?:ß|ss)e|str\.|straat|weg|gasse|platz|laan|gatan|vej) ?\d+[a-z]?\b",
            r"\b(?:\d+,? )?(?:rue|calle|avenida|rua|piazza|ulica) (?:\p{L}+ ){0,3}?(?-i:\p{Lu})\p{L}+(?:,? \d+)?",
        ]
    ),
    regex.IGNORECASE,
)
# With the letters of a reference such as AB123, but not a unit as in "20mins".
_NUMBER = regex.compile(
    r"(?:\+|\((?=\d+\) ?\d)|\b[A-Za-z]{1,3}-?)?"
    r"\p{Nd}(?:[\p{Nd} ().,:/-]*\p{Nd}|[A-Za-z-]+\p{Nd})*(?:(?:[A-Z]+|st|nd|rd|th)\b)?"
)
_BEFORE_A_NAME = regex.compile(
    r"(?:\b(?:dr|mr|mrs|ms|mx|prof|herrn?|frau|mme|mlle|sra|srta|dott|dhr|mevr)\.? ?"
    r"|\b(?:name is|name's|regards,?|sincerely,?|heiße|m'appelle|me llamo)\s+)$",
    regex.IGNORECASE,
)
_MAY_BE_BEFORE_A_NAME = regex.compile(
    r"\b(?:nurse|doctor|sister|midwife|miss|manager|driver|called|named|(?:thanks?|thank you)(?: to)?|spoke to),? $",
    regex.IGNORECASE,
)
_SENTENCE_START = regex.compile(r"(?:^|[.!?…:\n•])[^\p{L}\p{Nd}]*$")
_SEVERAL_NAMES = regex.compile(r"\[name\](?:[ '’-]+\[name\])+")
_NOT_NAMES = "i im ive ok tv monday tuesday wednesday thursday friday saturday sunday christmas english"
_ALSO_NAMES = set(
    _WORD.findall("""will may hope rose mark bill grace joy faith pat sue rob nick jack frank dawn carol ray chase grant
    drew art lee max don guy sandy rich young long little small brown white green black day park hill wood bell hall
    ward cook best price king short page lane""")
)
_NOUNS_HAVE_CAPITALS = ("de", "lb")


class Masker:
    def __init__(self, texts: Sequence[str], language: str, harmless: Iterable[str] = ()) -> None:
        """`harmless` are words and phrases that are no names, however they are written."""
        self._nouns_have_capitals = language in _NOUNS_HAVE_CAPITALS
        self._harmless = {word.lower() for phrase in (_NOT_NAMES, *harmless) for word in _WORD.findall(phrase)}
        distinct = list(dict.fromkeys(texts))
        step = 1 + sum(map(len, distinct)) // _MOST_LETTERS_READ
        self._texts_with = Counter(word for text in distinct[::step] for word in set(words_of(text)))

    def texts_with(self, word: str) -> int:
        """In any letter case."""
        return sum(self._texts_with[form] for form in {word.lower(), word.capitalize(), word.upper()})

    def mask(self, text: str, start: int = 0, end: int | None = None) -> str:
        """Of a part of the text. An address or a number that the part cuts in two is still hidden."""
        end, skipped = len(text) if end is None else end, max(start - _AROUND, 0)
        text, start, end = text[skipped : end + _AROUND], start - skipped, end - skipped
        hidden: dict[int, tuple[int, str]] = {}
        rest = text
        for pattern, mark in ((_ADDRESS, ADDRESS), (_NUMBER, NUMBER)):
            hidden |= {found.start(): (found.end(), mark) for found in pattern.finditer(rest)}
            rest = pattern.sub(lambda found: "#" * len(found[0]), rest)
        hidden |= {first: (last, NAME) for first, last in self._names(rest)}
        pieces, at = [], start
        for first, (last, mark) in sorted(hidden.items()):
            if last > start and first < end:
                pieces += [text[at:first], mark]
                at = last
        return _SEVERAL_NAMES.sub(NAME, "".join([*pieces, text[at:end]]))

    def _names(self, text: str) -> Iterator[tuple[int, int]]:
        words = list(_placed_words(text))
        # In a text that is all capitals or all titles, a capital says nothing.
        is_shouted = len(words) > 3 and sum(word[0].isupper() for _, word in words) > 0.8 * len(words)
        name_end, was_lower = None, False
        for start, word in words:
            before = text[max(start - 24, 0) : start]
            follows_name = name_end is not None and text[name_end:start] == " " and word.islower() == was_lower
            is_first = is_shouted or bool(_SENTENCE_START.search(text, start - len(before), start))
            if self._is_name(word, before, is_first, follows_name):
                name_end, was_lower = start + len(word), word.islower() and not follows_name
                yield start, name_end

    def _is_name(self, word: str, before: str, is_first: bool, follows_name: bool) -> bool:
        """`is_first`: the word would have a capital in any case."""
        in_lower_case, uses = self._texts_with[word.lower()], self.texts_with(word)
        if word.lower() in self._harmless or _BEFORE_A_NAME.search(f"{word} "):
            return False
        if _UNCASED.match(word):
            return uses < 2
        if _BEFORE_A_NAME.search(before) and (word[0].isupper() or in_lower_case < 10 * _COMMON):
            return True
        if word.islower():
            is_expected = follows_name or bool(_MAY_BE_BEFORE_A_NAME.search(before))
            return is_expected and (uses < 2 or uses >= 2 * in_lower_case or (word in _ALSO_NAMES and word != "will"))
        if len(word) == 1:
            return follows_name
        if self._nouns_have_capitals:
            return follows_name or (not in_lower_case and uses < _COMMON)
        if word.isupper():  # stressed, or short for something
            return not in_lower_case and (len(word) > 4 or self._texts_with[word] < _COMMON)
        if is_first:
            return not in_lower_case
        is_ordinary = in_lower_case >= max(_COMMON, 2 * self._texts_with[word]) and word.lower() not in _ALSO_NAMES
        return follows_name or not is_ordinary


def words_of(text: str) -> list[str]:
    return [word for _, word in _placed_words(text)] if _UNCASED.search(text) else _WORD.findall(text)


def _placed_words(text: str) -> Iterator[tuple[int, str]]:
    for found in _WORD.finditer(text):
        start = found.start()
        for word in split(found[0]) if _UNCASED.search(found[0]) else [found[0]]:
            yield start, word
            start += len(word)
