"""Which encoder to use, and where its files are."""

import hashlib
import json
import re
from dataclasses import astuple, dataclass, replace
from functools import cache
from pathlib import Path

from wtc_core.errors import WTCError

_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


@dataclass(frozen=True)
class EncoderSpec:
    """All that decides a text's vector."""

    name: str  # on the Hugging Face hub, or a folder
    max_tokens: int = 256
    keep_end: bool = True  # a text past the limit keeps its start and its end, where people sum up
    revision: str | None = None  # the hub's commit, or a digest of a folder's weights
    prefix: str | None = None  # what the encoder was trained to see before each text

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(astuple(self.pinned())).encode()).hexdigest()[:24]

    @property
    def folder(self) -> Path:
        return _locate(self.name, self.revision)[0]

    @property
    def pools_first_token(self) -> bool:
        pooling = self.folder / "1_Pooling" / "config.json"
        return pooling.exists() and bool(json.loads(pooling.read_bytes()).get("pooling_mode_cls_token"))

    @property
    def is_multilingual(self) -> bool:
        """Judged by its vocabulary: one language takes 30,000 to 50,000 tokens, and many take far more."""
        return json.loads((self.folder / "config.json").read_bytes()).get("vocab_size", 0) > 100_000

    def pinned(self) -> "EncoderSpec":
        """The same encoder with its revision and prefix filled in. Downloads it if need be."""
        name = str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name
        # By the whole path, since a folder in the hub's cache is named after its commit.
        usual = "query: " if re.search(r"(?i)(?<![a-z0-9])e5(?![a-z0-9])", name) else ""
        prefix = usual if self.prefix is None else self.prefix
        return replace(self, name=name, revision=_locate(name, self.revision)[1], prefix=prefix)


@cache
def _locate(name: str, revision: str | None) -> tuple[Path, str]:
    if not Path(name).is_dir():
        folder = _from_hub(name, revision)
        return folder, folder.name
    folder = Path(name)
    if not _is_complete(folder):
        raise WTCError(f"The folder {name} holds no encoder: it needs config.json and the weights.")
    digest = hashlib.sha256()
    for path in _weight_files(folder):
        with path.open("rb") as weights:
            digest.update(hashlib.file_digest(weights, "sha256").digest())
    if revision not in (None, digest.hexdigest()):
        raise WTCError(
            f"The encoder in {name} is not the one that this model was trained with. Put that one back, or train again."
        )
    return folder, digest.hexdigest()


def _from_hub(name: str, revision: str | None) -> Path:
    import huggingface_hub as hub

    try:
        # The hub is asked only for what is missing, so that everything works offline after one download.
        config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str) and _is_complete(Path(config).parent):
            return Path(config).parent
        # The small files first: weights on disk then mean that the download is whole.
        for patterns in (_SMALL_FILES, *_WEIGHTS):
            folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=patterns))
            if _is_complete(folder):
                return folder
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's
        raise WTCError(
            f"The encoder “{name}” could not be downloaded. Check the spelling of its name, that "
            "huggingface.co can be reached and that the disk has room, or give a folder that holds the encoder."
        ) from error
    raise WTCError(f"“{name}” has no PyTorch weights. Choose another encoder.")


def _weight_files(folder: Path) -> list[Path]:
    return sorted(path for pattern in _WEIGHTS for path in folder.glob(pattern))


def _is_complete(folder: Path) -> bool:
    return (folder / "config.json").exists() and bool(_weight_files(folder))
