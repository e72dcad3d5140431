"""All the tokens of a corpus in one array, so that finding a word is one scan."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy import sparse

from wtc_core.tables.atomic import atomic_path
from wtc_core.words.classes import LabelClass
from wtc_core.words.language import detect_language
from wtc_core.words.segment import WILDCARD_LETTER, fold, is_unspaced, split

_END = 0  # closes every text, so that no phrase runs on into the next
_SPACE = -1


@dataclass(frozen=True)
class Matches:
    """Every occurrence of a term: its row, and the span of tokens within that row."""

    rows: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class WordIndex:
    """`tokens[offsets[r]:offsets[r + 1]]` are row r's folded words and signs, as places in `vocabulary`.

    Without `whole_negations`, "won't" is "won" and "t", as models of format 1 read it.
    """

    def __init__(self, tokens: np.ndarray, vocabulary: list[str], language: str, whole_negations: bool = True) -> None:
        self.tokens = tokens
        self.vocabulary = vocabulary
        self.language, self.whole_negations = language, whole_negations
        self.offsets = np.concatenate([[0], np.flatnonzero(tokens == _END) + 1])
        self.ids = {token: place for place, token in enumerate(vocabulary)}
        self._found: dict[str, Matches] = {}

    @classmethod
    def build(cls, texts: Sequence[str], language: str | None = None, whole_negations: bool = True) -> "WordIndex":
        ids = _TokenIds(language or detect_language(texts))
        pieces = array("i")
        for text in texts:
            pieces.extend(map(ids.__getitem__, split(text, whole_negations)))
            pieces.append(_END)
        tokens = np.asarray(pieces, dtype=np.int32)
        return cls(tokens[tokens != _SPACE], list(ids.by_token), ids.language, whole_negations)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def filled_texts(self) -> int:
        return int(np.count_nonzero(np.diff(self.offsets) > 1))

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Rows x vocabulary: how often each token occurs in each text."""
        ones = (self.tokens != _END).astype(np.float32)
        counts = sparse.csr_array(
            (ones, self.tokens.copy(), self.offsets.copy()), shape=(len(self), len(self.vocabulary))
        )
        counts.sum_duplicates()
        counts.eliminate_zeros()
        return counts

    def find(self, term: str) -> Matches:
        """Whole words or a phrase, in any letter case. A `*` stands for any letters within a word."""
        if term not in self._found:
            starts, ends = self._spans(term)
            rows = np.searchsorted(self.offsets, starts, side="right") - 1
            self._found[term] = Matches(rows, starts - self.offsets[rows], ends - self.offsets[rows])
        return self._found[term]

    def class_counts(self, classes: Sequence[LabelClass]) -> sparse.csr_array:
        """Rows x classes: how often each class's words occur in each text that it does not rule out."""
        counts = self._counts([each.terms for each in classes])
        if any(each.unless for each in classes):
            counts = counts - counts * self.ruled_out(classes)
            counts.eliminate_zeros()
        return counts

    def ruled_out(self, classes: Sequence[LabelClass]) -> sparse.csr_array:
        """Rows x classes: whether a text holds a word that rules it out."""
        return self._counts([each.unless for each in classes]) > 0

    def _counts(self, lists: Sequence[Sequence[str]]) -> sparse.csr_array:
        rows, columns = [np.empty(0, int)], [np.empty(0, int)]
        for column, terms in enumerate(lists):
            for term in terms:
                rows.append(self.find(term).rows)
                columns.append(np.full(len(rows[-1]), column))
        places = np.concatenate(rows), np.concatenate(columns)
        return sparse.csr_array((np.ones(len(places[0]), np.float32), places), (len(self), len(lists)))

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join([self.language, *self.vocabulary]).encode(), np.uint8)
        with atomic_path(path) as temporary:
            save_file(
                {"tokens": self.tokens, "names": names, "whole_negations": np.array([self.whole_negations])}, temporary
            )

    @classmethod
    def load(cls, path: Path) -> "WordIndex":
        arrays = load_file(path)
        language, *vocabulary = arrays["names"].tobytes().decode().split("\n")
        return cls(arrays["tokens"], vocabulary, language, bool(arrays["whole_negations"][0]))

    def _spans(self, term: str) -> tuple[np.ndarray, np.ndarray]:
        starts, ends = [np.empty(0, int)], [np.empty(0, int)]
        for parts in self._readings(term):
            found = np.flatnonzero(self._is(parts[0], self.tokens))
            for step, part in enumerate(parts[1:], 1):
                found = found[self._is(part, self.tokens[found + step])]
            starts.append(found)
            ends.append(found + len(parts))
        return np.concatenate(starts), np.concatenate(ends)

    def _readings(self, term: str) -> list[list[str]]:
        """The token sequences that spell a term."""
        pieces = (
            fold(piece, self.language) for piece in split(term.replace("*", WILDCARD_LETTER), self.whole_negations)
        )
        parts = [piece.replace(WILDCARD_LETTER, "*") for piece in pieces if piece]
        joined = "".join(parts)
        if not joined.strip("*"):
            return []
        if all(map(is_unspaced, joined.strip("*"))):
            # Where these scripts are cut depends on the sentence, so any cut into known tokens counts.
            return self._cuts(joined)
        return [parts]

    def _cuts(self, rest: str, most: int = 64) -> list[list[str]]:
        cuts: list[list[list[str]]] = [[[]]]
        for end in range(1, len(rest) + 1):
            known = (start for start in range(end) if self._spellings(rest[start:end]))
            cuts.append([[*cut, rest[start:end]] for start in known for cut in cuts[start]][:most])
        return cuts[-1]

    def _is(self, part: str, tokens: np.ndarray) -> np.ndarray:
        spellings = self._spellings(part)
        return tokens == spellings[0] if len(spellings) == 1 else np.isin(tokens, np.array(spellings, int))

    def _spellings(self, part: str) -> list[int]:
        if "*" not in part:
            return [self.ids[part]] if part in self.ids else []
        # Atomic groups keep a term full of wildcards from backtracking for ever.
        first, *middle, last = map(re.escape, part.split("*"))
        pattern = first + "".join(f"(?>.*?{piece})" for piece in middle) + ".*" + last
        return [self.ids[token] for token in re.findall(f"(?m)^(?=.){pattern}$", self._lines)]

    @cached_property
    def _lines(self) -> str:
        return "\n".join(self.vocabulary)


class _TokenIds(dict[str, int]):
    """Ids by typed form, so that each form is folded only once."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.by_token = {"": _END}

    def __missing__(self, piece: str) -> int:
        token = fold(piece, self.language)
        self[piece] = self.by_token.setdefault(token, len(self.by_token)) if token else _SPACE
        return self[piece]
