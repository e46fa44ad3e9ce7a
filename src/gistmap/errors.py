"""What gistmap raises. A message is one line that names the thing, the cause and the fix."""


class GistmapError(Exception):
    """Base of every error that a user can put right."""


class UsageError(GistmapError, ValueError):
    """The call itself is wrong: an unknown method, an ending we cannot write, a size of zero."""


class InputError(GistmapError):
    """An input is missing, unreadable, or holds nothing to work with."""


class OutputError(GistmapError):
    """A result cannot be written."""


class ModelError(GistmapError):
    """A model cannot be found, fetched or loaded."""
