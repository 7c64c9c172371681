"""The user's corrections to the roster. They are read whenever tables are made, so they need no run."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import msgspec

from hansard.people.names import name_key, name_parts, slug_of
from hansard.people.roster import Member, Roster, Sighting, office_key
from hansard.record.errors import HansardError
from hansard.record.sitting import Label
from hansard.record.words import fold

Text = Annotated[str, msgspec.Meta(pattern=r"[^\W_]")]


class _Entry(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    line: int
    parliament: str = ""


class _Dated(_Entry, kw_only=True):
    since: date = msgspec.field(name="from", default=date.min)
    until: date = date.max

    def __post_init__(self) -> None:
        if self.since > self.until:
            raise ValueError("`until` is before `from`")

    def covers(self, day: date) -> bool:
        return self.since <= day <= self.until


class Merge(_Entry, kw_only=True):
    members: Annotated[list[Text], msgspec.Meta(min_length=2)]
    name: str = ""


class Split(_Dated, kw_only=True):
    member: Text
    name: Text
    label: str = ""


class Holder(_Dated, kw_only=True):
    office: Text
    member: Text


class Columns(_Dated, kw_only=True):
    member: Text
    values: dict[str, str]


class Corrections(msgspec.Struct):
    path: Path
    merges: list[Merge] = []
    splits: list[Split] = []
    holders: list[Holder] = []
    details: list[Columns] = []

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for entry in self.details for name in entry.values))

    def fail(self, line: int, cause: str) -> NoReturn:
        raise HansardError(f"{self.path}, line {line}: {cause}")

    @classmethod
    def read(cls, path: Path, taken_columns: Container[str] = ()) -> "Corrections":
        corrections = cls(path)
        if not path.exists():
            return corrections
        reader = _Reader(corrections, taken_columns)
        corrections.merges = reader.entries("merge", Merge)
        corrections.splits = reader.entries("split", Split)
        corrections.holders = reader.entries("holder", Holder)
        corrections.details = reader.entries("member", Columns)
        return corrections


Entry = TypeVar("Entry", bound=_Entry)


class _Reader:
    def __init__(self, corrections: Corrections, taken_columns: Container[str]) -> None:
        from hansard.parliaments.toml_files import line_of, read_toml

        self.corrections, self.taken_columns = corrections, taken_columns
        try:
            self.tables, self.lines = read_toml(corrections.path)
        except ValueError as error:
            raise HansardError(str(error)) from None
        self.line_of: Callable[[str, int], int] = lambda key, start: line_of(key, self.lines, start)
        for name, entries in self.tables.items():
            if name not in ("merge", "split", "holder", "member") or not isinstance(entries, list):
                cause = "each correction starts with [[merge]], [[split]], [[holder]] or [[member]]."
                corrections.fail(self.line_of(name, 1), cause)

    def entries(self, table: str, kind: type[Entry]) -> list[Entry]:
        headers = [at for at, line in enumerate(self.lines, 1) if re.match(rf"\s*\[\[\s*{table}\s*\]\]", line)]
        found = []
        for at, fields in enumerate(self.tables.get(table, [])):
            line = headers[at] if at < len(headers) else self.line_of(table, 1)
            try:
                fields = msgspec.convert(fields, dict[str, Any])
                found.append(
                    msgspec.convert({**(self.columns(fields, line) if kind is Columns else fields), "line": line}, kind)
                )
            except msgspec.ValidationError as error:
                cause, _, path = str(error).partition(" - at ")
                key = re.search(r"`(?:\$\.)?(\w+)", path or cause)
                named = f"`{key[1]}`: " if key and path else ""
                at_fault = self.line_of(key[1], line) if key and key[1] in fields else line
                self.corrections.fail(at_fault, f"{named}{cause}. See docs/people.md.")
        return found

    def columns(self, fields: dict[str, Any], line: int) -> dict[str, Any]:
        own = {key: value for key, value in fields.items() if key in ("member", "parliament", "from", "until")}
        values = {key: value for key, value in fields.items() if key not in own}
        for name in values:
            if name in self.taken_columns or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
                cause = f"{name!r} cannot be a column. Choose a new name, in lower-case letters, digits and _."
                self.corrections.fail(self.line_of(name, line), cause)
            if isinstance(values[name], list | dict):
                self.corrections.fail(self.line_of(name, line), f"{name} should be one text, number or date.")
        return {**own, "values": {name: str(value) for name, value in values.items()}}


class CorrectedRoster:
    """Splits apply first, then holders, then merges; so a merge can name what the others made."""

    def __init__(self, rosters: Mapping[str, Roster], corrections: Corrections) -> None:
        self.rosters, self.corrections = rosters, corrections
        self.known = {member: name for name, roster in rosters.items() for member in roster.everyone()}
        self.splits: dict[Member, list[tuple[Split, Member]]] = {}
        self.holders: dict[Member, list[tuple[Holder, Member]]] = {}
        self.merged: dict[Member, Member] = {}
        for split in corrections.splits:
            self._add_split(split)
        for holder in corrections.holders:
            self._add_holder(holder)
        for merge in corrections.merges:
            self._add_merge(merge)
        self.details: dict[str, list[Columns]] = {}
        for entry in corrections.details:
            member = self._find(entry.member, entry)
            self.details.setdefault(self.merged.get(member, member).member_id, []).append(entry)
        self.columns = corrections.columns

    def members(self, parliament: str, day: date, sightings: Iterable[Sighting]) -> list[Member]:
        roster, ordinal = self.rosters[parliament], day.toordinal()
        if not (self.splits or self.holders or self.merged):
            return [roster.member(sighting.label, ordinal) for sighting in sightings]
        return [self._corrected(roster.member(one.label, ordinal), one.label, day) for one in sightings]

    def extras(self, member_id: str, day: date) -> tuple[str | None, ...]:
        """The values of the user's columns for a member on a day."""
        entries = (entry for entry in self.details.get(member_id, ()) if entry.covers(day))
        values = {name: value for entry in entries for name, value in entry.values.items()}
        return tuple(values.get(name) for name in self.columns)

    def _corrected(self, member: Member, label: Label, day: date) -> Member:
        for split, other in self.splits.get(member, ()):
            if split.covers(day) and (not split.label or f" {fold(split.label)} " in f" {fold(label.printed)} "):
                member = other
                break
        member = next((person for holder, person in self.holders.get(member, ()) if holder.covers(day)), member)
        return self.merged.get(member, member)

    def _add_split(self, split: Split) -> None:
        member = self._find(split.member, split)
        if not split.label and (split.since, split.until) == (date.min, date.max):
            self.corrections.fail(split.line, "a split needs `label`, `from` or `until`, to say which turns it takes.")
        earlier = (other for _, other in self.splits.get(member, ()) if other.name == split.name)
        other = next(earlier, None) or self._new_person(split.name, self.known[member])
        self.splits.setdefault(member, []).append((split, other))

    def _add_holder(self, holder: Holder) -> None:
        office = self._find(holder.office, holder)
        if office.kind == "person":
            self.corrections.fail(holder.line, f"{office.name} is a person, not an office. Use [[split]] or [[merge]].")
        parliament = self.known[office]
        for other, _ in self.holders.get(office, ()):
            if other.since <= holder.until and holder.since <= other.until:
                self.corrections.fail(holder.line, f"this period overlaps the one on line {other.line}.")
        is_new = not self._matches(holder.member, parliament) and not holder.member.startswith(f"{parliament}-")
        person = (
            self._new_person(holder.member, parliament) if is_new else self._find(holder.member, holder, parliament)
        )
        self.holders.setdefault(office, []).append((holder, person))

    def _add_merge(self, merge: Merge) -> None:
        named = [self._find(reference, merge) for reference in merge.members]
        if len({self.known[member] for member in named}) > 1:
            self.corrections.fail(merge.line, "these members sit in different parliaments.")
        groups = [self.merged.get(member, member) for member in named]
        first = next((member for member in groups if member.kind == "person"), groups[0])
        one = Member(first.member_id, merge.name or first.name, first.kind)
        self.merged |= {member: one for member in self.known if self.merged.get(member, member) in groups}

    def _new_person(self, name: str, parliament: str) -> Member:
        taken = {member.member_id for member in self.known}
        plain = f"{parliament}-{slug_of(name_parts(name))}"
        ids = (plain, *(f"{plain}-{number}" for number in range(2, len(taken) + 3)))
        person = Member(next(member_id for member_id in ids if member_id not in taken), name, "person")
        self.known[person] = parliament
        return person

    def _matches(self, reference: str, parliament: str) -> list[Member]:
        members = [member for member, name in self.known.items() if parliament in ("", name)]
        key = name_key(name_parts(reference))
        return [member for member in members if member.member_id == reference] or [
            member
            for member in members
            if name_key(name_parts(member.name)) == key
            or (member.kind != "person" and office_key(member.name) == office_key(reference))
        ]

    def _find(self, reference: str, entry: _Entry, parliament: str = "") -> Member:
        matches = self._matches(reference, parliament or entry.parliament)
        if len(matches) > 1:
            ids = " or ".join(sorted(member.member_id for member in matches))
            self.corrections.fail(entry.line, f"{reference!r} could be {ids}. Give the id.")
        if not matches:
            names = [text for member in self.known for text in (member.member_id, member.name)]
            hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(reference, names, 1))
            self.corrections.fail(entry.line, f"no member has the id or name {reference!r}.{hint}")
        return matches[0]
