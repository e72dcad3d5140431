"""The settings that the next run will use."""

from typing import Any

from wtc_core.model.settings import Settings, settings_for
from wtc_core.project.database import ConflictError, Database


class Choices:
    """Only what the user changed is kept, so that all else follows the preset."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self) -> dict[str, Any]:
        """Arguments of `settings_for`, and `device`."""
        return self._database.fact("choices", {})

    def settings(self) -> Settings:
        return _settings(self.read())

    def device(self) -> str:
        return self.read().get("device", "auto")

    def kept_boilerplate(self) -> tuple[str, ...]:
        """The ids of the blocks that the user wants read, though they look like boilerplate."""
        return tuple(self._database.fact("kept boilerplate", []))

    def ignore_boilerplate(self, block_id: str, is_ignored: bool) -> None:
        with self._database.transaction():
            kept = set(self.kept_boilerplate())
            self._database.set_fact("kept boilerplate", sorted(kept - {block_id} if is_ignored else kept | {block_id}))

    def change(self, seen: dict[str, Any] | None = None, **changes: Any) -> None:
        """`None` puts a setting back to the preset's value."""
        with self._database.transaction():
            saved = self.read()
            if seen is not None and any(saved.get(n) not in (seen.get(n), new) for n, new in changes.items()):
                raise ConflictError("This setting was")
            chosen = {name: value for name, value in (saved | changes).items() if value is not None}
            _settings(chosen)
            self._database.set_fact("choices", chosen)


def _settings(chosen: dict[str, Any]) -> Settings:
    return settings_for(**{name: value for name, value in chosen.items() if name != "device"})
