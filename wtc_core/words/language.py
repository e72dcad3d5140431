"""Which language a corpus is in, and which of its texts an English encoder cannot read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import py3langid
import regex

from wtc_core.words.sample import steady_sample

_SAMPLE_TEXTS = 2_000
_VOTING_TEXTS = 200
# Below this a guess is mostly noise: "Nothing" and "ok" belong to many languages.
_TELLING_LENGTH = 30
# English corpora show a few per cent of wrong guesses. More than this is a real second language.
_DOUBTFUL_SHARE = 0.15
# With this share of texts that are surely not English, reading them is worth a weaker encoder for the rest.
_SIZEABLE_SHARE = 0.05
_LATIN = regex.compile(r"\p{Latin}")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)


@dataclass(frozen=True)
class ForeignTest:
    """Tells the texts that are surely not English. A saved model keeps its own."""

    # One of these settles it, which spares most texts the slow guess.
    english: str = (
        "the and with that this have were you your they their there not very from would could been what when how it "
        "of is_a"
    )
    characters: int = 300
    least_words: int = 3
    margin: float = 20.0  # by which another language's log-likelihood must beat that of English
    look_alikes: str = "la pcm zxx"  # guessed for the names of species, for tables and for code

    @cached_property
    def _english_word(self) -> re.Pattern[str]:
        words = (re.escape(word.replace("_", " ")) for word in self.english.split())
        return re.compile(rf"\b(?:{'|'.join(words)})\b")

    def language_of(self, text: str) -> str | None:
        """An ISO 639 code, or None for a text that may be English."""
        start = text[: self.characters].lower()
        if not start.isascii() and _NOT_LATIN.search(start):
            # A Chinese character is worth several letters, as its bytes are.
            other = "".join(_NOT_LATIN.findall(start))
            if len(other.encode()) > len(_LATIN.findall(start)) and (len(other) > 1 or len(start) == 1):
                return py3langid.classify(other)[0]
        if self._english_word.search(start) or len(start.split()) < self.least_words:
            return None
        scores = dict(py3langid.rank(start))
        best = next(iter(scores))
        is_sure = scores[best] - scores["en"] >= self.margin and best not in self.look_alikes.split()
        return best if is_sure else None


def detect_language(texts: Iterable[str]) -> str:
    """An ISO 639 code: "en" only if nearly everything is English, else the commonest other language."""
    sample = steady_sample(texts, _SAMPLE_TEXTS)
    test = ForeignTest()
    sure = Counter(filter(None, map(test.language_of, sample)))
    if sure.total() >= max(2, _SIZEABLE_SHARE * len(sample)):
        return sure.most_common(1)[0][0]
    # Answers of a word or two tell their language only together.
    votes: Counter[str] = Counter()
    passage = ""
    for text in sample[:_VOTING_TEXTS]:
        passage += " " + text[: test.characters].strip()
        if len(passage.encode(errors="replace")) > _TELLING_LENGTH and any(map(str.isalpha, passage)):
            votes[py3langid.classify(passage.lower())[0]] += 1
            passage = ""
    total = votes.total()
    del votes["en"]
    return votes.most_common(1)[0][0] if votes.total() > _DOUBTFUL_SHARE * total else "en"
