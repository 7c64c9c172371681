"""The one driver of every configured step."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from pipeline.components import Component, Record
from pipeline.components.standard import STANDARD
from pipeline.context import Context
from pipeline.errors import InvalidJob, PipelineError
from pipeline.loading import load
from pipeline.signatures import hint
from pipeline.spec import Job, Stage


class Flow:
    """A stage's components. The first record has the names that a function's parameters would: `line`, `key`..."""

    def __init__(self, job: Job, stage: Stage, fields: tuple[str, ...]) -> None:
        tables = job.step(stage)
        assert isinstance(tables, tuple)
        if not tables:
            raise InvalidJob(f"The {stage} step's list of components is empty.")
        if stage != "map" and job.combiner is not None and any(table.get("use") == "count" for table in tables):
            raise InvalidJob("With a combiner, count would count partial results. Emit 1 for each record and use sum.")
        self._fields = fields
        self._labels = [f"{stage} component {number} ({table.get('use')})" for number, table in enumerate(tables, 1)]
        self._components = [_make(table, label, job) for table, label in zip(tables, self._labels, strict=True)]

    def setup(self, context: Context) -> None:
        for component in self._components:
            component.context = context
            component.setup()

    def run(self, *arguments: Any) -> Iterator[tuple[Any, Any]]:
        return self._from(0, [dict(zip(self._fields, arguments, strict=True))])

    def cleanup(self) -> Iterator[tuple[Any, Any]]:
        for index, component in enumerate(self._components):
            yield from self._from(index + 1, component.cleanup() or ())

    def _from(self, start: int, records: Iterable[Record]) -> Iterator[tuple[Any, Any]]:
        for index in range(start, len(self._components)):
            records = self._through(index, records)
        for record in records:
            if not isinstance(record, dict) or "key" not in record or "value" not in record:
                raise PipelineError(f"What left {self._labels[-1]} has no key and value. End the list with emit.")
            yield record["key"], record["value"]

    def _through(self, index: int, records: Iterable[Record]) -> Iterator[Record]:
        process = self._components[index].process
        for record in records:
            try:
                results = process(record) or ()
                yield from [results] if isinstance(results, dict) else results
            except Exception as error:
                error.add_note(f"In {self._labels[index]}.")
                raise


class _Function(Component):
    def __init__(self, function: Any, settings: dict[str, Any]) -> None:
        self._function = function
        self._settings = settings

    def setup(self) -> None:
        if "context" in inspect.signature(self._function).parameters:
            self._settings["context"] = self.context

    def process(self, record: Record) -> Any:
        return self._function(record, **self._settings)


def _make(table: dict[str, Any], label: str, job: Job) -> Component:
    settings = dict(table)
    use = str(settings.pop("use", ""))
    if ":" not in use and use not in STANDARD:
        raise InvalidJob(f"In {label}, `use` must be file.py:name, module:name or one of: {', '.join(STANDARD)}.")
    target = STANDARD.get(use) or load(use, job)
    is_class = isinstance(target, type)
    if is_class and (not issubclass(target, Component) or inspect.isabstract(target)):
        raise InvalidJob(f"In {label}, the class must extend pipeline.components.Component and define process.")
    declared = inspect.signature(target)
    known = [name for name in list(declared.parameters)[0 if is_class else 1 :] if name != "context"]
    try:
        declared.replace(parameters=[declared.parameters[name] for name in known]).bind(**settings)
    except TypeError as error:
        raise InvalidJob(f"In {label}: {error}. Its settings are: {', '.join(known) or 'none'}.") from None
    for name, value in settings.items():
        try:
            settings[name] = msgspec.convert(value, hint(target.__init__ if is_class else target, name))
        except msgspec.ValidationError as error:
            raise InvalidJob(f"In {label}, the setting {name} is wrong: {error}.") from None
    try:
        return target(**settings) if is_class else _Function(target, settings)
    except ValueError as error:
        raise InvalidJob(f"In {label}: {error}") from error
