"""The words and phrases of a sample that can stand for a subject."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wtc_core.corpus.vectors import unit
from wtc_core.discover.drafts.people import properly_cased
from wtc_core.discover.drafts.sample import Embed, Embedder, Sample, centred
from wtc_core.discover.drafts.screening import Kind, kinds_of, unwanted_tokens
from wtc_core.discover.terms import Terms, spelling
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import Spelling, spelling_of

_MOST_CANDIDATES = 1_000
_MOST_TERMS = 500
_SMALL_SAMPLE = 500  # passages; below it, two uses of a word are all that can be expected
_LEAST_ABOUTNESS = 0.17  # the mean cosine of a term with its passages
_OPINION_ABOUTNESS = 0.25  # “good” is said of everything, and is praise all the same
_SPELLINGS_READ = 8
_SHORT_WORD = 4
_LONGEST_ACRONYM = 5
_OWN_MEANING = 0.5  # beside 1 for the passages that hold it


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Arrays have a row per term, the weightiest first."""

    words: list[str]  # as people typed them
    tokens: list[list[str]]
    kinds: np.ndarray
    presence: sparse.csc_array  # passages x terms
    own: np.ndarray  # the vector of the term alone
    vectors: np.ndarray  # that, with the vectors of the passages that hold it
    weights: np.ndarray  # large if it is common, and its passages are about it
    embed: Embed  # gives vectors like `own` for other words
    tokens_of: dict[Kind, set[str]]  # the single words of each kind, also those that are not listed

    @classmethod
    def of(cls, sample: Sample, embedder: Embedder, barred: Collection[str]) -> "Vocabulary | None":
        """None if no word recurs. It has no filler, marks or people's names, and none of the `barred` words."""
        terms = Terms.of(sample.index, np.arange(len(sample.passages)))
        kept = _candidates(terms, sample, barred)
        if not kept:
            return None
        words, tokens = [_spelling(terms, term, sample) for term in kept], list(map(terms.tokens, kept))
        own, origin = centred(embedder([word.lower() for word in words]))

        def embed(listed: Sequence[str]) -> np.ndarray:
            return unit(embedder([word.lower() for word in listed]) - origin)

        kinds = kinds_of(sample, words, tokens, own, embed)

        # A passage that many gave counts for more, but not so much that it drowns the rest.
        presence, damped = terms.presence[:, kept], np.sqrt(sample.weights).astype(np.float32)
        counts = presence.T @ damped
        contexts = presence.T @ (sample.vectors * damped[:, None]) / counts[:, None]
        aboutness = ((contexts + sample.shared) * own).sum(1)
        aboutness[kinds != Kind.SUBJECT] = aboutness[kinds != Kind.SUBJECT].clip(_OPINION_ABOUTNESS)
        weights = counts * aboutness**2 * (aboutness > _LEAST_ABOUTNESS) * (kinds < Kind.FILLER)
        best = np.argsort(-weights, kind="stable")[: min(_MOST_TERMS, np.count_nonzero(weights))]
        is_inner = [len(_inner_rows(terms, term)) for term in kept]  # else a capital only starts the sentence
        vectors = unit(unit(contexts) + _OWN_MEANING * own)
        return cls(
            [words[k] if is_inner[k] else properly_cased(words[k], sample.index.language) for k in best],
            [tokens[k] for k in best],
            kinds[best],
            presence[:, best],
            own[best],
            vectors[best],
            weights[best],
            embed,
            {kind: {tokens[k][0] for k in np.flatnonzero(kinds == kind) if not tokens[k][1:]} for kind in Kind},
        )

    def centre(self, terms: np.ndarray) -> np.ndarray:
        return unit(self.weights[terms] @ self.vectors[terms])


def _candidates(terms: Terms, sample: Sample, barred: Collection[str]) -> list[int]:
    """The commonest first."""
    uses, unwanted = terms.presence.T @ sample.weights, unwanted_tokens(sample)
    taken = WordIndex.build(list(barred), sample.index.language)
    taken_terms = {
        tuple(taken.vocabulary[token] for token in row[:-1]) for row in np.split(taken.tokens, taken.offsets[1:])
    }
    fewest = 2 if len(sample.passages) < _SMALL_SAMPLE else 3
    speller, kept = spelling_of(sample.index), []
    for term in np.argsort(-uses, kind="stable")[: (uses >= fewest).sum()].tolist():
        tokens = terms.tokens(term)
        word = " ".join(tokens)
        is_taken = tuple(tokens) in taken_terms or all((token,) in taken_terms for token in tokens)
        # One Chinese character is mostly part of a word.
        is_wanted = len(word) > 1 and unwanted.isdisjoint(tokens) and not is_taken
        if is_wanted and not _is_misspelling(word, speller, sample.index):
            kept.append(term)
        if len(kept) == _MOST_CANDIDATES:
            break
    return kept


def _is_misspelling(word: str, speller: Spelling, index: WordIndex) -> bool:
    """Of a commoner word. Jargon and brands are in no dictionary either."""
    meant = len(word) > _SHORT_WORD and speller.is_misspelt(word) and speller.meant(word)
    return bool(meant) and len(index.find(str(meant)).rows) > len(index.find(word).rows)


def _inner_rows(terms: Terms, term: int) -> np.ndarray:
    """The passages that hold a term and do not start with it."""
    rows, index = terms.rows_with(term), terms.index
    return rows[index.tokens[index.offsets[rows]] != terms.parts[term, 0]]


def _spelling(terms: Terms, term: int, sample: Sample) -> str:
    rows = [*_inner_rows(terms, term), *terms.rows_with(term)][:_SPELLINGS_READ]
    word = spelling(terms.tokens(term), (sample.passages[row] for row in rows), sample.index.language)
    if word.isupper() and len(word) > _LONGEST_ACRONYM:  # a dateline or a heading
        return word.title()
    return properly_cased(word, sample.index.language) if word.islower() else word
