"""The failures that we expect, each with a message for the user."""


class UnivocalError(Exception):
    """Wrong usage, settings or stored data. Ends the run with exit code 2."""


class CheckError(Exception):
    """One check could not run. The others go on."""


class UnreadableError(Exception):
    """One file could not be read. The message is the cause, without the path."""
