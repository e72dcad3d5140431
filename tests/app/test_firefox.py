"""One walk in the system's Firefox. Playwright needs a build of its own, so Mozilla's Marionette drives it."""

import json
import shutil
import subprocess
from urllib.parse import urlsplit

import pandas as pd
import pytest

from tests.project.helpers import settle, tiny_project

mozilla = pytest.importorskip("marionette_driver", reason="Marionette cannot be imported by this Python")
By, Keys = mozilla.By, mozilla.keys.Keys
PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")]
PREFERENCES = {
    "marionette.port": 0,
    "browser.download.folderList": 2,
    # Firefox's own services are not to call anybody.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
CARD = "[...document.querySelectorAll('*')].map(e => e.shadowRoot?.querySelector('.card')).find(Boolean)"


def until(condition):
    not_yet = mozilla.errors.MarionetteException, FileNotFoundError
    return mozilla.Wait(None, timeout=90, ignored_exceptions=not_yet).until(lambda _: condition())


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, xpath):
        until(lambda: self.driver.find_element(By.CSS_SELECTOR, '[data-test-script-state="notRunning"]'))
        return next(filter(lambda each: each.is_displayed(), self.driver.find_elements(By.XPATH, xpath)), None)

    def see(self, text):
        until(lambda: self.find(f'//*[contains(text(), "{text}")]'))

    def click(self, text, tag="button"):
        until(lambda: (found := self.find(f'//{tag}[contains(., "{text}")]')) and not found.click())

    def go(self, title):
        self.click(title, 'a[@data-testid="stTopNavLink"]')
        until(lambda: self.find(f'//h1[contains(., "{title}")]'))

    def card_says(self, text):
        until(lambda: text in self.driver.execute_script(f"return {CARD}?.innerText ?? ''"))

    def press(self, *keys):
        self.driver.actions.sequence("key", "keyboard").send_keys("".join(keys)).perform()

    def loop_around_left_half(self):
        until(lambda: self.driver.find_element(By.CSS_SELECTOR, ".point"))
        area = self.driver.find_element(By.CSS_SELECTOR, ".nsewdrag").rect
        corners = [(0.02, 0.02), (0.5, 0.02), (0.5, 0.98), (0.02, 0.98), (0.02, 0.1)]
        first, *rest = [(int(area["x"] + x * area["width"]), int(area["y"] + y * area["height"])) for x, y in corners]
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first).pointer_down()
        for corner in rest:
            mouse.pointer_move(*corner, duration=50)
        mouse.pointer_up().perform()


@pytest.fixture
def firefox(tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    preferences = PREFERENCES | {"browser.download.dir": str(tmp_path)}
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    with subprocess.Popen([PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile]) as process:
        try:
            driver = mozilla.marionette.Marionette(
                "127.0.0.1", int(until((profile / "MarionetteActivePort").read_text))
            )
            driver.start_session()
            driver.set_window_rect(width=1366, height=900)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()


def test_from_words_to_export_in_firefox(firefox, server, tiny_encoder, tmp_path):
    project, link = tiny_project(tiny_encoder), urlsplit(server)
    settle(project)
    firefox.driver.navigate(f"http://{link.netloc}/words?{link.query}&project={project.project_id}")
    until(lambda: firefox.find('//input[@aria-label="Words of Sport"]')).send_keys(",zebra" + Keys.ENTER)
    firefox.see("never occurs")
    firefox.click("Train on these words")
    firefox.see("Run 1 is up to date")
    assert project.runs.latest().codebook.by_id[0].words == ("football", "zebra")

    firefox.go("Explore")
    firefox.loop_around_left_half()
    firefox.see("texts selected")

    firefox.go("Review")
    firefox.click("One at a time", '*[@role="tab"]')
    firefox.card_says("0 answered")
    firefox.press("2", "3", Keys.LEFT, "4")
    until(lambda: sorted(project.corrections.read().values()) == [(1,), (3,)])

    firefox.go("Export")
    firefox.click("Download CSV")
    download = until(lambda: next((each for each in tmp_path.glob("*.csv") if each.stat().st_size), None))
    exported = pd.read_csv(download).query("label_source == 'correction'")
    assert sorted(exported["predicted_label"]) == ["Money", "Space"]
