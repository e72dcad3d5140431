"""Any error, in words for the user."""

import errno

from wtc_core.errors import WTCError


def known_cause(error: Exception) -> str | None:
    """None for a fault in the product, whose traceback belongs in the terminal."""
    if isinstance(error, WTCError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs, or split the file, and try again."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "This could not be saved: the disk is full. Free some space and try again."
    return None


UNKNOWN_CAUSE = "Something went wrong inside WTC Labeler. Your work is saved; the terminal shows the details."
