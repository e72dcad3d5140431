"""Getting to the Train page, and what it says of each run."""

import os

import pandas as pd
from playwright.sync_api import expect

from tests.project.helpers import settle, tiny_project, tiny_table, train, whole
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import process_name
from wtc_core.jobs.work import work
from wtc_core.tables import Table

GERMAN = pd.DataFrame({"text": [f"Das Paket Nummer {n} ist leider viel zu spät bei uns angekommen" for n in range(12)]})
# So that one surely fires while the page changes, as happens by chance on a busy computer.
HURRIED_TIMERS = """() => {
  const usual = setInterval;
  window.setInterval = (tick, wait) => usual(tick, location.pathname === "/words" ? 10 : wait);
}"""


def test_a_lone_class_trains_while_a_progress_bar_ticks(app, tiny_encoder):
    table = tiny_table((8, 6, 4, 2))
    table.frame.loc[table.frame.topic != "Sport", "topic"] = ""
    project = tiny_project(tiny_encoder, table, {"Sport": table.frame.text.str.split().str[0].tolist()})
    project.known.choose("topic")
    settle(project)
    # No worker takes up another process's job, so its bar stays.
    work(project).jobs.add(Kind.LABEL_ADDED_FILES, "slow", process_name(os.getpid()), {})

    page = app.open("words", project)
    expect(page.get_by_text("20 texts (100%) · 100% match the known label")).to_be_visible()
    expect(page.get_by_role("button", name="Train on these words")).to_be_disabled()
    page.get_by_text("A text can have several labels").click()
    expect(page.get_by_text("Labelling the new file")).to_be_visible()
    app.settle()
    page.evaluate(HURRIED_TIMERS)
    page.get_by_role("button", name="Train on these words").click()
    expect(page.get_by_text("Run 1 is up to date")).to_be_visible()
    expect(page.locator(".ytick")).to_contain_text(["No class"])


def test_a_pinned_run_warns_of_a_foreign_file_until_it_is_deleted(app, tiny_encoder, tmp_path):
    project = tiny_project(tiny_encoder)
    project.runs.pin(train(project).id)
    whole(project).add_file(Table(GERMAN), "mai.csv")
    train(project)

    page = app.open("export", project)
    expect(page.get_by_text("“mai.csv”: Many of these texts are not in English")).to_be_visible()
    app.open_tab("Label a new file")
    GERMAN.to_csv(tmp_path / "juni.csv", index=False)
    page.locator("input[type=file]").set_input_files(tmp_path / "juni.csv")
    app.click("Label this file")
    expect(page.get_by_text("“juni.csv”: 12 rows")).to_be_visible()
    expect(page.get_by_text("not in English").locator("visible=true")).to_have_count(1)

    app.go("Train")
    expect(page.get_by_text("Run 1: “mai.csv”: Many of these texts")).to_be_visible()
    app.open_tab("All runs")
    app.choose("Run", "Run 1")
    app.click("Delete")
    assert project.runs.ids() == [1, 2]
    app.click("Delete for good")
    expect(page.get_by_text("Run 1 was deleted")).to_be_visible()
    expect(page.get_by_text("Run 1 is pinned")).to_have_count(0)
    assert project.runs.ids() == [2]


def test_train_says_when_a_check_takes_over_a_correction(app, tiny_encoder):
    project = tiny_project(tiny_encoder)
    project.corrections.give([0], [0])
    train(project)
    project.checks.draw(len(project.rows()))

    page = app.open("train", project)
    expect(page.get_by_text("Corrected texts that an accuracy check drew are left out")).to_be_visible()
