import pandas as pd
from playwright.sync_api import expect

from tests.project.helpers import tiny_table, whole
from wtc_core.project.library import list_projects


def upload(app, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.page.locator("input[type=file]").first.set_input_files(file)


def test_next_month_s_file_and_a_file_that_is_only_labelled(app, trained):
    page = app.open("data", trained)
    page.get_by_role("tab", name="Files").click()
    upload(app, "broken.xlsx", b"PK\x03\x04 no workbook")
    expect(page.get_by_text("Cannot read “broken.xlsx”")).to_be_visible()
    may = tiny_table((10, 10, 10, 10), seed=1).frame.to_csv(index=False).encode()
    upload(app, "may.csv", may)
    expect(page.get_by_text("40 rows and 5 columns")).to_be_visible()
    app.choose("Column with the texts of “text”", "date")
    expect(page.get_by_text("looks like dates")).to_be_visible()
    expect(page.get_by_role("button", name="Add to the project")).to_be_disabled()
    app.choose("Column with the texts of “text”", "text")
    app.click("Add to the project")
    expect(page.get_by_text("320 rows")).to_be_visible()

    app.go("Export")
    page.get_by_role("tab", name="Label a new file").click()
    upload(app, "june.csv", may)
    app.click("Label this file")
    expect(page.get_by_text("40 rows, labelled by run 1")).to_be_visible(timeout=120_000)
    with page.expect_download() as download:
        app.click("Download Excel")
    labelled = pd.read_excel(download.value.path(), engine="calamine")
    assert (labelled["predicted_label"] == labelled["topic"]).mean() > 0.8


def test_a_project_is_downloaded_deleted_and_opened_again(app, trained):
    whole(trained).rename("Round trip")
    page = app.open()
    card = page.locator(f".st-key-saved-{trained.project_id}")
    card.get_by_role("button", name="More").click()
    with page.expect_download() as download:
        app.click("Download the project")
    page.keyboard.press("Escape")
    card.get_by_role("button", name="Delete").click()
    assert trained.folder.exists()
    app.click("Delete for good")
    expect(card).to_have_count(0)
    app.click("Open a file")
    upload(app, download.value.suggested_filename, download.value.path().read_bytes())
    expect(page.get_by_text("280 rows · run 1")).to_be_visible()
    assert [each.id != trained.project_id for each in list_projects() if each.name == "Round trip"] == [True]
