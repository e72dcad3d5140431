"""The `app` fixture also fails any test in which the browser asks another host for something."""

import http.client
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
import streamlit as st
from playwright.sync_api import expect

from pages.components import server as server_module
from tests.project.helpers import tiny_table, train
from wtc_core.project.library import create_project
from wtc_core.tables import Table

PAGES = ["", "data", "words", "train", "explore", "review", "results", "export"]
# Whatever took one of these for markup would ask the app itself for /leak.
HOSTILE = ["<img src=/leak><b>x</b>", "![a](/leak) **b** :red[c] :smile: $d$", "../../(.*[", "a -> www.b `c`"]


def status(link, path, headers=None):
    connection = http.client.HTTPConnection(urlsplit(link).netloc, timeout=30)
    connection.request("GET", path, headers=headers or {})
    return connection.getresponse().status


def test_without_the_token_nothing_is_served(server):
    paths = [f"/{page}" for page in PAGES] + [
        "/?token=wrong",
        "/?token=",
        "/media/a.csv",
        "/_stcore/host-config",
    ]
    assert {status(server, path) for path in paths} == {403}
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    assert status(server, "/_stcore/stream", upgrade | {"Sec-WebSocket-Key": "a" * 22 + "=="}) == 403


@pytest.mark.parametrize(("origin", "passes"), [("http://127.0.0.1:1", True), ("http://127.0.0.1:2", False)])
def test_the_cookie_counts_only_for_the_app_s_own_pages(origin, passes):
    reached = []

    async def behind(*_):
        reached.append(True)

    async def send(_):
        pass

    cookie = f"wtc-{st.get_option('server.port')}={server_module._TOKEN}"
    headers = [(b"host", b"127.0.0.1:1"), (b"origin", origin.encode()), (b"cookie", cookie.encode())]
    call = server_module.TokenGate(behind)({"type": "websocket", "path": "/", "headers": headers}, None, send)
    with pytest.raises(StopIteration):  # nothing in it waits, so it needs no event loop
        call.send(None)
    assert bool(reached) == passes


def test_the_app_listens_on_loopback_only(server):
    listening = set()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # the browser's processes come and go
            if "open_app" in str(child.cmdline()):
                listening |= {s.laddr.ip for s in child.net_connections() if s.status == psutil.CONN_LISTEN}
    assert listening == {"127.0.0.1"}


def test_a_refresh_and_a_link_work_once_the_token_was_given(app, trained):
    page = app.open("train", trained)
    assert app.token not in page.url
    page.reload()
    expect(page.get_by_text("Texts per class")).to_be_visible()
    page.goto(f"{app.address}/words?project={trained.project_id}")
    expect(page.get_by_role("textbox", name="Words of Sport")).to_be_visible()


def test_hostile_names_and_texts_show_as_typed(app, tiny_encoder):
    html, markdown, path, arrow = HOSTILE
    frame = tiny_table().frame
    frame["text"] += f" {html} {markdown}"
    frame["topic"] = frame["topic"].map(dict(zip(["Sport", "Money", "Food", "Space"], HOSTILE, strict=True)))
    frame = frame.rename(columns={"text": html, "topic": markdown})
    content = frame.to_csv(index=False).encode()
    page, asked = app.open(), []
    page.on("request", lambda request: asked.append(request.url))
    app.click("New project")
    page.locator("input[type=file]").set_input_files(
        {"name": f"{html[:4]}[a].csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(page.get_by_role("textbox", name="Project name")).to_have_value("<img[a]")
    project = create_project(path + html, Table(frame), path + html, html).question()
    project.known.choose(markdown)
    project.choices.change(encoder=tiny_encoder)
    for name, word in zip(HOSTILE, ["football", "bank", "dinner", "rocket"], strict=True):
        project.classes.add(name, [word, f"{name} zz"])
    train(project)

    def shown():
        return app.settle().locator("body").inner_text().replace("\u2060", "")

    app.open("words", project)
    expect(page.locator(".project b")).to_have_text(path + html)
    expect(page.locator(".chips")).to_have_count(4)
    assert all(name in shown() for name in HOSTILE)
    page.locator(".st-key-suggested-0 button:visible").first.hover()
    expect(page.get_by_test_id("stTooltipContent")).to_contain_text(html)
    app.go("Data").get_by_role("tab", name="Known labels").click()
    expect(page.get_by_text("Which class does each label")).to_be_visible()
    assert f"{markdown} (80)" in shown() and f"{arrow} (30)" in shown()
    app.go("Train")
    expect(page.locator(".st-key-sizes-run-1")).to_contain_text(html)
    for title in ("Explore", "Review", "Results", "Export", "Home"):
        app.go(title)
        expect(page.locator("[src*=leak], a[href*='www.b']")).to_have_count(0)
    assert not [url for url in asked if "leak" in url]
