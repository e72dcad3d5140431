"""What is typed in a search box."""

import re

import numpy as np

from wtc_core.words.index import WordIndex

_QUOTES = re.compile(r'["“”„«»「」＂]')
# "I'm" is finished, and must not find "I must".
_CONTRACTION = re.compile(r"\w['’‘´`ʼ](s|t|m|d|re|ve|ll)$", re.IGNORECASE)


def search_terms(query: str) -> list[str]:
    """The phrases that a text must hold, each matched as a class's word is.

    Each stretch in quotes is a phrase, and so is what stands between them. The last word may be unfinished, unless
    a quote closes it.
    """
    *closed, last = map(str.strip, _QUOTES.split(query))
    if last[-1:].isalnum() and not _CONTRACTION.search(last):
        last += "*"
    return list(filter(None, [*closed, last]))


def search(index: WordIndex, query: str) -> np.ndarray:
    """Whether each row holds what was searched for."""
    found = np.ones(len(index), bool)
    for term in search_terms(query):
        found &= np.bincount(index.find(term).rows, minlength=len(index)) > 0
    return found
