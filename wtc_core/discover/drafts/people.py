"""Tells people's names, which belong in no class and no example, from those of places and brands."""

import re
from collections.abc import Iterable

import numpy as np
import simplemma

from wtc_core.discover.drafts import word_lists
from wtc_core.discover.drafts.nouns import has_article, share_after
from wtc_core.discover.drafts.sample import Embed
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import spelling_of

_WORD = re.compile(r"[^\W\d]{2,}")
_ADDRESSED = re.compile(
    rf"(?i:\b(?:{'|'.join(word_lists.TITLES)})\b)|\b(?:{'|'.join(word_lists.ROLES).title()}) [A-Z]|@\w"
)
_MOSTLY = 0.4
_NEIGHBOURS = 3
# How like a name a word must be. To an encoder of many languages, every short word is rather like one.
_IF_UNKNOWN, _IF_COMMON, _IN_ANOTHER_LANGUAGE = 0.25, 0.45, 0.7


def are_people(
    index: WordIndex, words: list[str], tokens: list[list[str]], own: np.ndarray, embed: Embed
) -> np.ndarray:
    """For each term. A capital is not enough, nor needed: the word must also read as a name, or follow a title."""
    person, other = (
        np.sort(own @ embed(listed).T)[:, -_NEIGHBOURS:].mean(1) for listed in (word_lists.NAMES, word_lists.NOT_NAMES)
    )
    is_bare = ~has_article(index, tokens)
    is_proper = is_bare & [word.istitle() for word in words]
    is_unknown = is_bare & [not each[1:] and spelling_of(index).is_misspelt(each[0]) for each in tokens]
    needed = np.where(is_unknown, _IF_UNKNOWN, _IF_COMMON) if index.language == "en" else _IN_ANOTHER_LANGUAGE
    is_person = (person > other) & (is_proper | (person > needed))
    for _ in ("first name", "surname"):
        names = [each[0] for each, is_one in zip(tokens, is_person, strict=True) if is_one and not each[1:]]
        is_addressed = share_after(index, [*word_lists.TITLES, *word_lists.ROLES, *names], tokens) > _MOSTLY
        is_person |= is_addressed & (is_proper | is_unknown)
    return is_person


def may_name_someone(passages: list[str], subjects: Iterable[str], language: str) -> np.ndarray:
    """Which passages hold a title, or a proper name that is not among the `subjects`."""
    typed = [_WORD.findall(passage) for passage in passages]
    seen = {word for words in typed for word in words}
    allowed = {word.lower() for subject in subjects for word in _WORD.findall(subject)}

    def is_proper(word: str) -> bool:
        has_capital = language != "de" and word.istitle() and word.lower() not in seen
        return has_capital or word.lower() in word_lists.NAMES or properly_cased(word, language).istitle()

    proper = {word for word in seen if word.lower() not in allowed and is_proper(word)}
    return np.array(
        [bool(_ADDRESSED.search(p)) or not proper.isdisjoint(w) for p, w in zip(passages, typed, strict=True)]
    )


def properly_cased(word: str, language: str) -> str:
    """In lower case, unless the English dictionary knows it only as a proper name: "Iraq"."""
    lower = word.lower()
    return word.title() if language == "en" and simplemma.lemmatize(lower, "en") == word.title() else lower
