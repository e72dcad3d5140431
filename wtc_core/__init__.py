"""Label texts from a few words per class."""

import os
import sys
from importlib import import_module
from typing import Any

from wtc_core.errors import WTCError

# ONNX Runtime and the hub's client report their use unless these are set when they load. Every process of ours,
# a cluster's worker included, comes through here first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
if _hub_settings := sys.modules.get("huggingface_hub.constants"):  # the user's own program loaded it before us
    vars(_hub_settings).update(HF_HUB_DISABLE_TELEMETRY=True)

# Idle threads of torch and numpy spin by default, which slows training many times over when another program,
# such as the browser, has a core. These count only if they are set before those libraries load.
THREAD_DEFAULTS = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "4"}
for _name, _value in THREAD_DEFAULTS.items():
    os.environ.setdefault(_name, _value)

# Loaded on first use, so that `wtc --help` and the app's first page wait for no numerical library.
_LAZY = {
    "WTCClassifier": "wtc_core.model.classifier",
    "Assistant": "wtc_core.assistant.assistant",
    "Corpus": "wtc_core.corpus.corpus",
    "LabelClass": "wtc_core.words.classes",
    "draft_classes": "wtc_core.discover.drafts.frame",
    "DraftedClass": "wtc_core.discover.drafts.drafted",
    "read_classes": "wtc_core.words.classes_file",
    "read_table": "wtc_core.tables",
}
__all__ = ["WTCError", *_LAZY]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'wtc_core' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
