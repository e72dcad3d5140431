"""What must start quickly loads no library that takes seconds to import."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
_PAGE_PARTS = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts) for path in ROOT.glob("pages/*/*.py") if path.stem != "page"
]


@pytest.mark.parametrize(
    ("modules", "barred"),
    [
        (_PAGE_PARTS, {"torch", "sklearn", "transformers"}),
        (["wtc_core.cli.predict", "wtc_core.model.streaming"], {"sklearn", "transformers", "torch._dynamo"}),
    ],
    ids=["the app", "wtc predict"],
)
def test_slow_libraries_stay_unloaded(modules, barred):
    program = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not barred & set(loaded.stdout.split())
