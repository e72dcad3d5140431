import numpy as np
import pytest

from wtc_core.words.index import WordIndex
from wtc_core.words.search import search

TEXTS = [
    "I can't log in",
    "Can’t pay by gift card",
    "can the gift cards be refunded",
    "Can T-Mobile send a gift? My card is lost",
    "I'm happy that I won",
    "I must say it won't work",
]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("can't", [0, 1]),
        ("CAN´T", [0, 1]),
        ("can't l", [0]),
        ("I'm", [4]),
        ("gift card", [1, 2]),
        ('"gift card"', [1]),
        (" “gift card” ", [1]),
        ('"gift ca', [1, 2]),
        ('"gift card*"', [1, 2]),
        ('"gift" refund', [2]),
        ('"card" "gift"', [1, 3]),
        ('"won"', [4]),
    ],
)
def test_a_search_finds_the_words_that_were_typed(query, rows):
    assert np.flatnonzero(search(WordIndex.build(TEXTS, "en"), query)).tolist() == rows
