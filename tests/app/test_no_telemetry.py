"""With the encoders downloaded, no process of ours tries to reach another host or leaves a file to send later."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from huggingface_hub.constants import HF_HUB_CACHE
from playwright.sync_api import expect

from tests.app.conftest import App
from tests.project.helpers import tiny_project
from wtc_core.encoders.onnx_encoder import copy_of
from wtc_core.model.settings import Settings

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and cc")


@pytest.fixture
def guarded(home, tmp_path):
    """A user's plain environment, under the guard: no proxy, and none of the switches that this process has set."""
    source, library, user = Path(__file__).with_name("network_guard.c"), tmp_path / "guard.so", tmp_path / "user"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library, "-ldl"], check=True)
    user.mkdir()
    (tmp_path / "refused").touch()
    environment = {
        "LD_PRELOAD": library,
        "GUARD_LOG": tmp_path / "refused",
        "HOME": user,
        "TMPDIR": user,
        "WTC_HOME": home,
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "MPLCONFIGDIR": matplotlib.get_cachedir(),
        "PYTHONPATH": ROOT,
        "PATH": os.environ["PATH"],
    }
    return {name: str(value) for name, value in environment.items()}


def refused(guarded):
    return Path(guarded["GUARD_LOG"]).read_text().split()


def test_the_guard_notes_and_stops_a_connection(guarded):
    with socket.create_server(("127.0.0.2", 0)) as server:
        for attempt in ("socket.socket().connect", "socket.create_connection"):
            program = f"import socket; {attempt}({server.getsockname()})"
            assert subprocess.run([sys.executable, "-c", program], env=guarded, capture_output=True).returncode
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert refused(guarded) == ["127.0.0.2"] * 2


def test_the_app_and_the_command_line_send_nothing(guarded, browser, tmp_path):
    for spec in Settings().encoders:
        copy_of(spec)
    project, sample, wtc = tiny_project(None), ROOT / "assets/sample", [sys.executable, "-m", "wtc_core"]
    label = ["label", sample / "messages.csv", "--classes", sample / "classes.csv", "-o", tmp_path / "out.csv"]
    with (
        subprocess.Popen([*wtc, *label], env=guarded) as command,
        subprocess.Popen([*wtc, "--port", "0", "--no-browser"], env=guarded, stdout=subprocess.PIPE, text=True) as app,
        browser.new_context() as context,
    ):
        try:
            tab = App(context.new_page(), next(line.strip() for line in app.stdout if "?token=" in line))
            tab.open("words", project)
            tab.click("Train on these words")
            expect(tab.page.get_by_text("Texts per class")).to_be_visible(timeout=300_000)
        finally:
            app.terminate()  # not killed, so that whatever waits for the end is run too
    assert command.returncode == 0
    assert refused(guarded) == []
    assert [path for path in Path(guarded["HOME"]).rglob("*") if path.is_file()] == []


def test_a_clusters_worker_has_the_switches_before_it_loads_the_libraries(guarded):
    """It gets them by unpickling its task, which imports this module. The hub's client may be there already."""
    program = (
        "import os, sys; from huggingface_hub import constants; import wtc_core.model.streaming as task;"
        "assert constants.HF_HUB_DISABLE_TELEMETRY and os.environ['ORT_DISABLE_TELEMETRY'] == '1';"
        "import onnxruntime; onnxruntime.InferenceSession(sys.argv[1])"
    )
    graph = copy_of(Settings().encoders[1]).graph("int8")
    subprocess.run([sys.executable, "-c", program, graph], env=guarded | {"ORT_DISABLE_TELEMETRY": "0"}, check=True)
    assert refused(guarded) == []
    assert [path for path in Path(guarded["HOME"]).rglob("*") if path.is_file()] == []
