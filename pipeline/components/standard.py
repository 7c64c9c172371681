"""The components that a job can use by a bare name. Wherever one names a field, `a.b.0` reaches inside it."""

import ast
import linecache
import math
import re
import zlib
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

import msgspec

from pipeline.components import Component, Record
from pipeline.errors import PipelineError
from pipeline.formats.text import read_lines

UNSET: Any = object()


def get(record: Record, path: str, default: Any = UNSET) -> Any:
    if path in record:
        return record[path]
    value: Any = record
    try:
        for part in path.split("."):
            value = value[int(part)] if isinstance(value, list | tuple) else value[part]
    except (LookupError, TypeError, ValueError):
        if default is UNSET:
            raise PipelineError(f"The record has no field {path}. It has: {', '.join(record)}.") from None
        return default
    return value


def parse_json(record: Record, field: str = "line") -> Iterator[Record]:
    """Replace a field by the fields of the JSON object in it. It reads JSON Lines, or an array of an object a line."""
    text = get(record, field).strip().removeprefix("[").removesuffix("]").strip().strip(",")
    try:
        objects = msgspec.json.decode(f"[{text}]", type=list[dict[str, Any]])
    except msgspec.DecodeError as error:
        raise PipelineError(f"{field} is not a JSON object ({error}). Put each object on one line.") from None
    others = {name: value for name, value in record.items() if name != field}
    return (others | parsed for parsed in objects)


def select(record: Record, fields: list[str] | dict[str, str]) -> Iterator[Record]:
    """Keep only these fields. As a table, they are renamed: new = "old"."""
    paths = fields if isinstance(fields, dict) else {path: path for path in fields}
    yield {name: get(record, path) for name, path in paths.items()}


class Filter(Component):
    """Keep the records whose field passes every test given, or with `drop` those whose field does not.

    A field that is missing is an error, since it is often a slip of the pen, unless it is `optional`.
    """

    def __init__(
        self,
        field: str,
        equals: Any = UNSET,
        one_of: list[Any] | None = None,
        in_file: str | None = None,
        matches: str | None = None,
        at_least: Any = None,
        at_most: Any = None,
        drop: bool = False,
        optional: bool = False,
    ) -> None:
        self._field, self._in_file, self._drop, self._optional = field, in_file, drop, optional
        self._listed: set[str] = set()
        pattern = _pattern(matches or "")
        tests = [
            (equals is not UNSET, lambda value: value == equals),
            (one_of is not None, lambda value: value in (one_of or ())),
            (in_file is not None, lambda value: str(value) in self._listed),
            (matches is not None, lambda value: pattern.search(str(value))),
            (at_least is not None, lambda value: value >= at_least),
            (at_most is not None, lambda value: value <= at_most),
        ]
        self._tests: list[Any] = [test for given, test in tests if given] or [bool]

    def setup(self) -> None:
        if self._in_file:
            self._listed = {line.strip() for line in read_lines(self.context.file(self._in_file))}

    def process(self, record: Record) -> Iterator[Record]:
        value = get(record, self._field, None if self._optional else UNSET)
        if (value is not None and all(test(value) for test in self._tests)) != self._drop:
            yield record


class Words(Component):
    """Yield the record once for each word in a field, with that word as `into`."""

    def __init__(
        self, field: str = "line", into: str = "word", pattern: str = r"\w+(?:['’-]\w+)*", lower: bool = False
    ) -> None:
        self._field, self._into, self._pattern, self._lower = field, into, _pattern(pattern), lower

    def process(self, record: Record) -> Iterator[Record]:
        for match in self._pattern.finditer(get(record, self._field)):
            yield record | {self._into: match[0].lower() if self._lower else match[0]}


def emit(record: Record, key: str | list[str] = "key", value: str | list[str] | int = 1) -> Iterator[Record]:
    """Make the pair. The key is one field or several; the value is a field, an object of several, or a number."""
    made: Any = value
    if not isinstance(value, int):
        made = get(record, value) if isinstance(value, str) else {path: get(record, path) for path in value}
    yield {"key": get(record, key) if isinstance(key, str) else tuple(get(record, part) for part in key), "value": made}


def count(record: Record) -> Iterator[Record]:
    """The number of a key's values."""
    yield {"key": get(record, "key"), "value": sum(1 for _ in get(record, "values"))}


def add_up(record: Record, field: str | None = None) -> Iterator[Record]:
    """The sum of a key's values, or of one field of each."""
    whole = fractional = 0

    def fractions() -> Iterator[float]:
        nonlocal whole, fractional
        for value in get(record, "values"):
            number = get(value, field) if field and isinstance(value, dict) else value
            if isinstance(number, int):
                whole += number
            elif isinstance(number, float):
                fractional += 1
                yield number
            else:
                raise PipelineError(f"Only numbers can be added, not {number!r:.80}.")

    rest = math.fsum(fractions())
    yield {"key": get(record, "key"), "value": whole + rest if fractional else whole}


class Script(Component):
    """Run Python on each record, which it sees as `record`, beside `context` and a reducer's `key` and `values`.

    A script that uses `emit(key, value)` passes on only what it emits. Any other passes on `record`, unless None.
    """

    def __init__(self, code: str) -> None:
        code = dedent(code)
        name = f"<script {zlib.crc32(code.encode()):08x}>"
        try:
            self._code = compile(code, name, "exec")
        except SyntaxError as error:
            raise ValueError(f"line {error.lineno} of the script is not Python: {error.msg}.") from None
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)  # For tracebacks.
        self._emits = any(isinstance(node, ast.Name) and node.id == "emit" for node in ast.walk(ast.parse(code)))

    def process(self, record: Record) -> list[Record]:
        emitted: list[Record] = []
        scope: Record = {name: record[name] for name in ("key", "value", "values") if name in record}
        scope |= {"record": record, "context": self.context}
        scope["emit"] = lambda key, value: emitted.append({"key": key, "value": value})
        exec(self._code, scope)
        return emitted if self._emits or scope["record"] is None else [scope["record"]]


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression: {error}.") from None


STANDARD: dict[str, Any] = {
    "parse_json": parse_json,
    "select": select,
    "filter": Filter,
    "words": Words,
    "emit": emit,
    "count": count,
    "sum": add_up,
    "script": Script,
}
