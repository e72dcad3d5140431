from playwright.sync_api import expect

from tests.project.helpers import tiny_table, whole


def test_a_report_stays_without_texts_after_another_tab_and_a_refresh(app, trained):
    whole(trained).rename("Zelda Quillfeather")
    batch = whole(trained).add_file(tiny_table((3, 3, 2, 2), seed=1), "Quillfeather.csv")
    check = trained.checks.draw(5, (batch.id,), seed=0)
    trained.checks.answers(check.id).give(check.rows, [0])
    trained.runs.warn(trained.runs.latest(), batch, "These texts are odd.")
    page = app.open("results", trained)
    app.open_tab("Report").get_by_text("Include texts").click()
    app.settle()
    app.open_tab("Cut-off")
    app.open_tab("Report")
    expect(page.get_by_role("checkbox", name="Include texts")).not_to_be_checked()
    app.open("results", trained)
    app.open_tab("Report")
    with page.expect_download() as download:
        app.click("Download the report")
    report = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "report-without-texts.html"
    wanted, unwanted = ["Accuracy on file 2", "These texts are odd"], ["Quillfeather", "football"]
    assert [words for words in wanted + unwanted if words in report] == wanted


def test_a_new_file_is_read_by_the_column_that_the_run_was_trained_on(app, trained):
    def upload(header):
        rows = "".join(f"goal for team {n},Thanks for writing in about ticket {n} today\n" for n in range(9))
        file = {"name": "new.csv", "mimeType": "text/csv", "buffer": f"{header},comment\n{rows}".encode()}
        app.open("export", trained)
        app.open_tab("Label a new file").locator("input[type=file]").set_input_files(file)

    page = app.page
    upload("Text")
    expect(page.get_by_role("button", name="Label this file")).to_be_enabled()
    expect(page.get_by_role("combobox", name="Which column holds")).to_have_value("Text")
    upload("body")
    expect(page.get_by_text("were in the column “text”")).to_be_visible()
    expect(page.get_by_role("button", name="Label this file")).to_be_disabled()
