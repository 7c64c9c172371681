"""Errors whose message is written for the user: the cause, and what to do about it."""


class PipelineError(Exception):
    """A job could not be run, or failed."""


class InvalidJob(PipelineError):
    """The job is wrongly described, so it was not started."""


class TaskFailed(PipelineError):
    """A step failed. The message names the input and line, or the key, and holds the step's own traceback."""
