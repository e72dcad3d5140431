"""Refuse tables past the limits."""

from wtc_core import limits
from wtc_core.errors import WTCError


def check_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise WTCError(f"It holds more than the limit of {limit / 1e9:g} GB. Split it into smaller files.")


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, limits.MAX_ROWS, "rows"),
        (columns, limits.MAX_COLUMNS, "columns"),
        (rows * columns, limits.MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise WTCError(f"It has more than the limit of {limit:,} {unit}. Split it, or delete what you do not need.")


def too_long(what: str, limit: int) -> WTCError:
    return WTCError(f"{what} is longer than the limit of {limit:,} characters. Shorten or remove it.")
