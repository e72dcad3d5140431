"""Which texts a correction reaches, in the list and on the map."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.app.test_loop import lasso_left_half


def test_ticks_outlast_paging_and_a_double_click_corrects_them_once(app, trained):
    page = app.open("review", trained)
    boxes = page.locator(".text-list input")
    expect(boxes).to_have_count(50)
    expect(page.locator(".text-list input:checked")).to_have_count(0)
    app.choose(re.compile("^Class"), "Sport")
    page.locator("h1").click()
    ticked = []
    for number in ("1", "3"):
        page.get_by_role("button", name=f"Page {number}", exact=True).click()
        app.settle()
        boxes.first.check()
        ticked.append(int(boxes.first.get_attribute("value")))
    page.get_by_role("button", name="Page 1", exact=True).click()
    expect(page.locator(".text-list input:checked")).to_have_value(str(ticked[0]))

    app.choose("The right class", "Space")
    button = page.locator(".st-key-browse-save button:visible")
    button.dblclick()
    expect(page.get_by_text("Undo last change").first).to_be_visible()
    expect(button).to_be_disabled()  # so that a slow second click does nothing either
    assert trained.corrections.read() == dict.fromkeys(ticked, (3,))
    app.click("Undo last change")
    assert trained.corrections.read() == {}


def test_a_loop_takes_only_highlighted_dots_stays_in_sight_and_becomes_a_class(app, trained):
    texts, page = trained.rows().texts, app.open("explore", trained)
    page.locator(".point").first.wait_for()
    text_map = trained.derived.map(trained.runs.latest(), "learnt")
    leftmost = text_map.rows[text_map.points[:, 0].argmin()]
    word = texts[leftmost].split()[0]
    page.get_by_role("textbox", name="Highlight words").fill(f'"{word}"')
    page.keyboard.press("Enter")
    expect(page.get_by_text("Highlighted:")).to_be_visible()
    app.settle()
    lasso_left_half(app)
    app.choose("The right class", "No class")
    app.click("Correct")
    assert trained.corrections.read()
    assert all(word in texts[row].split() for row in trained.corrections.read())
    expect(page.locator(".shapelayer path")).to_have_count(1)
    app.click("Undo last change")
    page.locator(".st-key-clear-loop button:visible").click()
    expect(page.get_by_text("Draw around some dots")).to_be_visible()
    expect(page.locator(".shapelayer path, .selectionlayer path")).to_have_count(0)

    page.get_by_role("textbox", name="Highlight words").fill("")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Highlighted:")).to_have_count(0)
    app.settle()
    lasso_left_half(app)
    selected = int(page.get_by_text("texts selected").inner_text().split()[0])
    app.open_tab("Make a class")
    page.get_by_label("Name of the class").fill("Found")
    page.get_by_role("button", name="Make a class of").dblclick()
    expect(page.get_by_text("Draw around some dots")).to_be_visible()
    labels = trained.labels().final.labels
    assert np.count_nonzero(labels == "Found") == selected
    assert labels[leftmost] == "Found"


def test_a_map_downloaded_in_dark_mode_is_a_white_slide(app, trained):
    app.page.emulate_media(color_scheme="dark")
    page = app.open("explore", trained)
    page.locator(".nsewdrag").wait_for()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save for a slide").click()
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGBA")
    assert (picture.size, picture.getpixel((0, 0))) == ((2560, 1440), (255, 255, 255, 255))
