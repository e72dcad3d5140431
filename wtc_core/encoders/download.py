"""Encoders from the Hugging Face hub. It is asked only for what is missing, so one download serves offline."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub import errors

from wtc_core.encoders.files import SMALL_FILES, WEIGHTS, damaged_files, missing_part
from wtc_core.errors import WTCError


def fetch_encoder(name: str, revision: str | None) -> Path:
    """Its folder in the hub's cache, which other programs share and may have filled only in part."""
    with _plain_errors(name):
        config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str):
            folder = Path(config).parent
        else:
            folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=list(SMALL_FILES)))
        for path in {*damaged_files(folder), *_wrong_sizes(name, folder)}:
            hub.hf_hub_download(name, path.relative_to(folder).as_posix(), revision=folder.name, force_download=True)
        if missing_part(folder) or not (folder / "tokenizer_config.json").exists():
            _complete(name, folder, SMALL_FILES)
        for pattern in WEIGHTS:
            if missing_part(folder) == "weights" or any(folder.glob(pattern.replace("*", "-*-of-*"))):
                _complete(name, folder, [pattern])
    if part := missing_part(folder):
        lacks = "PyTorch weights" if part == "weights" else part
        raise WTCError(f"“{name}” has no {lacks}, so it is not an encoder that can be used here. Choose another.")
    return folder


def fetch_instructions(name: str, folder: Path) -> None:
    """Afterwards, a small file that is not in `folder` is one that the encoder does not have."""
    if not ((folder / "modules.json").exists() and (folder / "1_Pooling" / "config.json").exists()):
        with _plain_errors(name):
            _complete(name, folder, SMALL_FILES)


def _complete(name: str, folder: Path, patterns: Sequence[str]) -> None:
    # Not left to `snapshot_download`: when it cannot reach the hub, it hands back whatever is on disk.
    paths = _listed_sizes(name, folder) or hub.list_repo_files(name, revision=folder.name)
    wanted = [path for path in paths if any(fnmatch(path, pattern) for pattern in patterns)]
    if not _listed_sizes(name, folder):
        hub.snapshot_download(name, revision=folder.name, allow_patterns="config.json")  # saves the list of files
    for path in wanted:
        if not (folder / path).exists():
            hub.hf_hub_download(name, path, revision=folder.name)


def _listed_sizes(name: str, folder: Path) -> dict[str, int]:
    try:
        return {file.path: file.size for file in hub.get_cached_repo_tree(name, revision=folder.name)}
    except errors.CachedRepoTreeNotFoundError:
        return {}


def _wrong_sizes(name: str, folder: Path) -> list[Path]:
    sizes = {folder / path: size for path, size in _listed_sizes(name, folder).items()}
    used = (path for path in sizes if any(map(path.match, (*SMALL_FILES, *WEIGHTS))))
    return [path for path in used if path.exists() and path.stat().st_size != sizes[path]]


@contextmanager
def _plain_errors(name: str) -> Iterator[None]:
    try:
        yield
    except errors.HFValidationError as error:
        raise WTCError(f"There is no folder “{name}”, and that is not a name on the hub. Check it.") from error
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's
        raise WTCError(f"The encoder “{name}” could not be downloaded: {_cause(error)}.") from error


def _cause(error: BaseException) -> str:
    """The client wraps what went wrong in errors of its own, so the innermost says most."""
    chain = [error]
    while (inner := chain[-1].__cause__) and inner not in chain:
        chain.append(inner)
    for each in chain:
        if isinstance(each, errors.GatedRepoError):
            return "its owner asks you to accept terms. Do that on huggingface.co, then run `hf auth login`"
        if isinstance(each, errors.RepositoryNotFoundError):
            return "there is no such folder, and the hub has no public model of that name. Check the spelling"
        if isinstance(each, errors.RevisionNotFoundError):
            return "the hub no longer has the revision that is needed. Train again with another encoder"
        if getattr(each, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            return f"the disk with {hub.constants.HF_HUB_CACHE} is full. Free some space, or set HF_HOME"
        if isinstance(each, PermissionError) and each.filename:
            return f"{each.filename} may not be written. Set HF_HOME to a folder of your own"
    if hub.is_offline_mode():
        return "HF_HUB_OFFLINE forbids downloads, and it is not whole on this computer. Unset that, or give its folder"
    detail = str(chain[-1]).strip().partition("\n")[0].rstrip(".") or type(chain[-1]).__name__
    if "CERTIFICATE_VERIFY_FAILED" in detail:
        return "the connection's certificate is not trusted. Behind a firm's proxy, set SSL_CERT_FILE to the firm's"
    return (
        f"the connection to {hub.constants.ENDPOINT} failed ({detail}). Check the network and any proxy, "
        "and try again. Or give a folder that holds the encoder"
    )
