from dataclasses import replace

import pytest

from tests.project.helpers import finish, tiny_project
from wtc_core import DraftedClass, WTCError, draft_classes
from wtc_core.discover.drafts.drafted import after_split
from wtc_core.jobs.work import work
from wtc_core.project.drafts import DraftRequest

PARTS = [DraftedClass("Football", ("football",), parent="Sport", examples=("a quotation",)), DraftedClass("Golf")]


def test_the_worker_drafts_what_the_api_does(tiny_encoder):
    question = tiny_project(tiny_encoder, classes={"Sport": "football, goal"})
    known = tuple(question.classes.read().classes)
    request = DraftRequest(question.choices.settings(), 20, known)
    assert request.result(question.derived) is None
    finish(question, work(question).draft(request))
    assert request.result(question.derived) == draft_classes(question.rows().texts, known, encoder=tiny_encoder) != []
    assert replace(request, most=10).result(question.derived) is None


def test_taking_a_draft_is_one_step_however_often_it_is_clicked(tiny_encoder):
    classes = tiny_project(tiny_encoder, classes={}).classes
    before = classes.read()
    for _ in range(2):
        classes.add_drafted(PARTS, several=True)
    book = classes.read()
    assert ([each.name for each in book.classes], book.several) == (["Football", "Golf"], True)
    assert "quotation" not in str(book.to_json())
    classes.undo(book)
    assert classes.read() == before


@pytest.mark.parametrize("keeps", [True, False])
def test_a_split_keeps_or_replaces_its_class_in_one_step(tiny_encoder, keeps):
    classes = tiny_project(tiny_encoder, classes={"Sport": "football, tennis"}).classes
    before = classes.read()
    (sport,) = before.classes
    classes.add_drafted(PARTS, split=sport, rest=after_split(sport, PARTS) if keeps else None)
    assert [each.words for each in classes.read().classes] == [("tennis",)] * keeps + [("football",), ()]
    with pytest.raises(WTCError, match="“Sport” was"):
        classes.add_drafted(PARTS, split=sport)
    classes.undo(classes.read())
    assert classes.read() == before
