from playwright.sync_api import expect

from tests.assistant.stand_in import StandIn
from wtc_core.assistant.connection import saved_connection


def test_connecting_answering_and_removing(app, trained):
    page = app.open("review", trained)
    app.open_tab("Assistant")
    address = page.get_by_label("The server's address")
    address.fill("https://models.example")
    address.press("Enter")
    expect(page.get_by_text("Send my texts to models.example")).to_be_visible()
    with StandIn() as server:
        server.models = ["toy", "other"]
        address.fill(server.address)
        address.press("Enter")
        expect(page.get_by_text("Send my texts")).to_have_count(0)
        assert not server.requests
        app.click("Connect")
        app.click("Use this model")
        page.get_by_label("Texts to answer").fill("30")
        app.click("Start the assistant")
        expect(page.get_by_test_id("stMetricValue")).to_have_text("30")
    app.click("Remove its answers")
    expect(page.get_by_role("button", name="Start the assistant")).to_be_visible()
    app.click("Disconnect")
    expect(address).to_be_visible()
    assert saved_connection() is None and trained.assisted.count() == 0
