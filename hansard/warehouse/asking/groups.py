"""Parties compared, or the groups of any column of a register. Each fact goes to its member's group on that day."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from hansard.warehouse.asking.ranking import check_measure, ranked
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.asking.stints import RATES, Amounts, Stint, stints


class GroupStanding(NamedTuple):
    parliament: str
    role: str
    rank: int
    group: str  # empty for those of whom the register does not say
    members: int  # people who were in it on any sitting day of the period, silent ones too
    sittings: int  # those of all its members, added up
    total: int | None
    share: float | None  # of the total of all the groups listed, from 0 to 1
    per_member: float | None
    rate: float | None


def compare(
    index: Connection, selection: Selection, column: str, by: str = "words", rate: bool = False
) -> list[GroupStanding]:
    """Only what was done as a member counts, unless the selection names another role."""
    check_measure(by)
    values = values_of(index, column)
    groups: dict[tuple[str, str], list[Stint]] = defaultdict(list)
    for stint in stints(index, replace(selection, role=selection.role or "member")):
        groups[stint.parliament, (stint.party or "") if column == "party" else values.get(stint.details, "")].append(
            stint
        )
    standings = []
    for _, keys in groupby(sorted(groups), lambda key: key[0]):
        standings += _standings({key[1]: groups[key] for key in keys}, by, rate)
    return standings


def values_of(index: Connection, column: str) -> dict[int | None, str]:
    """A column's value for each id of details that has one."""
    return dict(map(tuple, index.execute("SELECT id, value FROM details WHERE name = ?", (column,))))


def group_columns(column: str, by: str) -> dict[str, str]:
    """The names that a GroupStanding's fields go by in rows."""
    own = {field: {"total": by, "rate": RATES[by]}.get(field, field) for field in GroupStanding._fields}
    return {field: name + "_" * (name == column) for field, name in own.items()} | {"group": column}


def _standings(groups: dict[str, list[Stint]], by: str, rate: bool) -> list[GroupStanding]:
    amounts = {name: Amounts(own) for name, own in groups.items()}
    whole = sum(one.total(by) or 0 for one in amounts.values())

    def score(name: str) -> float:
        return amounts[name].score(by, rate)

    standings = []
    for rank, name in ranked(sorted(groups, key=score, reverse=True), score):
        first, total = groups[name][0], amounts[name].total(by)
        members = len({stint.member_id for stint in groups[name]})
        share = round(total / whole, 4) if total is not None and whole else None
        per_member = None if total is None else round(total / members, 2)
        figures = (
            members,
            amounts[name].total("sittings") or 0,
            total,
            share,
            per_member,
            amounts[name].rounded_rate(by),
        )
        standings.append(GroupStanding(first.parliament, first.role, rank, name, *figures))
    return standings
