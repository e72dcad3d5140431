"""The browser's half of a custom component."""

from pathlib import Path
from typing import Any


def component_sources(module_file: str) -> dict[str, Any]:
    """The HTML, CSS and JavaScript that lie beside a module under its name. Every component shows passages."""
    paths = {kind: Path(module_file).with_suffix(f".{kind}") for kind in ("html", "css", "js")}
    sources = {kind: path.read_text("utf-8") for kind, path in paths.items() if path.exists()}
    return sources | {"css": sources["css"] + Path(__file__).with_name("passages.css").read_text("utf-8")}
