from playwright.sync_api import expect

from tests.project.helpers import tiny_project, tiny_table, train, whole


def test_the_chosen_file_outlasts_a_visit_elsewhere_and_a_refresh_and_the_report_is_on_it(app, tiny_encoder):
    project = tiny_project(tiny_encoder, tiny_table((8, 6, 4, 2)))
    whole(project).add_file(tiny_table((5, 4, 3, 1), seed=1), "may.csv")
    train(project)
    page = app.open("results", project)
    app.choose("Results for", "may.csv")
    app.go("Review")
    app.go("Results")
    page.reload()
    expect(page.get_by_role("combobox", name="Results for")).to_have_value("file 2 (may.csv)")
    app.open_tab("Report")
    with page.expect_download() as download:
        app.click("Download the report")
    report = page.context.new_page()
    report.set_content(download.value.path().read_text("utf-8"))
    expect(report.get_by_text("This report is on file 2 (may.csv) only.")).to_be_visible()
    expect(report.get_by_text("Base: 13 answers").first).to_be_visible()
