"""Tells the words for a subject from filler, people's names, redaction marks and mere praise or complaint."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from wtc_core.discover.drafts import word_lists
from wtc_core.discover.drafts.nouns import has_article
from wtc_core.discover.drafts.people import are_people, may_name_someone
from wtc_core.discover.drafts.sample import Embed, Sample
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold

_BRACKETED = re.compile(r"\[[^\[\]]{1,40}\]|<[^<>]{1,40}>|\{[^{}]{1,40}\}|\([A-Z]\w+\)")
_STAND_IN = re.compile(r"x{2,}|.*\d\d.*")  # XXXX and ORG123
_TRANSLATION = 0.6


class Kind(IntEnum):
    SUBJECT = 0
    PRAISE = 1
    COMPLAINT = 2
    FILLER = 3
    PERSON = 4


_LISTS = {Kind.PRAISE: word_lists.PRAISE, Kind.COMPLAINT: word_lists.COMPLAINT, Kind.FILLER: word_lists.FILLER}


def unwanted_tokens(sample: Sample) -> set[str]:
    language = sample.index.language
    return _marks(sample) | {
        fold(word, language)
        for word in word_lists.FILLER + word_lists.TITLES + word_lists.OTHER_FILLER.get(language, ())
    }


def _marks(sample: Sample) -> set[str]:
    """Tokens that stand for something removed, or that mostly occur in brackets, as such marks do."""
    index = sample.index
    bracketed = WordIndex.build([" ".join(_BRACKETED.findall(each)) for each in sample.passages], index.language)
    suspect, uses = Counter(bracketed.vocabulary[token] for token in bracketed.tokens), np.bincount(index.tokens)
    found = {token for token, count in suspect.items() if token in index.ids and 2 * count > uses[index.ids[token]]}
    return (found - {""}) | set(filter(_STAND_IN.fullmatch, index.vocabulary)) | set(word_lists.MARKS)


def quotable(sample: Sample, subjects: Iterable[str], unwanted: Iterable[str]) -> np.ndarray:
    """Which passages hold no mark, none of the `unwanted` tokens, and nothing that may be a person's name."""
    index = sample.index
    tokens = (token for token in {*_marks(sample), *unwanted} if token in index.ids and not token.isdigit())
    is_marked = index.counts[:, [index.ids[token] for token in tokens]].sum(1) > 0
    is_marked |= [bool(_BRACKETED.search(passage)) or "**" in passage for passage in sample.passages]
    return ~is_marked & ~may_name_someone(sample.passages, subjects, index.language)


def kinds_of(sample: Sample, words: list[str], tokens: list[list[str]], own: np.ndarray, embed: Embed) -> np.ndarray:
    """A `Kind` for each term. `own` are their vectors, and `embed` gives like ones for other words."""
    kinds = np.array([next((k for k, listed in _LISTS.items() if " ".join(each) in listed), 0) for each in tokens])
    if sample.index.language != "en":
        likeness = np.column_stack([(own @ embed(listed).T).max(1) for listed in _LISTS.values()])
        nearest = np.array(list(_LISTS))[likeness.argmax(1)]
        is_translation = (kinds == Kind.SUBJECT) & (likeness.max(1) > _TRANSLATION)
        # "Nevera" is a fridge, though it reads like "never".
        is_translation &= (nearest != Kind.FILLER) | ~has_article(sample.index, tokens)
        kinds[is_translation] = nearest[is_translation]
    kinds[are_people(sample.index, words, tokens, own, embed)] = Kind.PERSON
    dropped = {each[0] for each, kind in zip(tokens, kinds, strict=True) if kind >= Kind.FILLER and not each[1:]}
    kinds[[bool(each[1:]) and not dropped.isdisjoint(each) for each in tokens]] = Kind.FILLER
    return kinds
