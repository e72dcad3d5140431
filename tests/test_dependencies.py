import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imported():
    for path in [ROOT / "app.py", *ROOT.glob("wtc_core/**/*.py"), *ROOT.glob("pages/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                yield from (module.partition(".")[0] for module in modules)


def test_what_is_imported_is_declared_and_nothing_else():
    declared = names(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    extras, needed_by_torch = {"distributed", "tsnecuda"}, {"onnxscript"}
    modules = set(imported()) - sys.stdlib_module_names - extras - {"wtc_core", "pages"}
    providers = packages_distributions()
    assert names(providers[module][0] for module in modules) == declared - needed_by_torch
