class WTCError(ValueError):
    """A problem that the user can fix. The message names the cause and the way out, and is shown as it is."""
