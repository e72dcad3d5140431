"""A newcomer's way through every page to a report, on the sample and with the real encoders."""

import re

import pandas as pd
import pyreadstat
from playwright.sync_api import expect


def downloaded(app, button, folder):
    with app.page.expect_download() as download:
        app.click(button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_from_the_sample_to_a_report_and_a_labelled_file(app, tmp_path):
    page = app.open()
    app.click("Try the sample")
    expect(page.get_by_text("Texts with a word")).to_be_visible()
    app.go("Data")
    expect(page.get_by_text("texts in the column “Q1”")).to_be_visible()
    app.go("Words")
    app.click("Train on these words")
    expect(page.locator("h1")).to_have_text("Train")
    page.reload()  # the training goes on
    expect(page.get_by_text("Texts per class")).to_be_visible(timeout=300_000)
    expect(page.get_by_text("Macro-F1")).to_be_visible()
    app.go("Explore")
    expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=90_000)

    app.go("Review")
    page.get_by_role("textbox", name="Search").fill("earplugs")
    page.keyboard.press("Enter")
    expect(page.locator(".text-list li").first.locator("mark")).to_have_text("earplugs")
    page.locator(".text-list li").first.click()
    app.click("Star for the report")
    expect(page.locator(".text-list .star")).to_have_count(1)

    app.go("Results")
    app.open_tab("What stands out?")
    expect(page.get_by_text("“Airport”").first).to_contain_text("complain about")
    app.open_tab("Report")
    for label, typed in (("Title", "Guests in 2026"), ("Room", "Airport gets new windows in May.")):
        page.get_by_role("textbox", name=label).fill(typed)
        page.keyboard.press("Enter")
        app.settle()
    app.choose("Compare groups by", "return")
    page.get_by_text("Show the quotes").click()
    swapped = page.locator(".quote", has_text="Praise: ").first.inner_text().removeprefix("Praise: ")
    app.click("Swap")
    expect(page.get_by_role("button", name="Bring back 1 swapped quote")).to_be_visible()
    report = page.context.new_page()
    report.goto(downloaded(app, "Download the report", tmp_path).as_uri())
    expect(report.locator("h1")).to_have_text("Guests in 2026")
    expect(report.locator(".findings")).to_contain_text("“Breakfast” rose")
    for group, praised, complained in (("Old Town", "Staff", r"Parking\d+%▲"), ("Harbour", r"Location\d+%▲", r"\d+%")):
        cells = report.locator(".said-most tr", has_text=group).locator("td")
        expect(cells.nth(1)).to_contain_text(re.compile(praised))
        expect(cells.nth(2)).to_contain_text(re.compile(complained))
    expect(report.locator(".said-most").last.locator("td > b").first).to_have_text("Very unlikely")
    expect(report.locator(".theme", has_text="new windows").locator("h3")).to_have_text("Room")
    expect(report.locator("blockquote.starred")).to_contain_text("earplugs")
    expect(report.locator(".theme").first.get_by_text(f"“{swapped}”")).to_have_count(0)
    with report.expect_download() as slide:
        report.get_by_role("button", name="Download for a slide").first.click()
    assert slide.value.path().read_bytes().startswith(b"\x89PNG")

    app.go("Export")
    sheets = pd.read_excel(downloaded(app, "Download Excel", tmp_path), None, header=None, index_col=0)
    assert list(sheets) == ["Data", "Shares", "Cross-tab", "Codebook"]
    spss, _ = pyreadstat.read_sav(downloaded(app, "Download SPSS", tmp_path))
    assert spss["Q1_is_Noise"].sum() == sheets["Cross-tab"].loc["Noise"].iloc[3, 0]
    assert (spss["Q1_label"] == spss["topics"]).mean() > 0.7
