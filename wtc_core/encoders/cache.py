"""Vectors on disk, by text and encoder, so that nothing is embedded twice and a killed job resumes."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from wtc_core.errors import WTCError

_KEYS_PER_QUERY = 900


class VectorCache:
    """One SQLite file per encoder. It holds digests of the texts, never the texts."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, texts: Sequence[str]) -> Iterator[tuple[int, np.ndarray]]:
        """The place and the vector of each text that is there and whole. `texts` are distinct."""
        with self._database() as database:
            for start in range(0, len(texts), _KEYS_PER_QUERY):
                places = {_key(text): i for i, text in enumerate(texts[start : start + _KEYS_PER_QUERY], start)}
                query = f"SELECT key, vector, checksum FROM vectors WHERE key IN ({','.join('?' * len(places))})"
                for key, vector, checksum in database.execute(query, list(places)).fetchall():
                    if isinstance(vector, bytes) and zlib.crc32(key + vector) == checksum:
                        yield places[key], np.frombuffer(vector, np.float16)

    def write(self, texts: Sequence[str], vectors: np.ndarray) -> None:
        pairs = zip(map(_key, texts), map(np.ndarray.tobytes, vectors), strict=True)
        rows = [(key, vector, zlib.crc32(key + vector)) for key, vector in pairs]
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(self._connect()) as database, database:
                yield database
        except sqlite3.OperationalError as error:
            raise WTCError(
                f"The texts' vectors could not be saved in {self._path.parent} ({error}). "
                "Free some disk space and try again: what was saved is kept."
            ) from error
        except sqlite3.DatabaseError:
            self._path.unlink(missing_ok=True)

    def _connect(self) -> sqlite3.Connection:
        """Opens the file, afresh if it is not a database any more."""
        database = sqlite3.connect(self._path, timeout=60)
        try:
            # A power cut can then cost the cache, which is made again, but no write waits for the disk.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, checksum)")
        except sqlite3.DatabaseError as error:
            database.close()
            if isinstance(error, sqlite3.OperationalError):
                raise
            self._path.unlink()
            return self._connect()
        return database


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
