import pandas as pd
from playwright.sync_api import expect

from tests.project.helpers import tiny_project, tiny_table, train


def test_the_guard_is_counted_and_the_exact_csv_offered(app, tiny_encoder):
    table = tiny_table()
    table.frame.loc[:2, "text"] = "@shop\x0b" + table.frame["text"][:3]
    project = tiny_project(tiny_encoder, table)
    train(project)
    page = app.open("export", project)
    expect(page.get_by_text("in front of 3 cells")).to_be_visible()
    expect(page.get_by_role("button", name="Download Excel")).to_be_enabled()
    changed = {}
    for button in ("Download CSV", "Download exact CSV"):
        with page.expect_download() as download:
            app.click(button)
        changed[button] = (pd.read_csv(download.value.path())["text"] != table.frame["text"]).sum()
    assert changed == {"Download CSV": 3, "Download exact CSV": 0}

    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_hidden()
