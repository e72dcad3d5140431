"""One server and one Chromium for all the browser tests. Each test makes its own project."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.project.helpers import tiny_project, train

expect.set_options(timeout=30_000)
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


class App:
    """A browser tab on the app. `page` is Playwright's."""

    def __init__(self, page, link):
        self.page, self.link = page, link
        self.address, self.token = link.split("/?token=")
        page.set_default_timeout(30_000)

    def open(self, path="", project=None):
        """`path` is a page's name, such as "words"."""
        query = f"&project={project.project_id}&question={project.id}" if project else ""
        self.page.goto(f"{self.address}/{path}?token={self.token}{query}")
        self.page.locator("h1").first.wait_for()
        return self.settle()

    def go(self, title):
        """To another page, by the menu."""
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
        expect(self.page).to_have_title(re.compile(f"^{title}"))
        return self.settle()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name).locator("visible=true").first.click()
        return self.settle()

    def choose(self, label, option):
        """In a select box."""
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def settle(self):
        """Waits until the page is drawn."""
        self.page.wait_for_timeout(250)
        self.page.locator('[data-test-script-state="notRunning"]').wait_for()
        expect(self.page.get_by_text("Something went wrong")).to_have_count(0, timeout=100)
        return self.page

    def another_tab(self):
        return App(self.page.context.new_page(), self.link)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def server(home):
    """The link that the app prints."""
    program = "from wtc_core.launch import open_app; open_app(0, False)"
    environment = os.environ | {"WTC_HOME": str(home)}
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            yield next(line.strip() for line in process.stdout if "?token=" in line)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)  # or else Playwright's own
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def app(browser, server):
    """A fresh browser window at laptop size. The test fails if it asks another host for anything."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    asked = []
    context.on("request", lambda request: asked.append(urlsplit(request.url)))
    yield App(context.new_page(), server)
    context.close()
    assert {url.netloc for url in asked if url.scheme in ("http", "https")} <= {urlsplit(server).netloc}


@pytest.fixture
def trained(tiny_encoder):
    """A project with one run, and the columns id, date, region, text and topic (the true label)."""
    project = tiny_project(tiny_encoder)
    train(project)
    return project
