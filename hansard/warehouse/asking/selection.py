"""Which part of the warehouse a question is about. A number and its evidence come from the same selection."""

import re
from dataclasses import asdict, dataclass
from datetime import date
from sqlite3 import Connection
from typing import Any, Literal, get_args

from hansard.record.errors import UsageError
from hansard.record.sitting import Role
from hansard.record.words import fold
from hansard.warehouse.asking.names import find_member
from hansard.warehouse.index.ids import PARLIAMENTS, PLACE_BITS, id_range
from hansard.warehouse.periods import When, period

Measure = Literal["words", "speeches", "questions", "votes"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
ROLES: tuple[Role, ...] = get_args(Role)
SUMS = ", ".join(f"coalesce(sum(f.{measure}), 0) AS {measure}" for measure in MEASURES)

_PARLIAMENT_NUMBER = f"(f.id >> {PLACE_BITS}) % {PARLIAMENTS}"
_CONDITIONS = {
    "parliament": f"{_PARLIAMENT_NUMBER} = (SELECT id FROM parliaments WHERE parliament = :parliament)",
    "member_id": "f.voice IN (SELECT id FROM voices WHERE member_id = :member_id)",
    "role": "f.role = :role",
    "subject": "f.topic IN (SELECT id FROM topics WHERE subject = :subject)",
    "about": "f.topic IN (SELECT id FROM topics WHERE instr(folded, :about))",
    "proposition": "f.topic IN (SELECT id FROM topics WHERE proposition = :proposition COLLATE NOCASE)",
    "sitting_id": "f.sitting = (SELECT id FROM sittings WHERE sitting_id = :sitting_id)",
    "division_id": "f.division = (SELECT id FROM divisions WHERE division_id = :division_id)",
    "vote": "f.vote = :vote",
}


@dataclass(frozen=True)
class Selection:
    """None leaves a field open. An empty subject is a real one: what is said before any heading."""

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

    @property
    def is_by_business(self) -> bool:
        return (self.subject, self.about, self.proposition, self.sitting_id) != (None,) * 4

    @property
    def totals(self) -> str:
        """The smallest table that can give this selection's sums."""
        return "shares" if self.is_by_business else "voice_totals"

    @property
    def where(self) -> str:
        """The SQL condition on a table of facts called `f`. It takes `values`."""
        conditions = [sql for name, sql in _CONDITIONS.items() if getattr(self, name) is not None]
        return " AND ".join(["f.id BETWEEN :low AND :high"] * bool(self.since or self.until) + conditions) or "1"

    @property
    def values(self) -> dict[str, Any]:
        low, high = id_range(self.since, self.until)
        dates = {"since": str(self.since or date.min), "until": str(self.until or date.max)}
        return asdict(self) | dates | {"low": low, "high": high, "about": f" {fold(self.about or '')}"}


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
) -> Selection:
    """A selection from what a user typed. A name that fits nobody, or several, is refused."""
    if re.search("[\ud800-\udfff]", f"{member}{subject}{proposition}"):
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
    return Selection(
        parliament,
        *period(since, until),
        member_id=None if member is None else find_member(index, member, parliament)["member_id"],
        role=role or None,
        subject=subject if whole else None,
        about=None if whole else subject,
        proposition=proposition or None,
    )
