"""The card of the queue and the check."""

from playwright.sync_api import expect

from tests.project.helpers import tiny_project, tiny_table, train
from tests.tiny import CLASSES
from wtc_core.words.classes import LabelClass


def press(app, *keys):
    for key in keys:
        app.page.keyboard.press(key)
    expect(app.page.locator(".card .saving")).not_to_have_text("Saving…")
    app.settle()


def open_check(app, project, done="0 of 6 done"):
    app.open("results", project)
    expect(app.open_tab("Accuracy check").locator(".card .count")).to_have_text(done)
    expect(app.page.locator(".card")).to_be_focused()  # until then, keys go to the tab
    return app.page


def answers(project):
    (check,) = project.checks.all()
    return [check.answers.get(row, "skipped" if row in check.skipped else None) for row in check.rows]


def test_answers_stay_on_the_way_back_and_forth_and_can_be_changed_later(app, trained):
    trained.checks.draw(6, seed=0)
    page = open_check(app, trained)
    press(app, "1", "2", "3", *["ArrowLeft"] * 3, *["ArrowRight"] * 3)
    assert answers(trained) == [(0,), (1,), (2,), None, None, None]

    open_check(app, trained, "3 of 6 done")
    press(app, "ArrowLeft")
    expect(page.locator(".card [aria-pressed=true] bdi")).to_have_text(list(CLASSES)[2])
    press(app, "4", "ArrowRight", "1")
    page.keyboard.press("1")
    expect(page.get_by_text("From 5 blind answers; 1 skipped.")).to_be_visible()
    assert answers(trained) == [(0,), (1,), (3,), "skipped", (0,), (0,)]

    page.get_by_text("See or change your answers").click()
    app.click("Go through them")
    expect(page.locator(".card .remark")).to_contain_text("Text 1.")
    press(app, "2", "ArrowRight", "ArrowRight", "3")
    app.click("See the result")
    expect(page.get_by_text("From 6 blind answers; 0 skipped.")).to_be_visible()
    assert answers(trained) == [(1,), (1,), (3,), (2,), (0,), (0,)]


def test_two_tabs_on_one_check_share_the_work_and_overwrite_nothing_unseen(app, trained):
    trained.checks.draw(6, seed=0)
    second = app.another_tab()
    for tab in (second, app):
        open_check(tab, trained)
    press(app, "1", "1", "1")
    second.page.keyboard.press("2")
    expect(second.page.get_by_text("changed in another tab")).to_be_visible()
    assert answers(trained) == [(0,), (0,), (0,), None, None, None]

    # It has caught up, so it goes on with a text that nobody has answered, and may change what it shows.
    expect(second.page.locator(".card .remark")).to_contain_text("Text 4.")
    press(second, "3", "ArrowLeft", "ArrowLeft", "4")
    press(app, "3")
    expect(app.page.locator(".card .count")).to_have_text("4 of 6 done")
    expect(app.page.get_by_text("changed in another tab")).to_have_count(0)
    assert answers(trained) == [(0,), (0,), (3,), (2,), None, None]


def test_many_classes_keep_their_keys_and_only_the_queue_shows_the_model(app, tiny_encoder):
    classes = [LabelClass(name, tuple(words), parent="Real") for name, words in CLASSES.items()]
    classes[1:1] = [LabelClass(f"Spare {letter}", parent="Unused") for letter in "ABCDEFGH"]
    table = tiny_table((8, 6, 4, 2))
    table.frame["text"] = "football football football. " + table.frame["text"] + ". rocket rocket rocket"
    project = tiny_project(tiny_encoder, table, classes, multi_label=True)
    train(project)

    page = app.open("review", project)
    app.open_tab("One at a time")
    expect(page.locator(".choices h4")).to_have_text(["Real", "Unused"])
    expect(page.locator(".card .passage").first).to_be_visible()
    offered = page.locator(".choices").inner_text()
    press(app, "Enter")
    assert page.locator(".choices").inner_text() == offered

    project.checks.draw(6, seed=0)
    open_check(app, project)
    expect(page.locator(".card :is(.passage, .shortlist button, [aria-pressed=true])")).to_have_count(0)
    press(app, "1", "0", *"re c", "Enter", "Enter", "1", "1", "Enter")
    assert answers(project)[:2] == [(0, 3), (9,)]
