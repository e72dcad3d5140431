"""The manual's examples run as written, with the real encoders."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from wtc_core.cli import main
from wtc_core.cli.arguments import build_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python") or blocks(page, "console")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "assets/sample", tmp_path / "assets/sample")
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "python"):
        exec(block, {})
    for command in re.findall(r"^\$ wtc (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        assert main(shlex.split(command)) == 0


@pytest.mark.parametrize("command", ["label", "predict", "coverage", "themes"])
def test_every_option_is_in_the_manual(command, capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help", "--output"}
    assert options <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/cli.md").read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_source_files_that_are_named_exist(page):
    sources = [
        path for folder in ("wtc_core", "pages", "benchmarks", "tests") for path in (ROOT / folder).rglob("*.py")
    ]
    named = set(re.findall(r"`([\w/]+\.py)`", page.read_text(encoding="utf-8")))
    assert {name for name in named if not any(path.match(name) for path in [ROOT / "app.py", *sources])} == set()
