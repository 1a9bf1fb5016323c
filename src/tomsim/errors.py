"""The failures that users see as a message instead of a traceback."""


class TomsimError(Exception):
    """Base class of tomsim's own errors."""


class InputError(TomsimError):
    """A file, option or folder cannot be used. The message names the place and the cause."""


class RunStopped(TomsimError):
    """A run ended early. What was finished is stored, and the same command resumes it."""
