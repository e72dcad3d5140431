"""Which encoder to use, and where its files are."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wtc_core.encoders.files import damaged_files, missing_part, setup_digest, weights_digest
from wtc_core.encoders.instructions import POOLINGS, read_pooling, read_prefix
from wtc_core.encoders.known import KNOWN, recognise
from wtc_core.errors import WTCError


@dataclass(frozen=True)
class EncoderSpec:
    """All that decides a text's vector. `pinned` fills in what is None."""

    name: str  # on the Hugging Face hub, or a folder
    max_tokens: int = 256
    keep_end: bool = True  # a text past the limit keeps its start and its end, where people sum up
    revision: str | None = None  # the hub's commit, or a digest of a folder's weights
    prefix: str | None = None  # what the encoder was trained to see before each text
    pooling: str | None = None  # "mean" of the tokens' vectors, or "cls" for the first token's

    def __post_init__(self) -> None:
        if self.pooling not in (None, *POOLINGS):
            raise WTCError(f"There is no pooling “{self.pooling}”. Choose from: {', '.join(POOLINGS)}.")

    @property
    def key(self) -> str:
        """The same for encoders that give the same vectors, wherever their files lie."""
        spec = self.pinned()
        return _short_digest(spec.files_key, spec.max_tokens, spec.keep_end, spec.prefix, spec.pooling)

    @property
    def files_key(self) -> str:
        return _locate(self.name, self.revision).key

    @property
    def folder(self) -> Path:
        return _locate(self.name, self.revision).folder

    @property
    def is_multilingual(self) -> bool:
        """Judged by its vocabulary: one language takes 30,000 to 50,000 tokens, and many take far more."""
        return json.loads((self.folder / "config.json").read_bytes()).get("vocab_size", 0) > 100_000

    def pinned(self) -> "EncoderSpec":
        """The same encoder with its revision, prefix and pooling filled in. Downloads it if need be."""
        name = str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name
        folder, revision, _ = _locate(name, self.revision)
        prefix, pooling = self.prefix, self.pooling
        if known := recognise(revision):
            prefix, pooling = known.prefix if prefix is None else prefix, pooling or known.pooling
        elif prefix is None or pooling is None:
            prefix, pooling = _instructions(name, folder, prefix, pooling)
        return replace(self, name=name, revision=revision, prefix=prefix, pooling=pooling)


class _Files(NamedTuple):
    folder: Path
    revision: str
    key: str


def _locate(name: str, revision: str | None) -> _Files:
    if not Path(name).is_dir():
        return _on_hub(name, revision or (KNOWN[name].commit if name in KNOWN else None))
    files = _in_folder(Path(name).resolve())
    known = recognise(files.revision)
    if revision not in (None, files.revision, known and known.commit):
        raise WTCError(
            f"The encoder in {name} is not the one that this model was trained with. Put that one back, or train again."
        )
    return files


@cache
def _on_hub(name: str, revision: str | None) -> _Files:
    from wtc_core.encoders.download import fetch_encoder

    folder = fetch_encoder(name, revision)
    return _Files(folder, folder.name, _short_digest(folder.name))


@cache
def _in_folder(folder: Path) -> _Files:
    if part := missing_part(folder):
        raise WTCError(
            f"The folder {folder} holds no encoder: it has no {part}. It needs config.json, the weights and the "
            "tokenizer's files, so copy the whole folder."
        )
    if damaged := damaged_files(folder):
        raise WTCError(f"The encoder's file {damaged[0]} is cut off or damaged. Copy it again.")
    revision = weights_digest(folder)
    return _Files(folder, revision, _short_digest(revision, setup_digest(folder)))


@cache
def _instructions(name: str, folder: Path, prefix: str | None, pooling: str | None) -> tuple[str, str]:
    if not Path(name).is_dir():
        from wtc_core.encoders.download import fetch_instructions

        fetch_instructions(name, folder)
    prefix = read_prefix(folder) if prefix is None else prefix
    return prefix, pooling or read_pooling(name, folder, prefix)


def _short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
