"""The words and two-word phrases of some texts, and which texts hold each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from wtc_core.discover.grammar_words import grammar_words
from wtc_core.words.index import WordIndex
from wtc_core.words.segment import fold, is_unspaced, is_word, split

_TOKENS_READ_PER_TEXT = 400
# A pair is a phrase if it makes up this much of the uses of its commoner word.
_PHRASE_SHARE = 0.08
_content_words: WeakKeyDictionary[WordIndex, np.ndarray] = WeakKeyDictionary()


@dataclass(frozen=True)
class Terms:
    index: WordIndex
    rows: np.ndarray
    presence: sparse.csc_array  # `rows` x terms, 1 where the text holds the term
    parts: np.ndarray  # terms x 2 places in the vocabulary; a single word's second is 0

    @classmethod
    def of(cls, index: WordIndex, rows: np.ndarray) -> "Terms":
        lengths = np.minimum(index.offsets[rows + 1] - index.offsets[rows] - 1, _TOKENS_READ_PER_TEXT)
        owners = np.repeat(np.arange(len(rows)), lengths)
        places = np.arange(len(owners)) + (index.offsets[rows] - np.cumsum(lengths) + lengths)[owners]
        is_content, size = content_words(index), len(index.vocabulary)
        # A handle says whom a text is for, not what it is about.
        kept = is_content[index.tokens[places]] & (index.tokens[places - 1] != index.ids.get("@", -1))
        owners, places = owners[kept], places[kept]
        words, following = index.tokens[places].astype(np.int64), index.tokens[places + 1]

        paired = np.flatnonzero(is_content[following] & (following != words))
        pairs, pair_at, uses = np.unique(
            words[paired] * size + following[paired], return_inverse=True, return_counts=True
        )
        word_uses = np.bincount(words, minlength=size)
        first, second = np.divmod(pairs, size)
        is_phrase = uses >= np.maximum(2, _PHRASE_SHARE * np.maximum(word_uses[first], word_uses[second]))
        used = np.flatnonzero(word_uses)
        parts = np.vstack([np.column_stack([used, 0 * used]), np.column_stack([first, second])[is_phrase]])

        in_phrase = is_phrase[pair_at]
        columns = np.concatenate(
            [np.cumsum(word_uses > 0)[words], len(used) + np.cumsum(is_phrase)[pair_at[in_phrase]]]
        )
        cells = np.concatenate([owners, owners[paired[in_phrase]]]), columns - 1
        presence = sparse.csc_array((np.ones(len(columns), np.float32), cells), (len(rows), len(parts)))
        presence.data[:] = 1
        return cls(index, rows, presence, parts)

    def rows_with(self, term: int) -> np.ndarray:
        start, end = self.presence.indptr[term : term + 2]
        return self.rows[self.presence.indices[start:end]]

    def tokens(self, term: int) -> list[str]:
        return [self.index.vocabulary[part] for part in self.parts[term] if part]

    def spelling(self, term: int, texts: Sequence[str]) -> str:
        return spelling(self.tokens(term), (texts[row] for row in self.rows_with(term)[:5]), self.index.language)


def spelling(tokens: list[str], texts: Iterable[str], language: str) -> str:
    """The tokens as people typed them in these texts: "Straße", where the index holds "strasse"."""
    seen = Counter(filter(None, (typed(tokens, text, language) for text in texts)))
    # A capital that is not always there only starts a sentence.
    fallback = ("" if is_unspaced(tokens[0]) else " ").join(tokens)
    return max(seen, key=lambda form: (form.islower(), seen[form]), default=fallback)


def typed(tokens: list[str], text: str, language: str) -> str:
    """Their first occurrence in a text, or "". Sought afresh, since an index is of texts without boilerplate."""
    start = 0
    seen: list[tuple[str, int]] = []
    for piece in split(text):
        if token := _folded(piece, language):
            seen.append((token, start))
            if [token for token, _ in seen[-len(tokens) :]] == tokens:
                return " ".join(text[seen[-len(tokens)][1] : start + len(piece)].split())
        start += len(piece)
    return ""


_folded = lru_cache(maxsize=50_000)(fold)


def content_words(index: WordIndex) -> np.ndarray:
    """For each entry of the vocabulary, whether it can say anything about a text."""
    if index not in _content_words:
        # A corpus is named after its second language even if most of it is English.
        grammar = grammar_words(index.language) | grammar_words("en" if "the" in index.ids else "")
        _content_words[index] = np.array(
            [
                is_word(token) and token not in grammar and (1 < len(token) <= 30 or is_unspaced(token))
                for token in index.vocabulary
            ]
        )
    return _content_words[index]
