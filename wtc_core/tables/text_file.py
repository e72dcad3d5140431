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
_BLOCK = 1 << 16
_FEW_LETTERS = 3  # With no more than these beyond ASCII, a file makes sense in many encodings.
# What spreadsheets and editors save. Offering rarer encodings only adds wrong answers on short files.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
]


def open_bytes(path: Path) -> io.BufferedIOBase:
    with path.open("rb") as file:
        gzipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if gzipped else path.open("rb")


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.size = self._line_ends = since_line_end = 0
        sample = b""
        for block in self._blocks():
            self.size += len(block)
            check_bytes(self.size, limits.MAX_FILE_BYTES)
            line_ends = _count_line_ends(block)
            self._line_ends += line_ends
            since_line_end = 0 if line_ends else since_line_end + len(block)
            if since_line_end > 4 * limits.MAX_ROW_LENGTH:  # A character takes at most four bytes.
                raise too_long(f"Line {self._line_ends + 1:,}", limits.MAX_ROW_LENGTH)
            if len(sample) < _BLOCK:
                sample += _beyond_ascii(block)
        self.encoding = (encoding or _detect(sample)).lower()
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError):
            raise WTCError(f"There is no encoding “{encoding}”. Try utf-8, cp1252 or utf-16.") from None
        guessed = not encoding and not self.encoding.startswith("utf")
        note = f"Read as {self.encoding}. If some letters look wrong, choose another encoding."
        self.notes = (note,) if guessed else ()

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
                number = next((n for n, line in enumerate(file, 1) if "\ufffd" in line), 1)
            raise WTCError(
                f"Line {number:,} is not valid {self.encoding}. "
                "Choose the file's encoding, or save it again as “CSV UTF-8”."
            ) from None

    def _open(self, errors: str) -> io.TextIOWrapper:
        return io.TextIOWrapper(open_bytes(self.path), self.encoding, errors, newline="")  # type: ignore[arg-type]


def _beyond_ascii(block: bytes) -> bytes:
    """The lines that say anything about the encoding. The first may come late in a file too large to hold."""
    return b"".join(line for line in block.splitlines(keepends=True) if not line.isascii() or 0 in line)


def _detect(sample: bytes) -> str:
    found = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if not found:
        raise WTCError("It does not look like text. Save it as CSV or Excel, or choose its encoding.")
    read, western = sample.decode(found, "replace"), sample.decode("cp1252", "replace")
    if read != western and not found.lower().startswith("utf") and sum(byte > 127 for byte in sample) <= _FEW_LETTERS:
        raise WTCError(
            f"It has too few accented letters to tell its encoding: it could say “{_accented_word(western)}” "
            f"(cp1252) or “{_accented_word(read)}” ({found.lower()}). Choose one, or save it again as “CSV UTF-8”."
        )
    return found


def _accented_word(text: str) -> str:
    return next((word[:40] for word in re.split(r'[ \t\r\n,;"]', text) if not word.isascii()), "")


def _count_line_ends(block: bytes) -> int:
    return block.count(b"\n") if b"\n" in block else block.count(b"\r")
