"""Which words are nouns, as far as their neighbours in the texts tell."""

import re
from collections.abc import Iterable

import numpy as np

from wtc_core.discover.drafts import word_lists
from wtc_core.discover.terms import content_words
from wtc_core.words.index import WordIndex

_SURELY_A_NOUN = 0.07  # of a word's uses stand between an article and the end of a phrase
_OFTEN = 0.25
_NO_NOUN, _VERB = 0.18, 0.4  # of its uses follow a word such as "very", or "to"
_NOUN_ENDING = re.compile(r"..(tion|sion|ment|ness|ity|ism|ance|ence|ship)$")


def noun_chances(index: WordIndex, terms: list[list[str]]) -> np.ndarray:
    """For each term, from 0 to 1."""
    after_article = np.r_[False, np.isin(index.vocabulary, word_lists.DETERMINERS)[index.tokens[:-1]]]
    ends_phrase = np.r_[~content_words(index)[index.tokens[1:]], True]
    shares = np.bincount(index.tokens, after_article & ends_phrase) / np.bincount(index.tokens).clip(1)
    lasts = [tokens[-1:] for tokens in terms]
    chances = (shares[[index.ids[word] for (word,) in lasts]] / _SURELY_A_NOUN).clip(max=1)
    if index.language == "en":
        # Short answers have few articles.
        chances[[_looks_like_a_noun(tokens, index) for tokens in terms]] = 1
        chances[share_after(index, word_lists.NOT_BEFORE_NOUNS, lasts) > _NO_NOUN] = 0
        chances[share_after(index, ["to"], lasts) > np.where(chances < 1, _NO_NOUN, _VERB)] = 0
    return chances


def has_article(index: WordIndex, terms: list[list[str]]) -> np.ndarray:
    """For each term, whether it often follows one, as common nouns do in many languages."""
    return share_after(index, word_lists.DETERMINERS, terms) >= _OFTEN


def share_after(index: WordIndex, before: Iterable[str], terms: list[list[str]]) -> np.ndarray:
    """For each term, the share of its first token's uses that follow one of these words, with or without a stop."""
    tokens = index.tokens[index.tokens != index.ids.get(".", -1)]
    follows = np.isin(tokens[:-1], [index.ids[word] for word in before if word in index.ids])
    shares = np.bincount(tokens[1:], follows, len(index.vocabulary)) / np.bincount(index.tokens).clip(1)
    return shares[[index.ids[each[0]] for each in terms]]


def _looks_like_a_noun(tokens: list[str], index: WordIndex) -> bool:
    word = tokens[-1]
    return len(tokens) > 1 or bool(_NOUN_ENDING.search(word)) or (word.endswith("s") and word[:-1] in index.ids)
