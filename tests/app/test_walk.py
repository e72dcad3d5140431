"""A newcomer's way through every page, on the sample and with the real encoders."""

import pandas as pd
from playwright.sync_api import expect


def test_from_the_sample_to_a_labelled_file(app):
    page = app.open()
    app.click("Try the sample")
    expect(page.get_by_text("Texts with a word")).to_be_visible()
    app.go("Data")
    expect(page.get_by_text("texts in the column “message”")).to_be_visible()
    app.go("Words")
    app.click("Train on these words")
    expect(page.locator("h1")).to_have_text("Train")
    page.reload()  # the training goes on
    expect(page.get_by_text("Texts per class")).to_be_visible(timeout=300_000)
    expect(page.get_by_text("Macro-F1")).to_be_visible()
    app.go("Explore")
    expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=90_000)
    for title in ("Review", "Results", "Export"):
        app.go(title)
        expect(page.locator("h1")).to_have_text(title)
    with page.expect_download() as download:
        app.click("Download CSV")
    labelled = pd.read_csv(download.value.path())
    assert list(labelled)[:5] == ["id", "date", "channel", "message", "topic"]
    assert (labelled["predicted_label"] == labelled["topic"]).mean() > 0.7
