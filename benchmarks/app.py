"""Times the app in Chromium, from a click to what the user is waiting for."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.scale import recombined
from benchmarks.speed import WTC, empty_home, measure
from benchmarks.suite import data_parser, load_set, print_table
from tests.app.conftest import App
from wtc_core import read_classes
from wtc_core.encoders.device import choose_device
from wtc_core.model.settings import Settings
from wtc_core.project.library import create_project
from wtc_core.tables import Table

PATIENCE = 900_000
CLASSES_SHOWN = 10
PAGES = ("Data", "Words", "Train", "Explore", "Review", "Results", "Export")
WATCH_SCRIPT = """() => {
    const root = document.querySelector('[data-test-script-state]');
    window.hasRun = false;
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => window.hasRun = root.dataset.testScriptState == 'notRunning');
    window.watcher.observe(root, {attributeFilter: ['data-test-script-state']});
}"""
COVERAGE_CHANGED = "text => document.querySelector('.hint.beside').innerText != text"


def timed(action: Callable[[], object], until: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    until()
    return time.perf_counter() - started


def appears(app: App, text: str) -> Callable[[], None]:
    # Playwright's own waiting checks only every half second.
    return lambda: app.page.wait_for_function(
        "text => document.body.innerText.includes(text)", arg=text, polling=30, timeout=PATIENCE
    )


def to_redraw(app: App, action: Callable[[], object]) -> float:
    """Seconds until the script that `action` sets off has ended and the browser has painted its result."""
    app.settle().evaluate(WATCH_SCRIPT)
    return timed(action, lambda: app.page.wait_for_function("window.hasRun", timeout=PATIENCE))


def upload_and_train(app: App, texts: Path, classes: Path) -> float:
    """Seconds from choosing the file to the first labels, typing the classes on the way."""

    def act() -> None:
        app.page.goto(f"{app.address}/data?token={app.token}&project=new")
        app.page.locator("input[type=file]").set_input_files(texts)
        app.click("Start with these texts")
        for each in read_classes(classes):
            app.page.get_by_role("textbox", name="New class").fill(each.name)
            app.page.get_by_role("textbox", name="Its words").fill(", ".join(each.words))
            app.click("Add class")
        app.page.get_by_role("button", name="Train on these words").click()

    return timed(act, appears(app, "Texts per class"))


def news(app: App, data: Path, home: Path):
    texts, classes = data / "ag_news/test.csv.gz", data / "ag_news/classes.csv"
    yield "7,600 news texts: upload to first labels, s", upload_and_train(app, texts, classes)
    app.go("Export")
    with app.page.expect_download(timeout=PATIENCE) as download:
        app.page.get_by_role("button", name="Download CSV").click(timeout=PATIENCE)
    labelled = pd.read_csv(download.value.path())
    yield f"its download of {len(labelled):,} rows: % right", 100 * np.mean(labelled.predicted_label == labelled.label)
    explore = app.page.get_by_test_id("stTopNavLink").filter(has_text="Explore").click
    yield "its map of 5,000 texts, s", timed(explore, app.page.locator(".js-plotly-plot").first.wait_for)
    command = measure([*WTC, "label", texts, "--classes", classes, "-o", home / "out.csv"], home)
    yield "`wtc label` on that file, s", command.seconds
    same = pd.read_csv(home / "out.csv").predicted_label == labelled.predicted_label
    yield "% of its labels that are the app's", 100 * same.mean()


def reviews(app: App, data: Path, home: Path):
    seconds = upload_and_train(app, data / "imdb/test.csv.gz", data / "imdb/classes.csv")
    yield "25,000 long reviews: upload to first labels, s", seconds


def loop(app: App, source, count: int, home: Path):
    texts = recombined(source.corpus, count, home / "staging")
    project = create_project("Timing", Table(pd.DataFrame({"text": texts})), "texts.csv", "text").question()
    shutil.move(home / "staging", project.derived.folder / "vectors")
    classes = source.classes[:CLASSES_SHOWN]
    project.classes.replace_all(classes, project.classes.read())
    page, edits, trainings = app.open("words", project), [], []
    for run, word in enumerate(("money", "card", "account", "today"), 1):
        app.go("Words")
        field = page.get_by_role("textbox", name="Words of").first
        field.fill(f"{classes[0].words[0]}, {word}")
        before = page.locator(".hint.beside").first.inner_text()
        edits.append(
            timed(
                partial(field.press, "Enter"),
                lambda b=before: page.wait_for_function(COVERAGE_CHANGED, arg=b, polling=20),
            )
        )
        app.settle()
        train = page.get_by_role("button", name="Train on these words").click
        trainings.append(timed(train, appears(app, f"Run {run} is up to date")))
    # The first round also reads the corpus.
    yield f"{count:,} texts: coverage after an edit, s", np.median(edits[1:])
    yield f"{count:,} texts: Train to new labels, s", np.median(trainings[1:])
    app.go("Explore").locator(".js-plotly-plot").first.wait_for()  # the map is timed with the news
    first, later = dict(every_view(app, "card")), dict(every_view(app, "money"))
    for view, seconds in first.items():
        yield f"{count:,} texts: {view}, first and second time, s", f"{seconds:.2f}, {later[view]:.2f}"


def every_view(app: App, word: str):
    page = app.page
    searches = {"Explore": "Highlight words", "Review": "Search"}
    for title in PAGES:
        yield title, to_redraw(app, page.get_by_test_id("stTopNavLink").filter(has_text=title).click)
        if title in searches:
            field = page.get_by_role("textbox", name=searches[title])
            field.fill(word)
            yield f"{title}, a search", to_redraw(app, partial(field.press, "Enter"))
        tabs = app.settle().get_by_role("tab").all()
        for tab in tabs[1:]:
            yield f"{title}, {tab.inner_text()}", to_redraw(app, tab.click)
        if tabs:
            to_redraw(app, tabs[0].click)


def all_rows(data: Path, parts: list[str], scratch: Path):
    yield "`wtc --help`, s", measure([*WTC, "--help"]).seconds
    source = load_set(data, "banking77")
    source.corpus.vectors(Settings().encoders, choose_device())
    home = empty_home(scratch)
    os.environ["WTC_HOME"] = str(home)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        started = time.perf_counter()
        with subprocess.Popen([*WTC, "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                app = App(page, next(line.strip() for line in server.stdout if "?token=" in line))
                timed(lambda: page.goto(app.link), appears(app, "Try the sample"))
                yield "`wtc` to the first page, s", time.perf_counter() - started
                page.set_default_timeout(PATIENCE)
                if "loop" in parts:
                    yield from loop(app, source, 10_000, home)
                    yield from loop(app, source, 100_000, home)
                for part in (news, reviews):
                    if part.__name__ in parts:
                        app.page = page.context.browser.new_page(viewport=page.viewport_size)
                        app.page.set_default_timeout(PATIENCE)
                        yield from part(app, data, home)
            finally:
                server.terminate()


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parts = ["loop", "news", "reviews"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        print_table(["what", "result"], all_rows(arguments.data, arguments.only, Path(folder)), digits=2)
