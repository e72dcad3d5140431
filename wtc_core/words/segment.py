"""Texts to tokens, in any script."""

import re
import unicodedata
from collections.abc import Iterator

from icu4py.breakers import WordBreaker

# ICU keeps "l'hôtel", "card_arrival" and "late.Staff" whole, and people expect "top up" to find "top-up".
_JOINERS = re.compile(r"['’_\-‐‑]|[.:](?<=\w.)(?=\w)")
# Stands for a wildcard while a term is split: a rare letter, which ICU leaves attached to its word.
WILDCARD_LETTER = "ǂ"
# But "won't" is not the word "won", however its apostrophe is typed.
_NEGATION = re.compile(rf"['’‘´`ʼ](?<=[nN].)(?=[tT](?![^\W_{WILDCARD_LETTER}]))")
# Vowel marks, tatweel and invisible characters come and go within one word; so does the hamza on an alef.
_SPELLING = str.maketrans("أإآ", "ااا", "".join(map(chr, [*range(0x64B, 0x653), 0x640, 0xAD, 0x200E, 0x200F])))


def split(text: str, whole_negations: bool = True) -> Iterator[str]:
    """Words, signs and spaces as they were typed. Their lengths add up to that of the text."""
    stretches = _NEGATION.split(text) if whole_negations else [text]
    return iter(WordBreaker("'".join([_JOINERS.sub(" ", stretch) for stretch in stretches]), "und"))


def fold(piece: str, language: str) -> str:
    """The form in which two spellings of a word are equal. Empty for white space."""
    piece = unicodedata.normalize("NFKC", piece).translate(_SPELLING).replace("İ", "i")
    if language in ("tr", "az"):
        piece = piece.replace("I", "ı")
    return "".join(piece.casefold().split())


def is_word(token: str) -> bool:
    return token[:1].isalpha()


def is_unspaced(token: str) -> bool:
    """Whether the token is in a script that puts no spaces between words."""
    scripts = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
    return bool(token) and unicodedata.name(token[0], "").startswith(scripts)
