"""Finding the member whom a user means."""

from collections.abc import Callable
from sqlite3 import Connection, Row

from hansard.people.lookup import Lookup
from hansard.people.roster import Member
from hansard.record.errors import UsageError

_CANDIDATES_SHOWN = 20


class UnclearName(UsageError):
    """A name fits several members, or none. The candidates are rows of the index's `members`."""

    def __init__(self, problem: str, candidates: list[Row]) -> None:
        self.problem, self.candidates = problem, candidates[:_CANDIDATES_SHOWN]
        lines = [f"  {one['member']}  ({one['member_id']}, {_seen(one)})" for one in self.candidates]
        more = [f"  and {len(candidates) - len(lines):,} more"] if len(candidates) > len(lines) else []
        advice = "Give one of these names or ids:" if lines else "`hansard top` lists everyone."
        super().__init__("\n".join([f"{problem} {advice}", *lines, *more]))


def member_with_id(index: Connection, member_id: str) -> Row | None:
    found: Row | None = index.execute("SELECT * FROM members WHERE member_id = ?", (member_id,)).fetchone()
    return found


def served_on(index: Connection, member_id: str) -> Callable[[object], bool]:
    """A test of whether a day is one that counts towards a member's rates."""
    spans = index.execute("SELECT first_day, last_day FROM service WHERE member_id = ?", (member_id,)).fetchall()
    return lambda day: any(first <= str(day) <= last for first, last in spans)


def everyone(index: Connection, parliament: str | None) -> list[Row]:
    query = "SELECT * FROM members WHERE parliament = coalesce(?, parliament) ORDER BY member, member_id"
    return index.execute(query, (parliament,)).fetchall()


def find_member(index: Connection, name: str, parliament: str | None = None) -> Row:
    if found := member_with_id(index, name.strip()):
        return found
    rows = {Member(one["member_id"], one["member"], one["kind"]): one for one in everyone(index, parliament)}
    labels = "SELECT DISTINCT label FROM voices WHERE member_id = ?"
    lookup = Lookup(rows, lambda member: (label for (label,) in index.execute(labels, (member.member_id,))))
    fits = [rows[member] for member in lookup.fitting(name)]
    if len(fits) > 1:
        fits = [one for one in fits if not _is_bare_voter(index, one)] or fits
    if len(fits) > 1:
        raise UnclearName(f"{name!r} could be {len(fits):,} members.", fits)
    if not fits:
        raise UnclearName(f"No member is called {name!r}.", [rows[member] for member in lookup.suggestions(name)])
    return fits[0]


def _is_bare_voter(index: Connection, member: Row) -> bool:
    """A surname that only vote lists give is no rival to a speaker who bears it. Its id still finds it."""
    query = "SELECT total(votes) > 0 AND total(speeches) + total(questions) = 0 FROM voices WHERE member_id = ?"
    return " " not in member["member"] and bool(index.execute(query, (member["member_id"],)).fetchone()[0])


def _seen(member: Row) -> str:
    return f"{member['first_seen']} to {member['last_seen']}" if member["first_seen"] else "never heard"
