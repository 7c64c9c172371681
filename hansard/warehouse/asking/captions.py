"""What must be said beside a figure: what it counts, over which days, from where, and what it does not show."""

from collections import Counter
from datetime import date
from sqlite3 import Connection
from urllib.parse import urlsplit

from hansard.warehouse.asking import summaries
from hansard.warehouse.asking.names import find_member
from hansard.warehouse.asking.parties import NO_PARTIES, parties
from hansard.warehouse.asking.ranking import CAUTIONS
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.doubts import doubts

_HOSTS_NAMED = 2


def cautions(index: Connection, selection: Selection, by: str, group: str | None = None) -> list[str]:
    """For a ranking."""
    said = [CAUTIONS[by]] if by in CAUTIONS else []
    if (by == "rebellions" or group == "party") and not parties(index, selection.parliament):
        said.append(NO_PARTIES)
    return [*said, doubts(summaries.doubtful(index, selection))]


def filters(index: Connection, selection: Selection) -> list[str]:
    """How each filter that is typed loosely was read."""
    said = []
    if selection.member_id:
        said.append(f"Member: {find_member(index, selection.member_id)['member']} ({selection.member_id})")
    if selection.party is not None:
        said.append(f"Party: {selection.party or 'none known'}")
    said += [f"{name.capitalize()}: {value or 'none known'}" for name, value in selection.details]
    if selection.about:
        said.append(f"Subjects: all that hold {selection.about!r}")
    listed = summaries.by_business(index, selection.anyone, propositions=True) if selection.proposition else []
    bills = sorted((one["first_seen"], one["bill_id"], one["subject"]) for one in listed if one["bill_id"])
    if len(bills) > 1:
        said.append(f"{selection.proposition} stands for {len(bills)} bills. For one, give its id as --proposition:")
        said += [f"  {bill_id}  {subject} (from {first})" for first, bill_id, subject in bills]
    return said


def scope(index: Connection, selection: Selection) -> str:
    """The days that were counted, which may be fewer than those asked for, and any other filter."""
    days = summaries.sitting_days(index, selection)
    span = " to ".join(dict.fromkeys(_written(day) for day in (days[0], days[-1])))
    member = selection.member_id and find_member(index, selection.member_id)["member"]
    groups = (f"{name}: {value or 'none known'}" for name, value in selection.details)
    party = "no known party" if selection.party == "" else selection.party
    business = (selection.subject, selection.about and f"subjects holding “{selection.about}”")
    role = selection.role not in (None, "member") and f"role: {selection.role}"
    narrowed = filter(None, (member, party, *groups, role, *business, selection.proposition, selection.bill_id))
    return "; ".join([f"{span}, {len(days):,} sitting day{'s' * (len(days) != 1)}", *map(str, narrowed)])


def source(index: Connection, selection: Selection) -> str:
    sittings = summaries.sittings(index, selection)
    names = ", ".join(sorted({_titled(one["parliament"]) for one in sittings}))
    hosts = Counter(filter(None, (_host(one["source"]) for one in sittings)))
    named = [host for host, _ in hosts.most_common(_HOSTS_NAMED)] + ["others"] * (len(hosts) > _HOSTS_NAMED)
    origin = f", from {', '.join(named)}" * bool(named)
    doubtful = sum(one["doubtful"] for one in sittings)
    warning = f" {doubtful:,} of them may have been misread." * bool(doubtful)
    return f"Source: {len(sittings):,} transcript{'s' * (len(sittings) != 1)} of {names}{origin}.{warning}"


def _titled(parliament: str) -> str:
    return " ".join(word.upper() if len(word) < 3 else word.capitalize() for word in parliament.split("-"))


def _written(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _host(address: str) -> str | None:
    try:
        return urlsplit(address).hostname
    except ValueError:
        return None
