"""A step, whichever way it was written in Python, made ready to call."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from pipeline.context import Context
from pipeline.loading import load
from pipeline.signatures import Signature, signature
from pipeline.spec import Job, Stage
from pipeline.steps import BaseStep

MAPPER_PARAMETERS = {"text": ("line",), "xml": ("element",), "binary": ("name", "stream"), "pairs": ("key", "value")}


class Running(NamedTuple):
    call: Callable[..., Iterable[Any] | None]
    cleanup: Callable[[], Iterable[Any] | None] = tuple
    signature: Signature = Signature()


def parameters(job: Job, stage: Stage) -> tuple[str, ...]:
    return MAPPER_PARAMETERS[job.format] if stage == "map" else ("key", "values")


def describe(job: Job, stage: Stage) -> Signature:
    """The step's signature. Components and foreign programs take and give anything."""
    step = job.step(stage)
    return signature(load(step, job), stage, parameters(job, stage)) if isinstance(step, str) else Signature()


def holds_back(job: Job, stage: Stage) -> bool:
    """Whether the step may yield pairs after its last record."""
    step = job.step(stage)
    if isinstance(step, str):
        return getattr(load(step, job), "cleanup", BaseStep.cleanup) is not BaseStep.cleanup
    return step is not None


def start(job: Job, stage: Stage, context: Context) -> Running:
    """Make the step and run its setup. A step that the job leaves out passes its values on."""
    step = job.step(stage)
    if isinstance(step, tuple):
        from pipeline.components.flow import Flow

        flow = Flow(job, stage, parameters(job, stage))
        flow.setup(context)
        return Running(flow.run, flow.cleanup)
    if not isinstance(step, str):
        return Running(lambda key, values: ((key, value) for value in values))
    target = load(step, job)
    described = signature(target, stage, parameters(job, stage))
    call, cleanup = target, tuple
    if described.method:
        instance = target()
        instance.context = context
        getattr(instance, "setup", tuple)()
        call, cleanup = getattr(instance, described.method), getattr(instance, "cleanup", tuple)
    return Running(partial(call, context=context) if described.wants_context else call, cleanup, described)
