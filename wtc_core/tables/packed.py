"""Unpack a table from a zip or gzip file."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.size import check_bytes
from wtc_core.tables.text_file import open_bytes

_DOCUMENT_PARTS = {"[content_types].xml", "mimetype", "xl/workbook.xml"}
_NO_DATA = re.compile(r"(^|/)(__MACOSX/|\.|~\$)|(^|/)(read_?me|licen[cs]e)[^/]*$", re.IGNORECASE)


def is_plain_zip(path: Path) -> bool:
    """Workbooks and other documents are zips too."""
    with zipfile.ZipFile(path) as archive:
        return _DOCUMENT_PARTS.isdisjoint(map(str.lower, archive.namelist()))


@contextmanager
def unzipped(path: Path, suffixes: Collection[str]) -> Iterator[tuple[Path, str]]:
    """A copy of the zip's one table, and its name there."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not (name.endswith("/") or _NO_DATA.search(name))]
        tables = [name for name in names if name.lower().endswith(tuple(suffixes))]
        if not tables:
            raise WTCError("It is a zip with no table in it. Choose a CSV, Excel, SPSS, Parquet or JSON file.")
        if len(tables) > 1:
            listed = ", ".join(f"“{name[-60:]}”" for name in tables[:5]) + ", …" * (len(tables) > 5)
            raise WTCError(f"It is a zip of {len(tables):,} tables: {listed}. Unpack it, and choose one.")
        (name,) = tables
        check_bytes(archive.getinfo(name).file_size, limits.MAX_FILE_BYTES)
        try:
            member = archive.open(name)
        except RuntimeError as error:
            raise WTCError("It is a zip with a password, or packed in a rare way. Unpack it first.") from error
        kept = "".join(suffix for suffix in PurePosixPath(name.lower()).suffixes[-2:] if suffix in suffixes)
        with member, _copy(member, kept) as copy:
            yield copy, name


@contextmanager
def gunzipped(path: Path) -> Iterator[Path]:
    with open_bytes(path) as packed:
        check_bytes(packed.seek(limits.MAX_FILE_BYTES + 1), limits.MAX_FILE_BYTES)
        packed.seek(0)
        with _copy(packed, "") as copy:  # type: ignore[arg-type]
            yield copy


@contextmanager
def _copy(source: IO[bytes], suffix: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (copy := Path(folder, f"unpacked{suffix}")).open("wb") as file:
            shutil.copyfileobj(source, file)
        yield copy
