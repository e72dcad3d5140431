import numpy as np

from wtc_core import LabelClass
from wtc_core.discover.quotes import QuoteFinder
from wtc_core.labels.predictions import Predictions
from wtc_core.model.evidence import Quoter

CLASSES = [LabelClass("Food", ("food", "soup")), LabelClass("Staff", ("nurse*",))]
TELLING = ["the food was cold by the time it came", "there was too much salt in the soup for me"]


def finder(texts, struck=()):
    chosen = np.ones((len(texts), 2), bool)
    predictions = Predictions(["Food", "Staff"], np.full(chosen.shape, 0.9), chosen, np.ones(len(texts)))
    return QuoteFinder(texts, predictions, Quoter(CLASSES, "en"), struck)


def best(texts, k=0, count=3):
    return [quote.text for quote in finder(texts).best(k, np.arange(len(texts)), count)]


def test_quotes_say_something_and_differ():
    texts = ["Nothing", "Nothing at all", "Food.", *TELLING, "The food was cold by the time it came!"]
    assert sorted(text.lower().rstrip("!") for text in best(texts)) == TELLING


def test_a_quote_is_the_passage_of_its_class():
    texts = ["The food was cold again, but the nurses were very kind to me."]
    assert best(texts, 0) == ["The food was cold again…"]
    assert best(texts, 1) == ["…the nurses were very kind to me."]


def test_a_quote_is_masked_and_one_that_needs_no_mask_comes_first():
    texts = ["the food was cold when Zelda came on day 3", TELLING[0]]
    assert best(texts, count=1) == [TELLING[0]]
    assert best(texts[:1]) == ["the food was cold when [name] came on day [number]"]


def test_no_text_is_quoted_twice():
    quotes, rows = finder([*TELLING, "ask Zelda"]), np.arange(2)
    assert quotes.starred(0).text == TELLING[0]
    assert [quote.row for quote in quotes.best(0, rows, 3)] == [1]
    assert quotes.best(1, rows, 3) == []
    assert [quotes.starred(2, is_masked).text for is_masked in (True, False)] == ["ask [name]", "ask Zelda"]


def test_a_long_text_is_cut_between_words():
    assert finder(["so very cold " * 1000]).starred(0).text.endswith(("so…", "very…", "cold…"))


def test_a_struck_quote_gives_way_to_another_and_not_to_its_double():
    texts = [TELLING[0], *TELLING]
    assert [quote.text for quote in finder(texts, struck=[0]).best(0, np.arange(3), 2)] == [TELLING[1]]
