from playwright.sync_api import expect

from tests.project.helpers import tiny_project, tiny_table, train, whole
from wtc_core.project.analysis import saved_choices
from wtc_core.tables import Table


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


def test_the_five_questions_lead_to_their_texts_and_keep_their_choices(app, tiny_encoder):
    frame = tiny_table().frame
    is_sport = frame.topic == "Sport"
    frame["region"] = [
        "north" if sport and row % 10 else region
        for row, (sport, region) in enumerate(zip(is_sport, frame.region, strict=True))
    ]
    frame["age"], frame["rating"] = 18 + frame.index % 60, 1 + frame.index % 3 + 2 * is_sport
    frame["date"], frame["weight"] = [f"0{1 + row % 3}/0{4 + row % 2}/2026" for row in frame.index], 1 + frame.index % 2
    question = tiny_project(tiny_encoder, Table(frame))
    train(question)
    said_sport, page = question.labels().final.labels == "Sport", app.open("results", question)

    def opens(count):
        expect(page.get_by_role("dialog")).to_contain_text(f"{count} texts, in random order")
        page.get_by_role("button", name="Close").click()
        app.settle()

    for _ in range(2):  # the same bar opens again
        page.locator(".bars .point").first.hover(force=True)
        page.locator(".bars .point").first.click(force=True, delay=100)
        opens(said_sport.sum())

    app.open_tab("Who says it?")
    app.choose("Compare the groups in", "region")
    page.keyboard.press("Escape")
    page.locator(".grid tr", has_text="Sport").locator("td.higher").click()
    opens((said_sport & (frame.region == "north")).sum())
    app.choose("Compare the groups in", "age")
    page.keyboard.press("Escape")
    app.click("Edit groups")
    app.choose("Column", "age")
    page.get_by_role("textbox", name="A new band starts").fill("30, 60")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".grid th[scope=col]")).to_have_text(
        ["Total", "north", "south", "Under 30", "30 to 59", "60 or more"]
    )
    app.click("Base and weight")
    app.choose("Weight by", "weight")
    page.keyboard.press("Escape")
    expect(page.locator(".grid tr", has_text="Effective base").locator("td").first).to_have_text("252")

    app.open_tab("Is it changing?")
    app.choose("Dates", "date")
    expect(page.get_by_text("could have the day or the month first")).to_be_visible()
    app.choose("01/04/2026 has", "The day first")
    expect(page.get_by_text("Nothing changed by more than chance")).to_be_visible()
    app.open_tab("Does it matter?")
    app.choose("Rating or other number", "rating")
    expect(page.get_by_text("Everybody:")).to_be_visible()

    page.reload()
    app.open_tab("What stands out?")
    expect(page.locator(".finding")).to_contain_text(["Where “region” is “north”", "Those who mention “Sport” average"])
    assert saved_choices(question).regroupings["age"].starts == (30, 60)
