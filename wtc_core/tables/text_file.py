"""A text file, gzipped or not: measured against the limits, then read line by line."""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from pathlib import Path

import chardet

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.size import check_bytes, check_shape, too_long

PARSE_ONCE_BYTES = 50_000_000  # A larger file is checked first and parsed again, to keep memory flat.
_FEW_BYTES = 3  # So few beyond ASCII make sense in any encoding.
_UNREADABLE = "\ufffd"
_BLOCK = 1 << 16
# Control characters that real texts have. A few would make chardet take a short file for binary.
_AS_SPACES = bytes.maketrans(b"\x0b\x0c\x1a\x1b", b"    ")
# What spreadsheets and editors save. Offering rarer encodings only adds wrong answers on short files.
_COMMONEST = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ENCODINGS = [
    *_COMMONEST,
    *("mac-roman", "koi8-r", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
]


def open_bytes(path: Path) -> io.BufferedIOBase:
    with path.open("rb") as file:
        gzipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if gzipped else path.open("rb")


class TextFile:
    def __init__(self, path: Path, encoding: str | None, *, is_json: bool = False) -> None:
        """A JSON file is often one line, and is read whole."""
        self.path = path
        self.size = self._line_ends = since_line_end = 0
        sample = b""
        for block in self._blocks():
            self.size += len(block)
            check_bytes(self.size, limits.MAX_JSON_BYTES if is_json else limits.MAX_FILE_BYTES)
            line_ends = _count_line_ends(block)
            self._line_ends += line_ends
            since_line_end = 0 if line_ends else since_line_end + len(block)
            if not is_json and since_line_end > 4 * limits.MAX_ROW_LENGTH:  # A character takes at most four bytes.
                raise too_long(f"Line {self._line_ends + 1:,}", limits.MAX_ROW_LENGTH)
            if len(sample) < _BLOCK:
                # The first line that says anything about the encoding may come late in a file too large to hold.
                sample += b"".join(line for line in block.splitlines(True) if not line.isascii() or 0 in line)
        self.encoding = (encoding or _detect(sample)).lower()
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError):
            raise WTCError(f"There is no encoding “{encoding}”. Try utf-8, cp1252 or utf-16.") from None
        start = next(self._blocks(), b"")
        kind = chardet.detect(start.translate(_AS_SPACES))["mime_type"]
        if not (kind or "text/").startswith("text/") or "\0\0" in start.decode(self.encoding, "ignore"):
            raise WTCError("It is not text, nor a table that can be read. Save it as CSV or Excel.")
        self.notes: tuple[str, ...] = ()
        if not (encoding or self.encoding.startswith("utf") or sample.isascii()):
            example = _around(sample.decode(self.encoding, "replace"), r"[^\0-\x7f]")
            self.notes = (f"Read as {self.encoding}, as in “{example}”. If that looks wrong, choose another encoding.",)

    def _blocks(self) -> Iterator[bytes]:
        with open_bytes(self.path) as file:
            while block := file.read(_BLOCK):
                yield block + file.readline(_BLOCK)

    @property
    def has_utf8_mark(self) -> bool:
        with open_bytes(self.path) as file:
            return file.read(3) == codecs.BOM_UTF8

    def check_rows(self, columns: int, *, quoted: bool = False) -> None:
        """Refuse too many rows without parsing them. If `quoted`, line breaks in quotes end no row."""
        most = min(limits.MAX_ROWS, limits.MAX_CELLS // max(columns, 1))
        rows = self._line_ends - 1
        if quoted and rows > most:
            rows, inside, row_size = -1, 0, 0
            for block in self._blocks():
                parts = block.split(b'"')
                row_ends = _count_line_ends(b" ".join(parts[inside::2]))
                rows += row_ends
                row_size = 0 if row_ends else row_size + len(block)
                if row_size > limits.MAX_ROW_LENGTH:
                    return  # A stray quote or an endless row: the parser tells which.
                inside = (inside + len(parts) - 1) % 2
                check_shape(rows, columns)
        check_shape(rows, columns)

    def lines(self) -> Iterator[str]:
        """Each line with its line end."""
        try:
            with self._open("strict") as file:
                if first := file.readline().lstrip("\ufeff"):
                    yield first
                yield from file
        except UnicodeError:
            with self._open("replace") as file:
                number, line = next(((n, line) for n, line in enumerate(file, 1) if _UNREADABLE in line), (1, ""))
            raise WTCError(
                f"Line {number:,} is not valid {self.encoding}: “{_around(line, _UNREADABLE)}”. "
                "Retype it or, if the whole file has another encoding, choose that."
            ) from None

    def _open(self, errors: str) -> io.TextIOWrapper:
        return io.TextIOWrapper(open_bytes(self.path), self.encoding, errors, newline="")  # type: ignore[arg-type]


def _detect(sample: bytes) -> str:
    # chardet rules UTF-8 out for one bad byte. Where most is good, `lines` names the line that is not.
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if 2 * sum(len(run) for run in runs if run.decode(errors="ignore").encode() == run) > sum(map(len, runs)):
        return "utf-8"
    candidates = _ENCODINGS if sum(map(len, runs)) > _FEW_BYTES else _COMMONEST
    return chardet.detect(sample.translate(_AS_SPACES), include_encodings=candidates)["encoding"] or "utf-8"


def _around(text: str, pattern: str) -> str:
    """The stretch of a line around the first match."""
    found = re.search(rf"[^\r\n]{{0,20}}{pattern}[^\r\n]{{0,20}}", text)
    return found[0].strip() if found else ""


def _count_line_ends(block: bytes) -> int:
    return block.count(b"\n") if b"\n" in block else block.count(b"\r")
