"""The analyst's loop, in a browser: better words, corrections, and numbers to defend."""

import pandas as pd
from playwright.sync_api import expect

from tests.project.helpers import tiny_project, tiny_table, train
from tests.tiny import CLASSES
from wtc_core.project.codebook import OTHER
from wtc_core.tables import Table

MARKUP = "<img src=/x>**b**"


def lasso_left_half(app):
    app.page.locator(".point").first.wait_for()
    area, mouse = app.page.locator(".nsewdrag").first.bounding_box(), app.page.mouse
    for step, (x, y) in enumerate([(0.02, 0.02), (0.5, 0.02), (0.5, 0.98), (0.02, 0.98), (0.02, 0.1)]):
        mouse.move(area["x"] + x * area["width"], area["y"] + y * area["height"], steps=2)
        if not step:
            mouse.down()
    mouse.up()
    expect(app.page.get_by_role("tab", name="Selected texts")).to_be_visible()
    app.settle()


def shown_row(page, project):
    return project.rows().texts.index(page.locator(".card .text p").inner_text())


def pick(page, places):
    """Answers with several classes, whichever the model has guessed."""
    page.locator(".choices button").first.wait_for()
    for place, button in enumerate(page.locator(".choices button").all()):
        if (button.get_attribute("aria-pressed") == "true") != (place in places):
            button.click()
    page.locator(".card .confirm").click()


def test_the_whole_loop(app, trained, tmp_path):
    topics, names = trained.rows().table.frame["topic"], list(CLASSES)

    page = app.open("words", trained)
    page.locator(".st-key-suggested-0 button:visible").first.click()
    app.settle()
    assert len(trained.classes.read().by_id[0].words) == 2

    app.go("Explore")
    lasso_left_half(app)
    app.choose("The right class", "Space")
    app.click("Correct")
    lassoed = trained.corrections.read()
    text_map = trained.derived.map(trained.runs.latest(), "learnt")
    assert set(lassoed.values()) == {(3,)}
    assert text_map.points[list(lassoed), 0].max() < 0.1
    app.click("Undo last change")
    assert trained.corrections.read() == {}
    app.open_tab("Word clouds")
    page.locator(".st-key-cloud-word-3").scroll_into_view_if_needed()
    app.settle()  # scrolling would close the list
    page.locator(".st-key-cloud-word-3").get_by_role("combobox").click()
    page.get_by_role("option").first.click()
    expect(page.get_by_text("to “Space”. Train again")).to_be_visible()
    assert len(trained.classes.read().by_id[3].words) == 2

    app.go("Review")
    app.open_tab("One at a time")
    expect(page.locator(".choices button")).to_have_count(4)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("0")
    page.keyboard.press("ArrowLeft")
    given = {}
    for _ in range(5):
        row = shown_row(page, trained)
        given[row] = (names.index(topics[row]),)
        page.keyboard.press(str(given[row][0] + 1))
    expect(page.locator(".card .saving")).to_have_text("Saved")
    assert len(given) == 5
    assert trained.corrections.read() == given

    app.click("Train with")
    expect(page.get_by_text("Run 2 is up to date")).to_be_visible()
    assert trained.runs.latest().recipe.corrections == given
    app.open_tab("Compare")
    expect(page.get_by_text("Texts that moved")).to_be_visible()

    app.go("Results")
    expect(page.get_by_text("Unchecked:").first).to_be_visible()
    app.open_tab("Accuracy check")
    expect(page.get_by_text("100 answers give the accuracy to about ±8 points")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("50 answers give")).to_be_visible()
    app.click("Start the check")
    expect(page.locator(".card .count")).to_have_text("0 of 50 done")
    expect(page.locator(".card [aria-pressed=true]")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    for _ in range(49):
        expect(page.locator(".card.finished")).to_have_count(0)
        page.keyboard.press(str(names.index(topics[shown_row(page, trained)]) + 1))
    expect(page.get_by_text("From 49 blind answers; 1 skipped.")).to_be_visible()
    (check,) = trained.checks.all()
    accuracy = f"{(trained.labels().raw.labels == topics)[list(check.answers)].mean():.0%}"
    expect(page.get_by_test_id("stMetricValue")).to_have_text(accuracy)

    app.open_tab("What do people say?")
    expect(page.get_by_text("Corrected by the blind check, with its 95% interval")).to_be_visible()

    app.open_tab("Cut-off")
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("99%").first).to_be_visible()
    page.wait_for_timeout(500)
    app.settle()
    assert trained.cut_off() == 0.99

    app.open_tab("Report")
    with page.expect_download() as download:
        app.click("Download the report")
    download.value.save_as(tmp_path / "report.html")
    report, asked = page.context.new_page(), []
    report.on("request", lambda request: asked.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator("#said .bars .point").first).to_be_visible()
    expect(report.locator(".accuracy")).to_contain_text(accuracy)
    expect(report.locator(".theme")).to_have_count(4)
    assert [url for url in asked if not url.startswith("data:")] == [report.url]


