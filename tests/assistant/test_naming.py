import pytest

from tests.assistant.stand_in import said
from tests.tiny import TOPICS
from wtc_core import Assistant
from wtc_core.assistant.trial import WeakAssistantError
from wtc_core.discover.drafts.drafted import DraftedClass

DRAFT = [
    DraftedClass(name, tuple(words.split()[:2]), parent="All", size=9, examples=tuple(words.split()[2:5]))
    for name, words in TOPICS.items()
]
TRIED = 12


def test_classes_get_names_and_descriptions_and_keep_the_rest(stand_in):
    stand_in.failures = {TRIED + 2: said('{"name": "", "description": "Hm."}')}
    stand_in.namer = lambda material: {"football": "Ball|games.", "dinner": "ball/games"}.get(
        material["words"][0], "Mine"
    )
    named = Assistant(stand_in.address).name_classes(DRAFT, ["mine"])
    assert [each.name for each in named] == ["Ball/games", "Money", "Food", "Space"]
    assert [bool(each.description) for each in named] == [True, False, True, True]
    assert [(each.words, each.parent, each.examples) for each in named] == [(d.words, "All", d.examples) for d in DRAFT]


def test_a_weak_model_names_nothing(stand_in):
    stand_in.judge = lambda _: "Food"
    with pytest.raises(WeakAssistantError):
        Assistant(stand_in.address).name_classes(DRAFT)
    assert len(stand_in.chats) == TRIED
