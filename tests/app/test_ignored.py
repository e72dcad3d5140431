import pandas as pd
from playwright.sync_api import expect

from tests.project.helpers import tiny_project, train
from tests.tiny import tiny_texts
from wtc_core.tables import Table


def test_boilerplate_is_shown_and_overruled_and_non_answers_are_found(app, tiny_encoder):
    texts = ["n/a", "idk", *(text + "\nSent from my *phone*" * (n % 2) for n, text in enumerate(tiny_texts()[0]))]
    project = tiny_project(tiny_encoder, Table(pd.DataFrame({"text": texts}, dtype="str")))
    train(project)
    page = app.open("review", project)
    page.get_by_role("combobox", name="Class", exact=True).click()
    page.get_by_role("option", name="(no answer)").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Select all 2 texts")).to_be_visible()
    app.settle().locator(".text-list li").first.click()
    expect(page.get_by_text("A text that says nothing gets no label")).to_be_visible()

    app.go("Data")
    app.open_tab("Ignored")
    expect(page.get_by_text("Sent from my *phone*")).to_be_visible()
    page.get_by_text("Ignore this (about 50% of the texts)").click()
    expect(page.get_by_text("Train again for the labels to follow this.")).to_be_visible()
    assert len(project.choices.kept_boilerplate()) == 1
