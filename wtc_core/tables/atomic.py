"""Write a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wtc_core.errors import WTCError


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path to write to. It replaces `path` only if the block ends well."""
    target = Path(path).resolve()
    temporary = temporary_beside(target)
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, temporary)  # A private file stays private.
        temporary.replace(target)
    except OSError as error:
        raise write_error(Path(path), error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def temporary_beside(path: Path) -> Path:
    return path.resolve().with_name(f".{secrets.token_hex(6)}.tmp")


def write_error(path: Path, error: OSError) -> WTCError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        reason = "the disk is full. Free some space and try again"
    elif isinstance(error, PermissionError):
        reason = "it is read-only or open in another program. Close it in Excel, or choose another place"
    elif not path.parent.is_dir():
        reason = f"there is no folder “{path.parent}”. Create it, or choose another place"
    else:
        reason = f"{error.strerror or error}. Choose another place"
    return WTCError(f"Cannot write “{path.name}”: {reason}.")
