"""Turning sentiment on, correcting it, and checking it blind."""

from playwright.sync_api import expect

from tests.app.test_answering import open_check, press
from tests.project.helpers import tiny_project, tiny_table, train
from wtc_core.labels.sentiment import Sentiment

POSITIVE, NEUTRAL, NEGATIVE = Sentiment


def test_sentiment_is_turned_on_and_corrected_in_the_list_and_the_queue(app, tiny_encoder):
    question = tiny_project(tiny_encoder, tiny_table((30, 20, 15, 15)))
    page = app.open("train", question)
    page.get_by_text("Find each label's sentiment").click()
    app.choose("What the question asks for", "The question asks for complaints")
    assert (question.choices.settings().sentiment, question.choices.settings().asks_for) == (True, "complaints")
    train(question)
    (class_id,) = question.labels().final.chosen[0].nonzero()[0]

    app.open("review", question)
    page.locator(".text-list li").first.click()
    app.settle().get_by_text("Neutral", exact=True).click()
    app.settle()
    app.click("Correct it")
    assert question.corrections.sentiments() == {0: {class_id: NEUTRAL}}
    app.choose("Sentiment", "Neutral")
    expect(page.locator(".text-list li")).to_have_count(1)
    expect(page.locator(".text-list").get_by_role("img", name="neutral")).to_be_visible()

    app.open_tab("One at a time")
    expect(page.locator(".card .sentiments [aria-pressed=true]")).to_have_count(1)
    press(app, "2", "+", "3", "-", "ArrowLeft", "=")
    assert list(question.corrections.sentiments().values())[1:] == [{1: POSITIVE}, {2: NEUTRAL}]


def test_the_check_asks_for_each_labels_sentiment_and_scores_it(app, tiny_encoder):
    question = tiny_project(tiny_encoder, tiny_table((30, 20, 15, 15)), multi_label=True, sentiment=True)
    train(question)
    check = question.checks.draw(6, seed=0)
    page = open_check(app, question)
    press(app, "1", "2", "Enter")
    expect(page.locator(".card .sentiments [role=group]")).to_have_count(2)
    expect(page.locator(".card .sentiments [aria-pressed=true]")).to_have_count(0)
    assert not question.checks.all()[0].answers
    press(app, "-", "+", "Enter", *"1+2+3+4+", "Enter")
    wanted = {check.rows[0]: {0: POSITIVE, 1: NEGATIVE}, check.rows[1]: dict.fromkeys(range(4), POSITIVE)}
    assert question.checks.all()[0].sentiments == wanted
    app.click("See the result")
    expect(page.get_by_text("Sentiments that are right")).to_be_visible()
