"""Refusing, before it starts, a job whose steps cannot work together."""

from collections import abc
from decimal import Decimal
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from pipeline.binding import describe, parameters
from pipeline.errors import InvalidJob
from pipeline.loading import load
from pipeline.signatures import Types
from pipeline.spec import ROLES, Job, Program, Stage
from pipeline.steps import BinaryMapper, PairsMapper, XmlMapper

MAPPERS = {"xml": XmlMapper, "binary": BinaryMapper, "pairs": PairsMapper}
# A combiner may run never, once or on its own output.
HANDOVERS: tuple[tuple[Stage, Stage], ...] = (
    ("map", "reduce"),
    ("map", "combine"),
    ("combine", "combine"),
    ("combine", "reduce"),
)
ARRAYS = (list, tuple, set, frozenset, abc.Sequence, abc.Collection)


def check(job: Job) -> None:
    """Import the job's steps, and raise InvalidJob for any fault that shows without running them."""
    _check_files(job)
    for stage in ROLES:
        step = job.step(stage)
        if isinstance(step, Program):
            _check_program(job, stage, step)
        elif isinstance(step, tuple):
            from pipeline.components.flow import Flow

            Flow(job, stage, parameters(job, stage))
    if isinstance(job.mapper, str):
        _check_format(job, load(job.mapper, job))
    signatures = {stage: describe(job, stage) for stage in ROLES}
    for stage, signature in signatures.items():
        _check_readable(stage, signature.takes)
    for giver, taker in HANDOVERS:
        for gives in signatures[giver].gives:
            if job.codec == "json" and not job.map_only:
                _check_key_parts(job, f"The {ROLES[giver]} yields", gives.key)
            for what, given, wanted in zip(("keys", "values"), gives, signatures[taker].takes, strict=True):
                if not fits(given, wanted):
                    raise InvalidJob(
                        f"The {ROLES[giver]} {job.step(giver)} yields {what} of type {_name(given)}, but the "
                        f"{ROLES[taker]} {job.step(taker)} takes {_name(wanted)}. Change one to fit the other."
                    )
    if job.codec == "json":
        _check_key_parts(job, "The reducer takes", signatures["reduce"].takes.key)


def _check_files(job: Job) -> None:
    seen: dict[str, Path] = {}
    for path in map(Path, job.local_files()):
        if not path.is_file():
            raise InvalidJob(f"There is no file {path}, which the job needs. Check its path.")
        if not seen.setdefault(path.name, path).samefile(path):
            raise InvalidJob(f"{path} and {seen[path.name]} would be shipped under one name. Rename one of them.")


def _check_format(job: Job, mapper: Any) -> None:
    for name, base in MAPPERS.items():
        if name != job.format and base in getattr(mapper, "__mro__", ()):
            raise InvalidJob(f"{job.mapper} maps {name}, but the job's format is {job.format}. Set --format {name}.")


def _check_program(job: Job, stage: Stage, program: Program) -> None:
    if not program.command:
        raise InvalidJob(f"The {ROLES[stage]}'s command is empty.")
    if stage == "map" and job.format in ("xml", "binary"):
        raise InvalidJob(f"A foreign program reads lines, not {job.format}. Write this mapper in Python.")


def _check_readable(stage: Stage, takes: Types) -> None:
    for wanted in takes:
        try:
            msgspec.json.Decoder(wanted)
            found = msgspec.inspect.type_info(wanted)
        except (TypeError, NameError) as error:
            raise InvalidJob(f"The {ROLES[stage]} takes {_name(wanted)}, which cannot be read: {error}") from None
        if isinstance(found, msgspec.inspect.CustomType) and found.cls is not object:
            raise InvalidJob(f"The {ROLES[stage]} takes {_name(wanted)}, which JSON cannot carry. Use a dataclass.")


def _check_key_parts(job: Job, who: str, key: Any) -> None:
    if get_origin(key) is tuple and ... not in get_args(key):
        parts = len(get_args(key))
    elif isinstance(key, type) and issubclass(key, tuple) and hasattr(key, "_fields"):
        parts = len(key._fields)
    elif key in (str, int):
        parts = 1
    else:
        return
    if parts != job.keys:
        raise InvalidJob(f"{who} keys of {parts} part(s), but the job's keys have {job.keys}. Set --keys {parts}.")


def fits(given: Any, wanted: Any) -> bool:
    """Whether a value of one type may be read as another. What cannot be told here is checked value by value."""
    given, wanted = (getattr(side, "__supertype__", side) for side in (given, wanted))  # NewType
    if given == wanted or any(side in (Any, object) or isinstance(side, TypeVar) for side in (given, wanted)):
        return True
    source, target = get_origin(given) or given, get_origin(wanted) or wanted
    sources, targets = get_args(given), get_args(wanted)
    if source in (Union, UnionType):
        return all(fits(option, wanted) for option in sources)
    if target in (Union, UnionType):
        return any(fits(given, option) for option in targets)
    if source is Literal:
        return all(fits(type(option), wanted) for option in sources)
    if target is Literal:
        return any(fits(given, type(option)) for option in targets)
    if not isinstance(source, type) or not isinstance(target, type):
        return True
    if source in ARRAYS and target in ARRAYS:
        if source is target is tuple and sources and targets and ... not in sources + targets:
            return len(sources) == len(targets) and all(map(fits, sources, targets))
        return all(fits(one, other) for one in sources for other in targets if ... not in (one, other))
    if issubclass(source, dict) and (issubclass(target, dict) or target is abc.Mapping):
        return all(map(fits, sources, targets))
    if issubclass(source, tuple) and issubclass(target, tuple) and tuple in (source, target):
        return True
    if source is bool:
        return False
    return target in source.__mro__ or (source is int and target in (float, Decimal))


def _name(annotation: Any) -> str:
    return annotation.__name__ if isinstance(annotation, type) else str(annotation)
