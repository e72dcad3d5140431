"""Starting the app, from a checkout or from an installed wheel."""

import runpy
import sys
from pathlib import Path


def app_folder() -> Path:
    package = Path(__file__).parent
    return package.parent if (package.parent / ".streamlit").is_dir() else package / "app"


def open_app(port: int | None, open_browser: bool) -> int:
    """Serves the app until it is stopped, and returns the exit code."""
    arguments = ["run", str(app_folder() / "app.py"), "--server.address", "127.0.0.1"]
    if port is not None:
        arguments += ["--server.port", str(port)]
    if not open_browser:
        arguments += ["--server.headless", "true"]
    try:
        sys.argv = ["streamlit", *arguments]
        runpy.run_module("streamlit", run_name="__main__")
    except SystemExit as end:
        return end.code if isinstance(end.code, int) else 1
    return 0
