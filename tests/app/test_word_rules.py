from playwright.sync_api import expect

from tests.project.helpers import tiny_project, train
from wtc_core.words.classes import LabelClass


def test_a_misspelling_is_mended_and_rules_are_set_and_explained(app, tiny_encoder):
    question = tiny_project(tiny_encoder, classes={"Sport": ["footbal", "goals"], "Space": ["rocket"]})
    page = app.open("words", question)
    expect(page.get_by_text("Did you mean “football”?")).to_be_visible()
    app.click("Use that")
    app.click("Edit")
    page.get_by_label("Words that rule a text out").fill("coach")
    page.keyboard.press("Enter")
    app.settle()
    page.get_by_text("By its words alone", exact=True).click()
    expect(page.locator(".chip.rule")).to_have_count(2)
    assert question.classes.read().classes[0] == LabelClass(
        "Sport", ("football", "goals"), unless=("coach",), words_only=True
    )

    train(question)
    page = app.open("review", question)
    page.get_by_role("textbox", name="Search").fill("coach")
    page.keyboard.press("Enter")
    app.settle().locator(".text-list li").first.click()
    expect(page.get_by_text("“coach” rules it out of Sport.")).to_be_visible()
