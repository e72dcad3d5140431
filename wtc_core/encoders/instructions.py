"""How an encoder's own files say that it is to be run. What we would run wrongly is refused."""

import json
import re
from pathlib import Path
from typing import Any

from wtc_core.errors import WTCError

POOLINGS = ("mean", "cls")
# Normalize changes a vector's length alone.
_MODULES = ("Transformer", "Pooling", "Normalize")
_FLAGS = {"cls_token": "cls", "mean_tokens": "mean"}
_E5 = re.compile(r"(?i)(?<![a-z0-9])e5(?![a-z0-9])(?![\w.-]*instruct)")
_NAME_ON_CARD = re.compile(r"(?m)^(?:- name|base_model):\s*(?:- )?(\S+)")


def read_pooling(name: str, folder: Path, prefix: str) -> str:
    """One of `POOLINGS`. A plain transformers model says nothing, and its tokens are averaged."""
    try:
        return _pooling(folder, prefix)
    except _UnsupportedError as error:
        raise WTCError(f"The encoder “{name}” {error}, which WTC Labeler cannot do. Choose another.") from None
    except (OSError, LookupError, TypeError, AttributeError) as error:
        raise WTCError(
            f"The encoder “{name}” lacks the file that says how its tokens are pooled. "
            "Copy it again, with modules.json and the folder 1_Pooling."
        ) from error


def read_prefix(folder: Path) -> str:
    """What the encoder was trained to see before each text."""
    config = _read(folder / "config_sentence_transformers.json")
    if prompt := (config.get("prompts") or {}).get(config.get("default_prompt_name")):
        return prompt
    # The e5 family needs one, and has no setting that says so.
    name = folder.parents[1].name if folder.parent.name == "snapshots" else folder.name  # the hub's cache, or not
    card = folder / "README.md"
    names = [name, _read(folder / "config.json").get("_name_or_path") or ""]
    names += _NAME_ON_CARD.findall(card.read_text("utf-8", "replace"))[:2] if card.exists() else []
    return "query: " if any(map(_E5.search, names)) else ""


def flags_first_token(folder: Path) -> bool:
    """The older way to ask for "cls", and the only one that format 1 was trained by."""
    return bool(_read(folder / "1_Pooling" / "config.json").get("pooling_mode_cls_token"))


class _UnsupportedError(Exception):
    pass


def _pooling(folder: Path, prefix: str) -> str:
    paths = {module["type"].rpartition(".")[2]: module["path"] for module in _read(folder / "modules.json")}
    if extra := [kind for kind in paths if kind not in _MODULES]:
        raise _UnsupportedError(f"needs a {extra[0]} layer applied")
    if any(folder.glob("[0-9]_Dense")):
        raise _UnsupportedError("needs a Dense layer applied")
    lowers = (_read(folder / f"{each}_config.json").get("do_lower_case") for each in ("sentence_bert", "tokenizer"))
    if next(lowers) and not next(lowers):
        raise _UnsupportedError("needs texts put in lower case before its tokenizer")
    path = folder / paths.get("Pooling", "1_Pooling") / "config.json"
    if not paths and not path.exists():
        return "mean"
    config = json.loads(path.read_bytes())
    flags = [key.removeprefix("pooling_mode_") for key, on in config.items() if key.startswith("pooling_mode_") and on]
    modes = config.get("pooling_mode") or [_FLAGS.get(flag, flag) for flag in flags] or "mean"
    mode = modes if isinstance(modes, str) else " and ".join(modes)
    if mode not in POOLINGS:
        raise _UnsupportedError(f"needs “{mode}” pooling")
    if prefix and mode == "mean" and not config.get("include_prompt", True):
        raise _UnsupportedError("needs its prompt left out of the pooling")
    return mode


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
