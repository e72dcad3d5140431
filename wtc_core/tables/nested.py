"""Show the keys of nested objects as columns, such as `data.text`."""

from collections.abc import Collection, Mapping
from typing import Any

_MOST_KEYS = 200  # An object with more is a lookup, such as a count per word, and stays one cell.
_DEEPEST = 10

KeyPath = tuple[str, ...]


class Shape:
    """The keys met so far in one place of the records, in the order met."""

    def __init__(self) -> None:
        self.keys: dict[str, Shape] = {}
        self._is_whole = False

    def add(self, record: Mapping[str, Any], depth: int = 0) -> None:
        for key, value in record.items():
            inner = self.keys.get(key) or self.keys.setdefault(key, Shape())
            if inner._is_whole or value is None:
                continue
            if isinstance(value, dict) and depth < _DEEPEST:
                inner.add(value, depth + 1)
            elif inner.keys and not value:  # Some programs write an empty object as [] or "".
                continue
            elif value or value == 0:
                inner._is_whole = True
            if inner._is_whole or len(inner.keys) > _MOST_KEYS:
                inner.keys, inner._is_whole = {}, True

    def paths(self) -> list[KeyPath]:
        """The way to each column."""
        paths: list[KeyPath] = []
        for key, inner in self.keys.items():
            can_open = inner.keys and not keys_under(key, self.keys)
            paths += [(key, *rest) for rest in inner.paths()] if can_open else [(key,)]
        return paths


def keys_under(key: str, names: Collection[str]) -> list[str]:
    return [name for name in names if name.startswith(f"{key}.")]


def value_at(record: Any, path: KeyPath) -> Any:
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record
