"""Where on a map the classes' names go: near their texts, but hiding as few as can be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# In pixels. The browser decides a map's true width, so this is that of a narrow one.
_MAP = np.array([440, 400])
_LETTER, _PADDING, _NAME_HEIGHT = 5.6, 14, 26
_STEPS = np.stack(np.meshgrid(np.arange(-72, 73, 18), np.arange(-48, 49, 8)), -1).reshape(-1, 2)
# Hiding a whole class is as bad as standing this many pixels away from one's own.
_HIDING = 300
_MOST_POINTS = 1_000


@dataclass(frozen=True)
class Place:
    target: np.ndarray  # a point where the class is densest
    middle: np.ndarray  # of the name


def place_names(
    points: np.ndarray, members: np.ndarray, letters: Sequence[int], spans: np.ndarray
) -> list[Place | None]:
    """A place per column of `members`, first come first served. `spans` holds the map's two opposite corners."""
    scale = _MAP / (spans[1] - spans[0])
    pixels = (points - spans[0]) * scale
    # A point of a small class is a larger part of it.
    weights = np.maximum((members / members.sum(0)).max(1, initial=0), 1 / max(len(points), 1))
    stride = len(points) // _MOST_POINTS + 1
    others, weights = pixels[::stride], stride * weights[::stride]
    is_single = members.sum(1) == 1
    taken: list[tuple[np.ndarray, np.ndarray]] = []
    places: list[Place | None] = []
    for belongs, length in zip(members.T, letters, strict=True):
        # Where texts have several labels, those with only this one show best which colour is meant.
        alone = belongs & is_single
        own = pixels[alone if alone.sum() >= belongs.sum() / 10 else belongs][:200]
        target = own[(np.linalg.norm(own[:, None] - own, axis=2) < 40).sum(1).argmax()]
        half = np.array([_LETTER * length + _PADDING, _NAME_HEIGHT]) / 2
        middles = np.clip(target + _STEPS, half, _MAP - half)
        hides = (abs(middles[:, :1] - others[:, 0]) < half[0]) & (abs(middles[:, 1:] - others[:, 1]) < half[1])
        costs = _HIDING * (hides @ weights) + np.linalg.norm(middles - target, axis=1)
        for middle, its_half in taken:
            costs[(abs(middles - middle) < half + its_half).all(1)] = np.inf
        if np.isinf(costs.min()):
            places.append(None)
            continue
        taken.append((middles[costs.argmin()], half))
        places.append(Place(target / scale + spans[0], middles[costs.argmin()] / scale + spans[0]))
    return places
