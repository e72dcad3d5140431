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


def test_a_second_question_a_replaced_file_and_a_removed_one(app, trained):
    may = tiny_table((4, 2, 2, 2), seed=1)
    whole(trained).add_file(may, "may.csv")
    trained.corrections.give([0, 281], [3])
    page = app.open("data", trained)
    app.open_tab("Questions")
    app.choose("Column to label", "topic")
    app.choose("Classes", "Copy those of")
    app.click("Add ")
    expect(page.locator("h1")).to_have_text("Words")
    assert [len(each.classes.read().ids) for each in whole(trained).questions()] == [4, 4]
    app.go("Data")
    app.choose("Question", "text")
    expect(page.get_by_text("290 texts in the column “text”")).to_be_visible()

    app.open_tab("Files")
    page.get_by_role("button", name="Replace").last.click()
    expect(page.get_by_role("button", name="Keep it")).to_be_visible()
    again = pd.concat([tiny_table().frame[:2], may.frame[1:]]).rename(columns={"text": "Comment", "region": "REGION"})
    upload(app, "may again.csv", again.to_csv(index=False).encode())
    app.choose("Column with the texts of “text”", "Comment")
    page.get_by_text("Skip them, and add the other 9").click()
    app.settle().get_by_role("button", name="Replace the file").dblclick()
    expect(page.get_by_role("alert")).to_have_text("“may.csv” was replaced by “may again.csv”.")
    assert trained.rows().table.columns == may.columns
    app.settle().get_by_role("button", name="Remove").first.click()
    app.click("Remove for good")
    expect(page.locator(".project")).to_contain_text("9 rows")
    assert trained.corrections.read() == {0: (3,)}
