from playwright.sync_api import expect

from tests.project.helpers import settle, tiny_project
from tests.tiny import CLASSES


def type_words(app, name, words):
    box = app.page.get_by_role("textbox", name=f"Words of {name}")
    box.fill(words)
    box.press("Enter")


def test_edit_train_compare_and_go_back(app, trained):
    page = app.open("words", trained)
    type_words(app, "Sport", "football; zebra")
    expect(page.get_by_text("zebra never occurs")).to_be_visible()
    app.settle().locator(".st-key-suggested-1 button:visible").first.click()
    expect(page.locator(".st-key-class-1 .chip")).to_have_count(2)
    # Typed, but not yet entered: the click on Train must still take it along.
    page.get_by_role("textbox", name="Words of Food").fill("dinner, soup")
    app.click("Train on these words")
    expect(page.get_by_text("Run 2 is up to date")).to_be_visible(timeout=120_000)
    assert trained.runs.get(2).codebook.by_id[2].words == ("dinner", "soup")

    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("Texts that moved")).to_be_visible()
    page.get_by_role("tab", name="All runs").click()
    app.settle()
    app.choose("Run", "Run 1")
    app.click("Pin this run")
    expect(page.get_by_text("Run 1 is pinned")).to_be_visible()
    app.click("Go back to its words")
    app.go("Words")
    expect(page.get_by_role("textbox", name="Words of Sport")).to_have_value("football")


def test_drafted_classes_are_read_and_taken_and_undo_takes_them_back(app, tiny_encoder):
    project = tiny_project(tiny_encoder, classes={})
    settle(project)
    page = app.open("words", project)
    app.click("Draft classes")
    app.click("120 texts")
    expect(page.locator(".quote mark").first).to_be_visible()
    page.keyboard.press("Escape")
    app.click("Untick all")
    expect(page.get_by_role("button", name="Take 0 classes")).to_be_disabled()
    page.locator('[class*="st-key-take-"] label').first.click()
    app.click("Take 1 class")
    expect(page.get_by_text("1 class", exact=True)).to_be_visible()
    assert project.classes.read().several
    app.open_tab("New classes")
    app.click("What is left?")
    app.click("Take all")
    expect(page.get_by_role("tab", name="New classes")).to_be_visible()
    taken = project.classes.read().classes
    assert {"goal", "bank", "cheese", "moon"} <= {word for each in taken for word in each.words}
    page.get_by_text("Some texts fit none").click()
    expect(page.get_by_role("textbox", name="Call those that fit none")).to_have_value("Other")
    app.click("Undo")
    expect(page.get_by_role("textbox", name="Call those that fit none")).to_have_count(0)
    app.click("Undo")
    expect(page.get_by_text("1 class", exact=True)).to_be_visible()
    app.click("Redo")
    expect(page.get_by_text(f"{len(taken)} classes", exact=True)).to_be_visible()
    app.go("Train").get_by_text("Advanced").click()
    app.go("Words")
    assert set(project.choices.read()) == {"encoder"}  # showing a setting does not change it


def test_two_tabs_never_overwrite_each_other(app, tiny_encoder):
    project = tiny_project(tiny_encoder)
    settle(project)
    second = app.another_tab()
    for tab in (app, second):
        tab.open("words", project)
    type_words(second, "Sport", "goal")
    expect(second.page.locator(".chip").first).to_contain_text("goal")
    type_words(app, "Sport", "team")
    expect(app.page.get_by_text("changed in another tab")).to_be_visible()
    expect(app.settle().get_by_role("textbox", name="Words of Sport")).to_have_value("goal")


def test_typing_goes_on_after_enter_tidies_the_words(app, tiny_encoder):
    project = tiny_project(tiny_encoder)
    settle(project)
    page = app.open("words", project)
    type_words(app, "Sport", "goal,zebra")
    expect(page.get_by_text("zebra never occurs")).to_be_visible()
    app.settle().keyboard.type(",team\n")
    expect(page.locator(".st-key-class-0 .chip")).to_have_count(3)
    assert project.classes.read().by_id[0].words == ("goal", "zebra", "team")


def test_many_classes_are_edited_in_lines_and_grouped_into_themes(app, tiny_encoder):
    project = tiny_project(tiny_encoder, classes=CLASSES | {f"Spare {letter}": [] for letter in "ABCDEFGH"})
    settle(project)
    page = app.open("words", project)
    type_words(app, "Spare H", "zebra")
    expect(page.locator(".st-key-line-11 .chip.unused")).to_be_visible()
    app.click("New theme")
    page.get_by_role("textbox", name="Name of the theme").fill("Leisure")
    for name in ("Sport", "Spare H"):
        app.choose("Its classes", name)
    page.get_by_role("textbox", name="Name of the theme").click()
    app.click("Save theme")
    expect(page.locator(".theme")).to_have_text(["Leisure", "No theme"])
    page.keyboard.press("Escape")

    app.click("Open Food")
    page.locator(".st-key-edit-2 button:visible").click()
    app.choose("Theme (choose one", "Home")
    expect(page.locator(".theme")).to_have_text(["Leisure", "Home", "No theme"])
    page.locator("h1").click()
    app.choose("Theme shown", "Leisure")
    page.get_by_role("textbox", name="New class").fill("Chess")
    page.get_by_role("button", name="Add class").dblclick()
    expect(page.locator("[class*=st-key-class-] .tag")).to_have_text(["Sport", "Spare H", "Chess"])
    expect(page.locator(".notice.error")).to_have_count(0)
    themes = {each.name: each.parent for each in project.classes.read().classes if each.parent}
    assert themes == {"Sport": "Leisure", "Food": "Home", "Spare H": "Leisure", "Chess": "Leisure"}
