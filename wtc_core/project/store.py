"""One question's part of the database, or the project's own."""

import json
from dataclasses import dataclass
from typing import Any

from wtc_core.project.database import Database

_WHOLE_PROJECT = 0


@dataclass(frozen=True)
class Store:
    database: Database
    question: int = _WHOLE_PROJECT

    def fact(self, name: str, default: Any = None) -> Any:
        found = self.database.read("SELECT value FROM facts WHERE question = ? AND name = ?", self.question, name)
        return json.loads(found[0][0]) if found else default

    def set_fact(self, name: str, value: Any) -> None:
        self.database.write("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", self.question, name, json.dumps(value))

    def count_up(self, name: str) -> int:
        """The next number, from 1, of a counter that never goes back."""
        with self.database.transaction():
            number = self.fact(name, 0) + 1
            self.set_fact(name, number)
        return number
