"""Label texts from a few words per class."""

import os
from importlib import import_module
from typing import Any

from wtc_core.errors import WTCError

# Idle threads of torch and numpy spin by default, which slows training many times over when another program,
# such as the browser, has a core. These count only if they are set before those libraries load.
THREAD_DEFAULTS = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "4"}
for _name, _value in THREAD_DEFAULTS.items():
    os.environ.setdefault(_name, _value)

# Loaded on first use, so that `wtc --help` and the app's first page wait for no numerical library.
_LAZY = {
    "WTCClassifier": "wtc_core.model.classifier",
    "Corpus": "wtc_core.model.corpus",
    "LabelClass": "wtc_core.words.classes",
    "read_classes": "wtc_core.words.classes_file",
    "read_table": "wtc_core.tables",
}
__all__ = ["WTCError", *_LAZY]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'wtc_core' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
