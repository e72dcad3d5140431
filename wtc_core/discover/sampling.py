"""Repeatable samples of rows, which keep work bounded on a large corpus."""

import numpy as np


def at_most(rows: np.ndarray, most: int) -> np.ndarray:
    """A random choice of `most` rows, in ascending order, or all of them if there are no more."""
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def rows_by_class(members: np.ndarray) -> list[np.ndarray]:
    """The rows of each column of a rows x classes truth table."""
    rows, columns = np.divmod(np.flatnonzero(members), members.shape[1])
    ends = np.cumsum(np.bincount(columns, minlength=members.shape[1]))
    return np.split(rows[np.argsort(columns, kind="stable")], ends[:-1])
