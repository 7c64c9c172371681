"""Errors whose message is written for the user: the cause, and what to do about it."""

import errno

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class PipelineError(Exception):
    """A job could not be run, or failed."""


class InvalidJob(PipelineError):
    """The job is wrongly described, so it was not started."""


class TaskFailed(PipelineError):
    """A step failed. The message names the input and line, or the key, and holds the step's own traceback."""


def disk_trouble(error: OSError, folder: str) -> PipelineError:
    if error.errno in DISK_FULL:
        return PipelineError(f"The disk that holds {folder} is full ({error.strerror}). Free some space and run again.")
    return PipelineError(f"{error.filename or folder}: {error.strerror or error}. Put that right and run again.")
