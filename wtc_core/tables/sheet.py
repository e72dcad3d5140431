"""A sheet that is laid out for reading, as a cross-tab is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Cell:
    value: str | float | None = None
    style: dict[str, Any] = field(default_factory=dict)  # the properties of an XlsxWriter format
    span: int = 1  # how many columns it is merged over


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]  # of the columns, in characters
    frozen: tuple[int, int] = (0, 0)  # the rows and columns that stay in view
    heights: dict[int, float] = field(default_factory=dict)  # in points, of rows with wrapped text in merged cells
