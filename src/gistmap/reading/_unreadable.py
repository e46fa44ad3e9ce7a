"""How a reader gives up on one file."""


class Unreadable(Exception):
    """Its message is the reason and the fix, as in "damaged. Export it again"."""
