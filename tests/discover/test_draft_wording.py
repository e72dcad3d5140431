"""With the real encoders, on model-written texts: a draft reads as a person would have written it."""

from itertools import cycle, product

import pytest

from wtc_core import draft_classes

SUBJECTS = {
    "parking": ["the parking was full", "there is never any parking", "parking costs too much", "I found no parking"],
    "food": ["the food was cold", "the food was tasty", "the meals were bland", "we liked the food and the meals"],
    "speed": ["it was very fast", "so quick", "it is too slow", "really fast and quick"],
    "nurses": [
        "the nurse Zelda Quillfeather listened",
        "the nurses were kind",
        "thanks to nurse Sarah",
        "the nurses helped Dr Okonkwo",
    ],
    "bills": [
        "the bill from ORG123 was wrong",
        "XXXX sent a second bill",
        "[name removed] lost the bills",
        "a high bill",
    ],
}
FOOTER = "This message was sent from my tablet through the patient portal, and is confidential to its recipient."
NEVER = "zelda quillfeather sarah okonkwo org123 xxxx name removed however told back really tablet portal confidential"


@pytest.fixture(scope="module")
def drafted():
    passages = [passage for own in SUBJECTS.values() for passage in own]
    asides = cycle(["However", "I told them", "Back then", "Honestly", "Anyway"])
    pairs = [(one, other) for one, other in product(passages, passages) if one != other][::2]
    return draft_classes([f"{next(asides)}, {one}. {other.capitalize()}.\n\n{FOOTER}" for one, other in pairs])


def test_classes_are_named_by_their_subjects(drafted):
    names = " / ".join(each.name.lower() for each in drafted)
    assert [subject for subject in ("parking", "food", "speed", "nurse", "bill") if subject not in names] == []


def test_no_filler_name_mark_or_boilerplate_is_in_a_name_or_a_word(drafted):
    used = {word for each in drafted for word in " ".join((each.name, each.parent, *each.words)).lower().split()}
    assert used & set(NEVER.split()) == set()


def test_examples_name_nobody_and_hold_no_mark(drafted):
    examples = " ".join(example for each in drafted for example in each.examples).lower()
    assert "the nurses were kind" in examples
    assert [word for word in ("zelda", "sarah", "okonkwo", "org123", "xxxx", "removed") if word in examples] == []
