"""Tells the words for a subject from filler, people's names, redaction marks and mere praise or complaint."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

import numpy as np

from wtc_core.discover.drafts import word_lists
from wtc_core.discover.drafts.sample import Sample
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold

Embed = Callable[[Sequence[str]], np.ndarray]

_BRACKETED = re.compile(r"\[[^\[\]]{1,40}\]|<[^<>]{1,40}>|\{[^{}]{1,40}\}|\([A-Z]\w+\)")
_WORD = re.compile(r"[^\W\d]{2,}")
_TITLED = re.compile(rf"\b(?:{'|'.join(word_lists.TITLES).title()})\.? [A-Z]|\*\*|@\w")
_STAND_IN = re.compile(r"x{2,}|.*\d\d.*")  # XXXX and ORG123
_TRANSLATION = 0.6
_NOUN = 0.25  # of a word's uses follow an article
_MOSTLY = 0.4
_NAME_LIKE, _SURELY_A_NAME = 0.45, 0.7
_NEIGHBOURS = 3


class Kind(IntEnum):
    SUBJECT = 0
    PRAISE = 1
    COMPLAINT = 2
    UNWANTED = 3


_LISTS = {Kind.PRAISE: word_lists.PRAISE, Kind.COMPLAINT: word_lists.COMPLAINT, Kind.UNWANTED: word_lists.FILLER}


def unwanted_tokens(sample: Sample) -> set[str]:
    language = sample.index.language
    return marks(sample) | {
        fold(word, language) for word in word_lists.FILLER + word_lists.OTHER_FILLER.get(language, ())
    }


def marks(sample: Sample) -> set[str]:
    """Tokens that stand for something removed, or that mostly occur in brackets, as such marks do."""
    index = sample.index
    bracketed = WordIndex.build([" ".join(_BRACKETED.findall(each)) for each in sample.passages], index.language)
    suspect, uses = Counter(bracketed.vocabulary[token] for token in bracketed.tokens), np.bincount(index.tokens)
    found = {token for token, count in suspect.items() if token in index.ids and 2 * count > uses[index.ids[token]]}
    return (found - {""}) | set(filter(_STAND_IN.fullmatch, index.vocabulary)) | set(word_lists.MARKS)


def quotable(sample: Sample, words: Iterable[str]) -> np.ndarray:
    """Which passages hold no mark, and no capitalised word that may be a name: one never seen in lower case."""
    index, typed = sample.index, [_WORD.findall(passage) for passage in sample.passages]
    known = {word for each in typed for word in each if word.islower()} | {word.lower() for word in words}
    is_marked = (
        index.counts[
            :, [index.ids[token] for token in marks(sample) if token in index.ids and not token.isdigit()]
        ].sum(1)
        > 0
    )

    def may_name(passage: str, own: list[str]) -> bool:
        capitals = index.language != "de" and any(word.istitle() and word.lower() not in known for word in own)
        return capitals or bool(_BRACKETED.search(passage) or _TITLED.search(passage))

    return ~is_marked & ~np.array(list(map(may_name, sample.passages, typed)), bool)


def kinds_of(sample: Sample, words: list[str], tokens: list[list[str]], own: np.ndarray, embed: Embed) -> np.ndarray:
    """A `Kind` for each term. `own` are their vectors, and `embed` gives like ones for other words."""
    kinds = np.array([next((k for k, listed in _LISTS.items() if " ".join(each) in listed), 0) for each in tokens])
    if sample.index.language != "en":
        likeness = np.column_stack([(own @ embed(listed).T).max(1) for listed in _LISTS.values()])
        is_translation = (kinds == Kind.SUBJECT) & (likeness.max(1) > _TRANSLATION)
        is_translation &= (likeness.argmax(1) < 2) | (share_after(sample.index, word_lists.DETERMINERS, tokens) < _NOUN)
        kinds[is_translation] = np.array(list(_LISTS))[likeness.argmax(1)][is_translation]
    kinds[_are_people(sample.index, words, tokens, own, embed)] = Kind.UNWANTED
    dropped = {each[0] for each, kind in zip(tokens, kinds, strict=True) if kind == Kind.UNWANTED and not each[1:]}
    kinds[[not dropped.isdisjoint(each) for each in tokens]] = Kind.UNWANTED
    return kinds


def share_after(index: WordIndex, before: Iterable[str], terms: list[list[str]]) -> np.ndarray:
    """For each term, the share of its first token's uses that follow one of these words, with or without a stop."""
    tokens = index.tokens[index.tokens != index.ids.get(".", -1)]
    follows = np.isin(tokens[:-1], [index.ids[word] for word in before if word in index.ids])
    shares = np.bincount(tokens[1:], follows, len(index.vocabulary)) / np.bincount(index.tokens).clip(1)
    return shares[[index.ids[each[0]] for each in terms]]


def _are_people(
    index: WordIndex, words: list[str], tokens: list[list[str]], own: np.ndarray, embed: Embed
) -> np.ndarray:
    """A place or a brand can be a subject, so a capital is not enough: the word must also read as a person's name."""
    person, other = (
        np.sort(own @ embed(listed).T)[:, -_NEIGHBOURS:].mean(1) for listed in (word_lists.NAMES, word_lists.NOT_NAMES)
    )
    is_proper = np.array([word.istitle() for word in words]) & (
        share_after(index, word_lists.DETERMINERS, tokens) < _NOUN
    )
    # Where case says nothing, meaning must be plain. To an encoder of many languages every short word is like a name.
    is_person = (person > other) & (is_proper | (person > (_NAME_LIKE if index.language == "en" else _SURELY_A_NAME)))
    first_names = [each[0] for each, is_one in zip(tokens, is_person, strict=True) if is_one and not each[1:]]
    return is_person | (is_proper & (share_after(index, [*word_lists.TITLES, *first_names], tokens) > _MOSTLY))
