"""The settings that a question's next run will use."""

from typing import Any

from wtc_core.model.settings import Settings, settings_for
from wtc_core.project.classes import Classes
from wtc_core.project.database import ConflictError
from wtc_core.project.store import Store


class Choices:
    """Only what the user changed is kept, so that all else follows the preset."""

    def __init__(self, store: Store, classes: Classes) -> None:
        self._store, self._classes = store, classes

    def read(self) -> dict[str, Any]:
        """Arguments of `settings_for`, and `device`. The codebook holds `other` and `multi_label`."""
        return self._store.fact("choices", {})

    def settings(self) -> Settings:
        return self._settings(self.read())

    def device(self) -> str:
        return self.read().get("device", "auto")

    def kept_boilerplate(self) -> tuple[str, ...]:
        """The ids of the blocks that the user wants read, though they look like boilerplate."""
        return tuple(self._store.fact("kept boilerplate", []))

    def ignore_boilerplate(self, block_id: str, is_ignored: bool) -> None:
        with self._store.database.transaction():
            kept = set(self.kept_boilerplate())
            self._store.set_fact("kept boilerplate", sorted(kept - {block_id} if is_ignored else kept | {block_id}))

    def change(self, seen: dict[str, Any] | None = None, **changes: Any) -> None:
        """`None` puts a setting back to the preset's value."""
        with self._store.database.transaction():
            saved = self.read()
            if seen is not None and any(saved.get(n) not in (seen.get(n), new) for n, new in changes.items()):
                raise ConflictError("This setting was")
            chosen = {name: value for name, value in (saved | changes).items() if value is not None}
            self._settings(chosen)
            self._store.set_fact("choices", chosen)

    def _settings(self, chosen: dict[str, Any]) -> Settings:
        book, arguments = self._classes.read(), {name: value for name, value in chosen.items() if name != "device"}
        return settings_for(**arguments, other=book.other, multi_label=book.several)
