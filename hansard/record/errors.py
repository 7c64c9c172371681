"""Errors whose message is written for the user: the cause, and what to do about it."""


class HansardError(Exception):
    """A command could not do its work. The command line prints the message and exits with 1."""


class UsageError(HansardError):
    """The request itself is wrong. The command line exits with 2."""


class Refused(HansardError):
    """One record or file cannot be read. The rest of the input still can."""


class NotCurrent(HansardError):
    """The job's output is missing, or older than what is loaded."""
