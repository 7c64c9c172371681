"""The tables about people. A period keeps those who were heard in it or had a seat then, so that the keys join."""

from collections.abc import Iterable, Iterator
from datetime import date

from hansard.people.careers import Career, Span
from hansard.people.directory import Directory
from hansard.people.offices import Offices
from hansard.people.roster import Member
from hansard.warehouse.schema import MemberRow, MinisterRow, TermRow


def members(people: Directory, period: Span) -> Iterator[MemberRow]:
    for member, career in _present(people, period).items():
        first, last = (date.fromordinal(career.person.first), career.last_day) if career.person else (None, None)
        who = (member.member_id, people.parliament(member), member.name, member.kind)
        yield MemberRow(*who, first, last, career.party(career.last_day))


def terms(people: Directory, period: Span) -> Iterator[TermRow]:
    for member, career in _present(people, period).items():
        for term in career.terms() if member.kind == "person" else ():
            if not term.distance(*period):
                who = (member.member_id, people.parliament(member), member.name)
                yield TermRow(*who, term.party or None, term.seat or None, term.first, term.last)


def ministers(people: Directory, offices: Iterable[Offices], period: Span) -> Iterator[MinisterRow]:
    present = _present(people, period)
    tenures = (one for own in offices for one in own.tenures() if one.member in present)
    for one in sorted(tenures, key=lambda one: (one.member.member_id, one.first, one.office)):
        if one.first <= period[1] and period[0] <= one.last:
            who = (one.member.member_id, people.parliament(one.member), one.member.name)
            yield MinisterRow(*who, one.office, date.fromordinal(one.first), date.fromordinal(one.last), one.basis)


def _present(people: Directory, period: Span) -> dict[Member, Career]:
    return {member: career for member, career in people.careers.items() if _is_in(career, *period)}


def _is_in(career: Career, since: int, until: int) -> bool:
    if career.person and any(since <= day <= until for day in career.person.days):
        return True
    return career.is_listed_as_member and any(first <= until and since <= last for first, last in career.service())
