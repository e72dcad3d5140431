from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Progress:
    """How far one stage of a long job has come."""

    stage: str
    done: int
    total: int
    losses: Mapping[str, float] = field(default_factory=dict)


OnProgress = Callable[[Progress], None]
"""Called often during long work. Raising from it cancels the work."""


def ignore_progress(progress: Progress) -> None:
    pass