def test_browsing_filters_explains_and_corrects(app, trained):
    frame = trained.rows().table.frame
    page = app.open("review", trained)
    page.get_by_role("textbox", name="Search").fill("ROCK")
    page.keyboard.press("Enter")
    app.click("More filters")
    app.choose("A column of your table", "region")
    app.choose("is one of", "south")
    page.locator("h1").click()
    rows = frame.index[frame.text.str.contains("rocket") & (frame.region == "south")].tolist()
    expect(page.locator(".text-list li")).to_have_count(len(rows))

    page.locator(".text-list li").nth(1).click()
    expect(page.get_by_text(f"Row {rows[1] + 1}", exact=True)).to_be_visible()
    expect(page.locator(".reasons")).to_contain_text("rocket → Space")
    page.locator(".text-list input").first.check()
    expect(page.get_by_role("button", name="Correct 2 texts")).to_be_visible()
    app.choose("The right class", "No class")
    app.click("Correct 2 texts")
    assert trained.corrections.read() == dict.fromkeys(rows[:2], (OTHER,))
    expect(page.locator(".text-list").get_by_text("your answer")).to_have_count(2)


def test_several_labels_fits_none_and_markup_work_on_every_tab(app, tiny_encoder):
    frame = tiny_table((8, 6, 4, 2)).frame.rename(columns={"region": MARKUP})
    frame["text"] = ["", *(frame["text"][1:] + f" {MARKUP}")]
    classes = {MARKUP if name == "Sport" else name: words for name, words in CLASSES.items()}
    project = tiny_project(tiny_encoder, Table(frame), classes, multi_label=True, other="Other")
    project.known.choose("topic")
    train(project)

    page = app.open("explore", project)
    app.click("Before training")
    app.click("Plain training")
    expect(page.locator(".point")).to_have_count(3 * 19)
    for colouring in ("Confidence", "Word match", "Known label"):
        app.choose("Colour by", colouring)
    app.open_tab("Word clouds")
    expect(page.locator(".tag").first).to_have_text(MARKUP)
    app.open_tab("Advanced")
    app.click("Run the sweep")
    expect(page.get_by_text("Tightness of the classes")).to_be_visible()

    app.go("Review")
    expect(page.locator(".text-list li").first).to_contain_text(MARKUP)
    app.open_tab("One at a time")
    expect(page.locator(".card .text")).to_contain_text(MARKUP)
    row = shown_row(page, project)
    pick(page, (0, 2))
    expect(page.locator(".card .saving")).to_have_text("Saved")
    assert project.corrections.read() == {row: (0, 2)}

    app.go("Results")
    for tab in ("Cut-off", "Report", "Who says it?"):
        app.open_tab(tab)
    app.choose("Compare the groups in", MARKUP)
    expect(page.locator(".grid th").filter(has_text=MARKUP)).to_have_count(2)
    expect(page.locator("img[src='/x']")).to_have_count(0)


def test_several_labels_and_fits_none_from_words_to_export(app, tiny_encoder):
    project = tiny_project(tiny_encoder, tiny_table((8, 6, 4, 2)))
    project.known.choose("topic")
    page = app.open("words", project)
    for option in ("Some texts fit none", "A text can have several labels"):
        page.get_by_text(option).click()
        app.settle()
    app.click("Train on these words")
    expect(page.get_by_text("Texts with all labels right")).to_be_visible()

    app.go("Review")
    app.open_tab("One at a time")
    fits_none = shown_row(page, project)
    page.keyboard.press("0")
    several = shown_row(page, project)
    pick(page, (0, 2))
    expect(page.get_by_role("button", name="Train with 2 new answers")).to_be_visible()
    app.click("Train with")
    expect(page.get_by_text("Run 2 is up to date")).to_be_visible()
    assert project.runs.latest().recipe.corrections == {fits_none: (OTHER,), several: (0, 2)}
    app.open_tab("Compare")
    expect(page.get_by_text("Texts that moved")).to_be_visible()

    app.go("Results")
    app.open_tab("Accuracy check")
    app.click("Start the check")
    pick(page, (0, 1))
    page.keyboard.press("0")
    expect(page.locator(".card .saving")).to_have_text("Saved")
    app.click("See the result so far")
    expect(page.get_by_test_id("stMetricLabel")).to_contain_text(["precision", "recall"])
    assert {(0, 1), (OTHER,)} <= set(project.checks.all()[0].answers.values())

    app.go("Export")
    with page.expect_download() as download:
        app.click("Download CSV")
    exported, names = pd.read_csv(download.value.path()).predicted_label, list(CLASSES)
    assert exported[fits_none] == "Other"
    assert set(exported[several].split("|")) == {names[0], names[2]}
