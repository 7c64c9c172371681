"""What a step's code says about itself: how to call it, and the types that it takes and gives."""

import inspect
import sys
from collections import abc
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from pipeline.errors import InvalidJob
from pipeline.spec import Stage
from pipeline.steps import BaseStep, Combiner, Reducer

# A reducer can serve as a combiner, and a combiner as a reducer.
METHODS = {"map": ("map",), "combine": ("combine", "reduce"), "reduce": ("reduce", "combine")}
STREAMS = (abc.Iterable, abc.Iterator, abc.Generator)
LISTS = (list, abc.Sequence, abc.Collection)


class Types(NamedTuple):
    key: Any = Any
    value: Any = Any


class Signature(NamedTuple):
    method: str | None = None  # None for a plain function.
    takes: Types = Types()
    gives: tuple[Types, ...] = ()  # By the method's word, by cleanup's and by the base class's.
    collect: Callable[[Any], Any] | None = None  # For a reducer that asks for its values as a list or a tuple.
    wants_context: bool = False


@cache
def signature(target: Any, stage: Stage, parameters: tuple[str, ...]) -> Signature:
    """Read a function or class that will be called with arguments like these."""
    function, method = _function(target, stage)
    declared = inspect.signature(function)
    wants_context = "context" in declared.parameters
    marks = [object() for _ in parameters]
    skipped = [None] if method and inspect.isfunction(inspect.getattr_static(target, method)) else []
    try:
        bound = declared.bind(*skipped, *marks, **({"context": None} if wants_context else {}))
    except TypeError:
        raise InvalidJob(
            f"{function.__qualname__} takes ({', '.join(declared.parameters)}), but would be called with "
            f"({', '.join(parameters)})." + (" Change it, or choose another --format." if stage == "map" else "")
        ) from None
    takes, gives = _from_base_class(target)
    collect = None
    if parameters[0] == "key":
        names = [name for name, argument in bound.arguments.items() if argument in marks]
        key, value = (hint(function, name) for name in names) if len(names) == 2 else (Any, Any)
        if stage != "map":
            value, collect = _element(value, function)
        takes = Types(takes.key if key is Any else key, takes.value if value is Any else value)
    yields = (_yields(function), _yields(getattr(target, "cleanup", None)), gives)
    return Signature(method, takes, yields, collect, wants_context)


def _function(target: Any, stage: Stage) -> tuple[Any, str | None]:
    if not isinstance(target, type):
        if inspect.isbuiltin(target) or inspect.isasyncgenfunction(target) or not hasattr(target, "__qualname__"):
            raise InvalidJob(f"{target!r} cannot be a step. Write a plain generator function or a class.")
        return target, None
    for method in METHODS[stage]:
        if hasattr(target, method) and not inspect.isabstract(target):
            return getattr(target, method), method
    raise InvalidJob(f"The class {target.__name__} has no {stage} method, so it cannot be the job's {stage} step.")


def hint(function: Any, name: str) -> Any:
    """One annotation, resolved alone, since others may name what is imported only for a type checker."""
    annotation = getattr(function, "__annotations__", {}).get(name, Any)
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    try:
        holder = SimpleNamespace(__annotations__={name: annotation})
        return get_type_hints(holder, vars(sys.modules["collections.abc"]) | scope)[name]
    except NameError as error:
        if name == "return":
            return Any
        raise InvalidJob(f"The type of {name} in {function.__qualname__} must be imported: {error}.") from None


def _element(values: Any, function: Any) -> tuple[Any, Callable[[Any], Any] | None]:
    if values is Any:
        return Any, None
    container, (element, *_) = get_origin(values) or values, get_args(values) or (Any,)
    if container in STREAMS:
        return element, None
    if container in LISTS:
        return element, list
    if container is tuple:
        return element, tuple
    raise InvalidJob(f"{function.__qualname__} is given many values: annotate them as Iterable[...] or list[...].")


def _yields(function: Any) -> Types:
    returned = hint(function, "return") if function else Any
    for option in (returned, *get_args(returned)):  # It may be `Iterable[...] | None`.
        if get_origin(option) in STREAMS + LISTS and get_args(option):
            pair = get_args(option)[0]
            if get_origin(pair) is tuple and len(get_args(pair)) == 2 and ... not in get_args(pair):
                return Types(*get_args(pair))
    return Types()


def _from_base_class(target: Any) -> tuple[Types, Types]:
    """What `class Total(Reducer[str, Decimal, int])` says that it takes and gives."""
    for ancestor in getattr(target, "__mro__", ()):
        for base in vars(ancestor).get("__orig_bases__", ()):
            origin, arguments = get_origin(base), get_args(base)
            if origin is Reducer:
                return Types(*arguments[:2]), Types(Any, arguments[2])
            if origin is Combiner:
                return Types(*arguments), Types(*arguments)
            if getattr(origin, "__module__", None) == BaseStep.__module__:
                return Types(), Types(*arguments)
    return Types(), Types()
