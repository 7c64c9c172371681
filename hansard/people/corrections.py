"""The user's file of corrections. It is read whenever tables are made, so it needs no run."""

import re
from collections.abc import Container
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from hansard.record.errors import HansardError

Text = Annotated[str, msgspec.Meta(pattern=r"[^\W_]")]


class Correction(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    line: int
    parliament: str = ""


class _Dated(Correction, kw_only=True):
    since: date = msgspec.field(name="from", default=date.min)
    until: date = date.max

    def __post_init__(self) -> None:
        if self.since > self.until:
            raise ValueError("`until` is before `from`")

    def covers(self, day: date) -> bool:
        return self.since <= day <= self.until


class Merge(Correction, kw_only=True):
    members: Annotated[list[Text], msgspec.Meta(min_length=2)]
    name: str = ""


class Distinct(Correction, kw_only=True):
    members: Annotated[list[Text], msgspec.Meta(min_length=2)]


class Split(_Dated, kw_only=True):
    member: Text
    name: Text
    label: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.label and (self.since, self.until) == (date.min, date.max):
            raise ValueError("a split needs `label`, `from` or `until`, to say which turns it takes")


class Holder(_Dated, kw_only=True):
    office: Text
    member: str


class Details(_Dated, kw_only=True):
    member: Text
    party: str = ""
    role: Literal["member", "other", ""] = ""
    values: dict[str, str]  # the user's own columns


class Corrections(msgspec.Struct):
    path: Path
    merges: list[Merge] = []
    distinct: list[Distinct] = []
    splits: list[Split] = []
    holders: list[Holder] = []
    details: list[Details] = []

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for entry in self.details for name in entry.values))


Kind = TypeVar("Kind", bound=Correction)
_TABLES = ("merge", "distinct", "split", "holder", "member")


def read_corrections(path: Path, taken_columns: Container[str] = ()) -> Corrections:
    """Refuses with every mistake in the file. Whether its names fit anyone is found out later."""
    if not path.exists():
        return Corrections(path)
    reader = _Reader(path, taken_columns)
    corrections = Corrections(
        path,
        reader.entries("merge", Merge),
        reader.entries("distinct", Distinct),
        reader.entries("split", Split),
        reader.entries("holder", Holder),
        reader.entries("member", Details),
    )
    if reader.mistakes:
        lines = [f"{path}, line {line}: {cause}" for line, cause in sorted(reader.mistakes)]
        raise HansardError("\n".join([*lines, "See docs/people.md."]))
    return corrections


class _Reader:
    def __init__(self, path: Path, taken_columns: Container[str]) -> None:
        from hansard.parliaments.toml_files import read_toml

        self.taken_columns = taken_columns
        self.mistakes: list[tuple[int, str]] = []
        try:
            self.tables, self.lines = read_toml(path)
        except ValueError as error:
            raise HansardError(str(error)) from None
        for name, entries in list(self.tables.items()):
            if name not in _TABLES or not isinstance(entries, list):
                self.fault(name, 1, f"each correction starts with one of [[{']], [['.join(_TABLES)}]].")
                del self.tables[name]

    def fault(self, key: str, start: int, cause: str) -> None:
        from hansard.parliaments.toml_files import line_of

        self.mistakes.append((line_of(key, self.lines, start) if key else start, cause))

    def entries(self, table: str, kind: type[Kind]) -> list[Kind]:
        headers = [at for at, line in enumerate(self.lines, 1) if re.match(rf"\s*\[\[\s*{table}\s*\]\]", line)]
        found = []
        for at, fields in enumerate(self.tables.get(table, [])):
            line = headers[at] if at < len(headers) else 1
            try:
                fields = msgspec.convert(fields, dict[str, Any])
                own = self.details(fields, line) if kind is Details else fields
                found.append(msgspec.convert({**own, "line": line}, kind))
            except msgspec.ValidationError as error:
                cause, _, path = str(error).partition(" - at ")
                key = named[1] if (named := re.search(r"`(?:\$\.)?(\w+)", path or cause)) else ""
                is_set = isinstance(fields, dict) and key in fields
                self.fault(key if is_set else "", line, f"`{key}`: {cause}." if key and path else f"{cause}.")
        return found

    def details(self, fields: dict[str, Any], line: int) -> dict[str, Any]:
        own = {key: value for key, value in fields.items() if key in ("member", "parliament", "from", "until", "role")}
        values = {key: str(value) for key, value in fields.items() if key not in own}
        for name in values:
            if name != "party" and (name in self.taken_columns or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name)):
                cause = f"{name!r} cannot be a column. Choose a new name, in lower-case letters, digits and _."
                self.fault(name, line, cause)
            elif isinstance(fields[name], list | dict):
                self.fault(name, line, f"{name} should be one text, number or date.")
        return {**own, "party": values.pop("party", ""), "values": values}
