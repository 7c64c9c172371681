"""Which part of the warehouse a question is about. A number and its evidence come from the same selection."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection
from typing import Any, Literal, get_args

from hansard.record.errors import UsageError
from hansard.record.sitting import Role
from hansard.record.words import fold
from hansard.warehouse.asking.names import find_member
from hansard.warehouse.asking.parties import find_column, find_party, find_value
from hansard.warehouse.index.ids import PARLIAMENTS, PLACE_BITS, id_range
from hansard.warehouse.periods import When, period

Measure = Literal["words", "speeches", "questions", "votes", "answers", "rebellions", "absences"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
SUMMED = MEASURES[:-1]  # an absence leaves no row to add up
ROLES: tuple[Role, ...] = get_args(Role)
SUMS = ", ".join(f"coalesce(sum(f.{measure}), 0) AS {measure}" for measure in SUMMED)

PARLIAMENT_NUMBER = f"(f.id >> {PLACE_BITS}) % {PARLIAMENTS}"
_CONDITIONS = {
    "parliament": f"{PARLIAMENT_NUMBER} = (SELECT id FROM parliaments WHERE parliament = :parliament)",
    "role": "f.role = :role",
    "subject": "f.topic IN (SELECT id FROM topics WHERE subject = :subject)",
    "about": "f.topic IN (SELECT id FROM topics WHERE instr(folded, :about))",
    "proposition": "f.topic IN (SELECT id FROM topics WHERE proposition = :proposition COLLATE NOCASE)",
    "bill_id": "f.topic IN (SELECT id FROM topics WHERE bill_id = :bill_id)",
    "sitting_id": "f.sitting = (SELECT id FROM sittings WHERE sitting_id = :sitting_id)",
    "division_id": "f.division = (SELECT id FROM divisions WHERE division_id = :division_id)",
    "vote": "f.vote = :vote",
    "office": "f.office = :office",
}
_WHO = {"member_id": "f.member_id = :member_id", "party": "coalesce(f.party, '') = :party"}
_DETAIL = "coalesce((SELECT value FROM details WHERE id = f.details AND name = :name{0}), '') = :value{0}"


@dataclass(frozen=True)
class Selection:
    """None leaves a field open. An empty subject is a real one: what is said before any heading.

    A party or a detail is as on the day of each fact, and an empty one selects those who had none.
    """

    parliament: str | None = None
    since: date | None = None
    until: date | None = None
    member_id: str | None = None
    role: str | None = None
    subject: str | None = None
    about: str | None = None  # words that a subject holds
    proposition: str | None = None
    sitting_id: str | None = None
    division_id: str | None = None  # this and `vote` select only among votes
    vote: str | None = None
    party: str | None = None
    details: tuple[tuple[str, str], ...] = ()  # columns of the register, each with its value
    bill_id: str | None = None
    office: str | None = None  # this selects only among questions and answers

    @property
    def anyone(self) -> "Selection":
        """The same period and business, whoever took part."""
        return replace(self, member_id=None, role=None, party=None, details=())

    @property
    def is_by_person(self) -> bool:
        return (self.member_id, self.party, self.details) != (None, None, ())

    @property
    def is_by_business(self) -> bool:
        return (self.subject, self.about, self.proposition, self.bill_id, self.sitting_id) != (None,) * 5

    @property
    def totals(self) -> str:
        """The smallest table that can give this selection's sums."""
        return "shares" if self.is_by_business else "voice_totals"

    @property
    def where(self) -> str:
        """The SQL condition on a table of facts called `f`. It takes `values`."""
        conditions = [sql for name, sql in _CONDITIONS.items() if getattr(self, name) is not None]
        conditions += [f"f.voice IN (SELECT id FROM voices f WHERE {self.who})"] * self.is_by_person
        return " AND ".join(["f.id BETWEEN :low AND :high"] * bool(self.since or self.until) + conditions) or "1"

    @property
    def where_found(self) -> str:
        """As `where`, for rows that are already found by their id: a plus keeps SQLite from trying other indexes."""
        return f"+({self.where})"

    @property
    def who(self) -> str:
        """The condition on a table called `f` that has a member_id, a party and details."""
        conditions = [sql for name, sql in _WHO.items() if getattr(self, name) is not None]
        return " AND ".join(conditions + [_DETAIL.format(at) for at in range(len(self.details))]) or "1"

    def within(self, column: str, value: str) -> "Selection":
        """Narrowed to one group."""
        return (
            replace(self, party=value) if column == "party" else replace(self, details=(*self.details, (column, value)))
        )

    @property
    def values(self) -> dict[str, Any]:
        low, high = id_range(self.since, self.until)
        dates = {"since": str(self.since or date.min), "until": str(self.until or date.max)}
        details: dict[str, str] = {}
        for at, (name, value) in enumerate(self.details):
            details |= {f"name{at}": name, f"value{at}": value}
        return vars(self) | dates | details | {"low": low, "high": high, "about": f" {fold(self.about or '')}"}


def parliaments(index: Connection) -> list[str]:
    """Those with sittings, the one with most first."""
    return [name for (name,) in index.execute("SELECT parliament FROM days GROUP BY 1 ORDER BY count(*) DESC, 1")]


def select(
    index: Connection,
    *,
    member: str | None = None,
    since: When = None,
    until: When = None,
    subject: str | None = None,
    proposition: str | None = None,
    role: str | None = None,
    parliament: str | None = None,
    party: str | None = None,
    where: Mapping[str, str] | None = None,
) -> Selection:
    """A selection from what a user typed. A name that fits nobody, or several, is refused."""
    if re.search("[\ud800-\udfff]", f"{member}{subject}{proposition}{party}{''.join((where or {}).values())}"):
        raise UsageError("A filter holds bytes that are not text in this terminal's encoding. Type it without accents.")
    known = parliaments(index)
    parliament = parliament.lower() if parliament else None
    if parliament and parliament not in known:
        raise UsageError(f"No sitting of {parliament!r} is loaded. Choose from {', '.join(known)}.")
    if role and role not in ROLES:
        raise UsageError(f"There is no role called {role!r}. Choose from {', '.join(ROLES)}.")
    if subject and not fold(subject):
        raise UsageError(f"The subject {subject!r} has no words in it.")
    whole = subject is not None and index.execute("SELECT 1 FROM topics WHERE subject = ?", (subject,)).fetchone()
    is_a_bill = proposition and index.execute("SELECT 1 FROM topics WHERE bill_id = ?", (proposition,)).fetchone()
    selection = Selection(
        parliament,
        *period(since, until),
        member_id=None if member is None else find_member(index, member, parliament)["member_id"],
        role=role or None,
        subject=subject if whole else None,
        about=None if whole else subject,
        proposition=None if is_a_bill else proposition or None,
        bill_id=proposition if is_a_bill else None,
        party=None if party is None else find_party(index, party, parliament),
    )
    for typed, value in (where or {}).items():
        column = find_column(index, typed)
        found = find_party(index, value, parliament) if column == "party" else find_value(index, column, value)
        selection = selection.within(column, found)
    return selection
