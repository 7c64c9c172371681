"""Finding the member whom a user means."""

from collections.abc import Iterator
from sqlite3 import Connection, Row

from hansard.people.names import name_key, name_parts
from hansard.people.roster import office_key
from hansard.record.errors import UsageError

_NEAR_ENOUGH = 85  # of 100: about one slip in seven letters
_WORTH_SUGGESTING = 60
_CANDIDATES_SHOWN = 20


class UnclearName(UsageError):
    """A name fits several members, or none. The candidates are rows of the index's `members`."""

    def __init__(self, problem: str, candidates: list[Row]) -> None:
        self.problem, self.candidates = problem, candidates[:_CANDIDATES_SHOWN]
        lines = [
            f"  {one['member']}  ({one['member_id']}, {one['first_seen']} to {one['last_seen']})"
            for one in self.candidates
        ]
        more = [f"  and {len(candidates) - len(lines):,} more"] if len(candidates) > len(lines) else []
        advice = "Give one of these names or ids:" if lines else "`hansard top` lists everyone."
        super().__init__("\n".join([f"{problem} {advice}", *lines, *more]))


def member_with_id(index: Connection, member_id: str) -> Row | None:
    found: Row | None = index.execute("SELECT * FROM members WHERE member_id = ?", (member_id,)).fetchone()
    return found


def everyone(index: Connection, parliament: str | None) -> list[Row]:
    query = "SELECT * FROM members WHERE parliament = coalesce(?, parliament) ORDER BY member, member_id"
    return index.execute(query, (parliament,)).fetchall()


def find_member(index: Connection, name: str, parliament: str | None = None) -> Row:
    if found := member_with_id(index, name.strip()):
        return found
    members = everyone(index, parliament)
    fits = next(filter(None, _readings(index, name, members)), []) if name_parts(name) else []
    if len(fits) > 1:
        raise UnclearName(f"{name!r} could be {len(fits):,} members.", fits)
    if not fits:
        raise UnclearName(f"No member is called {name!r}.", _near(name, members, _WORTH_SUGGESTING)[:5])
    return fits[0]


def _readings(index: Connection, name: str, members: list[Row]) -> Iterator[list[Row]]:
    """Who fits a name, from its strictest reading to its loosest."""
    typed = name_parts(name)
    names = [(member, name_parts(member["member"])) for member in members]
    # A bare surname is never taken for exact: it would pass over everyone else who bears it.
    if len(typed) > 1 and not any(len(parts) > len(typed) and parts[-len(typed) :] == typed for _, parts in names):
        yield [member for member, parts in names if name_key(parts) == name_key(typed)]
    yield [one for one in members if one["kind"] == "office" and office_key(one["member"]) == office_key(name)]
    yield [member for member, parts in names if _holds(parts, typed)]
    words = {part for part in typed if len(part) > 2}
    yield [
        member
        for member, parts in names
        if words.intersection(parts) and any(_holds(label + parts, typed) for label in _labels(index, member))
    ]
    yield [member for member, parts in names if any(end.startswith("".join(typed)) for end in _endings(parts))]
    # Only a surname may be misspelt: one letter in an initial or a first name can make another person.
    if all(len(part) > 1 for part in typed):
        yield _near(name, members, _NEAR_ENOUGH, start=1)


def _holds(parts: tuple[str, ...], typed: tuple[str, ...]) -> bool:
    """Every typed word is there, and every typed initial starts one of the others."""
    initials = {part[0] for part in parts if len(part) == 1 or part not in typed}
    return all(word in (initials if len(word) == 1 else parts) for word in typed)


def _labels(index: Connection, member: Row) -> list[tuple[str, ...]]:
    """A member's labels have the titles and seats that the name lacks."""
    labels = index.execute("SELECT DISTINCT label FROM voices WHERE member_id = ?", (member["member_id"],))
    return [name_parts(label) for (label,) in labels]


def _endings(parts: tuple[str, ...]) -> list[str]:
    return ["".join(parts[at:]) for at in range(len(parts))]


def _near(name: str, members: list[Row], least: int, start: int = 0) -> list[Row]:
    """Those whose name, from its part `start` or a later one, is spelt like this. The nearest is first."""
    from rapidfuzz.fuzz import ratio

    typed = "".join(name_parts(name))
    endings = (_endings(name_parts(one["member"]))[start:] for one in members)
    scores = [max((ratio(typed, end) for end in own), default=0) for own in endings]
    ranked = sorted(zip(scores, members, strict=True), key=lambda pair: -pair[0])
    return [member for score, member in ranked if score >= least]
