"""With the real encoders. The texts are model-written and model-labelled, and none is among the model's examples."""

import pytest

from wtc_core import Corpus, WTCClassifier

CLASSES = {"Food": "food, meals", "Staff": "staff, nurses", "Parking": "parking, car park", "Waiting": "wait, waiting"}
OPINIONS = {
    "The meals were cold but the nurses were lovely": {"Food": "negative", "Staff": "positive"},
    "Tasty food, but the staff on the desk were very rude.": {"Food": "positive", "Staff": "negative"},
    "Parking is a nightmare. The nurses could not have been kinder.": {"Staff": "positive", "Parking": "negative"},
    "Wonderful nurses, although we had to wait five hours": {"Staff": "positive", "Waiting": "negative"},
    "Hardly any waiting, which was great.": {"Waiting": "positive"},
    "The food was not nice": {"Food": "negative"},
    "I have no complaints about the staff": {"Staff": "positive"},
    "The car park is big and really handy": {"Parking": "positive"},
}
WISHES = ["more nurses at night", "Cheaper parking", "Better meals would be lovely", "I'd like friendlier staff"]
MENTIONS = ["Car park", "the nurses", "Meals.", "parking"]
CORPUS = Corpus([*OPINIONS, *WISHES, *MENTIONS, "Nothing", ""])


def fitted(corpus=CORPUS, classes=CLASSES, **settings):
    return WTCClassifier(classes, **{"multi_label": True, "sentiment": True} | settings).fit(corpus)


@pytest.fixture(scope="module")
def model():
    return fitted()


def test_each_label_has_the_sentiment_of_its_own_passage(model):
    assert model.sentiments(list(OPINIONS)) == list(OPINIONS.values())


def test_wishes_are_complaints_and_mentions_are_neutral(model):
    assert set(model.label(WISHES).sentiments) == {"negative"}
    assert set(model.label(MENTIONS).sentiments) == {"neutral"}
    assert model.sentiments(["Nothing", ""]) == [{}, {}]


@pytest.mark.parametrize(("asks_for", "mention"), [("complaints", "negative"), ("praise", "positive")])
def test_a_mention_is_what_the_question_asked_for(asks_for, mention):
    model = fitted(asks_for=asks_for, classes=CLASSES | {"No view": "nothing"})
    assert set(model.label(MENTIONS).sentiments) == {mention}
    assert model.label(["The staff were superb", "The food was disgusting"]).sentiments.tolist() == [
        "positive",
        "negative",
    ]
    assert model.sentiments(["Nothing"]) == [{"No view": "neutral"}]


def test_one_label_takes_the_sentiment_of_its_passage_too():
    for found, wanted in zip(fitted(multi_label=False).sentiments(list(OPINIONS)), OPINIONS.values(), strict=True):
        assert len(found) == 1
        assert found.items() <= wanted.items()


def test_it_learns_what_is_praise_in_this_corpus():
    slang = [
        f"The {thing} was {word}" for word in ("sick", "so sick", "sick!") for thing in ("food", "staff", "car park")
    ]
    corpus, new = Corpus([*CORPUS.texts, *slang]), ["Those meals are sick"]
    given = {len(CORPUS) + n: dict.fromkeys([("Food", "Staff", "Parking")[n % 3]], "positive") for n in range(9)}
    assert fitted(corpus).sentiments(new) == [{"Food": "negative"}]
    taught = WTCClassifier(CLASSES, multi_label=True, sentiment=True).fit(corpus, sentiments=given)
    assert taught.sentiments(new) == [{"Food": "positive"}]
    assert taught.sentiments(["The nurses were rude"]) == [{"Staff": "negative"}]


def test_it_works_in_the_language_of_the_texts():
    wanted = {
        "Das Essen war leider kalt, aber das Personal war sehr freundlich.": {
            "Essen": "negative",
            "Personal": "positive",
        },
        "Das Essen schmeckt hervorragend, aber das Personal ist unhöflich.": {
            "Essen": "positive",
            "Personal": "negative",
        },
        "Mehr Personal am Wochenende": {"Personal": "negative"},
        "Parkplatz": {"Parken": "neutral"},
        "Der Parkplatz ist viel zu teuer und immer voll.": {"Parken": "negative"},
    }
    classes = {"Essen": "Essen", "Personal": "Personal", "Parken": "Parkplatz"}
    corpus = Corpus(list(wanted), language="de")
    assert fitted(corpus, classes).sentiments(corpus) == list(wanted.values())
