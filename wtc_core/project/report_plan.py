"""What the user has chosen and written for a question's report."""

from collections.abc import Iterable, Mapping, Sequence

from wtc_core.project.codebook import Codebook
from wtc_core.project.files import Files
from wtc_core.project.store import Store


class MarkedRows:
    """In the order in which they were marked. A mark stays with its text when files come and go."""

    def __init__(self, store: Store, files: Files, name: str) -> None:
        self._store, self._files, self._name = store, files, name

    def read(self) -> list[int]:
        files = self._files.all()
        rows = (files.row(*address) for address in self._store.fact(self._name, []))
        return [row for row in rows if row is not None]

    def mark(self, rows: Iterable[int], is_marked: bool = True) -> None:
        with self._store.database.transaction():
            files, changed = self._files.all(), dict.fromkeys(rows)
            marked = [*(row for row in self.read() if row not in changed), *(changed if is_marked else ())]
            self._store.set_fact(self._name, [files.address(row) for row in marked])

    def move(self, old_file: int, new_file: int, places: Mapping[int, int]) -> None:
        moved = [
            (new_file, places[place]) if file == old_file else (file, place)
            for file, place in self._store.fact(self._name, [])
            if file != old_file or place in places
        ]
        self._store.set_fact(self._name, moved)


class ReportPlan:
    def __init__(self, store: Store, files: Files) -> None:
        self._store = store
        self.starred = MarkedRows(store, files, "starred")
        self.struck = MarkedRows(store, files, "struck")  # never to be picked as quotes

    def title(self) -> str:
        return self._store.fact("report title", "")

    def set_title(self, title: str) -> None:
        self._store.set_fact("report title", " ".join(title.split()))

    def breakdowns(self) -> list[str] | None:
        """Nothing until the user picks some."""
        return self._store.fact("report breakdowns")

    def set_breakdowns(self, columns: Sequence[str]) -> None:
        self._store.set_fact("report breakdowns", list(columns))

    def has_texts(self) -> bool:
        return self._store.fact("report has texts", True)

    def set_has_texts(self, has_texts: bool) -> None:
        self._store.set_fact("report has texts", has_texts)

    def masks_starred(self) -> bool:
        return self._store.fact("report masks starred", True)

    def set_masks_starred(self, is_masked: bool) -> None:
        self._store.set_fact("report masks starred", is_masked)

    def lines(self, book: Codebook) -> dict[str, str]:
        """By the name of each theme, and of each class without one. A line follows its classes through a renaming."""
        saved, headings = self._saved_lines(), _headings(book)
        by_name = {name: line for name, _, line in saved}
        renamed = {ids: line for name, ids, line in saved if name not in headings}
        return {name: by_name.get(name) or renamed.get(ids, "") for name, ids in headings.items()}

    def set_line(self, book: Codebook, heading: str, line: str) -> None:
        with self._store.database.transaction():
            headings, lines = _headings(book), self.lines(book) | {heading: " ".join(line.split())}
            # Those of deleted classes wait for an Undo.
            gone = [
                each for each in self._saved_lines() if each[0] not in headings and each[1] not in headings.values()
            ]
            self._store.set_fact("report lines", gone + [(name, ids, lines[name]) for name, ids in headings.items()])

    def _saved_lines(self) -> Sequence[tuple[str, tuple[int, ...], str]]:
        return [(name, tuple(ids), line) for name, ids, line in self._store.fact("report lines", [])]


def _headings(book: Codebook) -> dict[str, tuple[int, ...]]:
    headings: dict[str, tuple[int, ...]] = {}
    for class_id, each in sorted(book.by_id.items()):
        name = each.parent or each.name
        headings[name] = (*headings.get(name, ()), class_id)
    return headings
