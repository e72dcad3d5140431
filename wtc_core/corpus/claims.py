"""Texts that would get no label, but that a class has claimed by a word or a correction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from wtc_core.corpus.boilerplate import digest_of
from wtc_core.corpus.non_answers import NonAnswers, plain_words
from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex

Taught = Mapping[str, Sequence[int]]
"""The classes' numbers, by `claim_key`."""


def claim_key(text: str) -> str:
    """The same for "Nothing." and "nothing". A digest, since a saved model holds no text."""
    return digest_of(" ".join(plain_words(text)) or text.strip().replace("\ufe0f", ""))


def taught_by(corrections: Iterable[tuple[str, Sequence[int]]]) -> dict[str, list[int]]:
    """From texts and their classes. Where the corrections of one text differ, the commonest wins."""
    votes: dict[str, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for text, numbers in corrections:
        votes[claim_key(text)][tuple(sorted(numbers))] += 1
    return {key: list(max(sorted(counts), key=counts.__getitem__)) for key, counts in votes.items()}


def claimed_by_words(
    texts: Sequence[str], classes: Sequence[LabelClass], non_answers: NonAnswers, language: str
) -> dict[int, list[int]]:
    """For these non-answers, by place, the classes that claim them. The class with the longest word comes first.

    A word claims only if it is a non-answer itself, or its class is named as one. So "nothing" claims "Nothing
    really", but "answer*", meant for the telephone, does not claim "Did not answer".
    """
    words = [
        (word, number)
        for number, each in enumerate(classes)
        for word in each.words
        if word in non_answers or (each.name in non_answers and sum(map(str.isalpha, each.name)) > 1)  # not “1” or “A”
    ]
    if not words:
        return {}
    index, places_of = WordIndex.build(texts, language), defaultdict(list)
    for place, text in enumerate(texts):
        places_of[claim_key(text)].append(place)
    claims: dict[int, list[int]] = defaultdict(list)
    for word, number in sorted(words, key=lambda pair: -len(pair[0])):
        # The index leaves out some signs, such as "-", which can be a whole text.
        for place in {*index.find(word).rows.tolist(), *places_of[claim_key(word)]}:
            if number not in claims[place]:
                claims[place].append(number)
    return dict(claims)
