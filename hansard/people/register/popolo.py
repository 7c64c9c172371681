"""Popolo JSON: persons, and their memberships of the house and of parties."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from hansard.parliaments.profile import Profile
from hansard.people.register.affiliations import terms_of
from hansard.people.register.cells import DateReader, NameReader
from hansard.people.register.entries import Entry, Register, Term
from hansard.people.register.headings import column_name
from hansard.record.errors import Refused

Id = str | int | None
Text = str | None

_PARTIES = ("party", "political party", "faction", "parliamentary group")
_HOUSES = (None, "legislature", "chamber", "parliament", "house", "lower", "upper", "council")


class _Named(msgspec.Struct):
    id: Id = None
    name: Text = None
    given_name: Text = None
    family_name: Text = None

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name or ''} {self.family_name or ''}"


class _Thing(_Named):
    """An organization, area, post or event."""

    classification: Text = None
    start_date: Text = None
    end_date: Text = None
    organization_id: Id = None
    area_id: Id = None
    area: _Named | None = None


class _Membership(_Thing):
    person_id: Id = None
    post_id: Id = None
    on_behalf_of_id: Id = None
    legislative_period_id: Id = None


class _Identifier(msgspec.Struct):
    identifier: Id = None


class _Person(_Named):
    other_names: list[_Named] = []
    identifiers: list[_Identifier] = []
    memberships: list[_Membership] = []
    gender: Text = None
    birth_date: Text = None


class _Popolo(msgspec.Struct):
    persons: list[_Person]
    memberships: list[_Membership] = []
    organizations: list[_Thing] = []
    areas: list[_Thing] = []
    posts: list[_Thing] = []
    events: list[_Thing] = []


def read_popolo(text: str, profile: Profile, taken: Iterable[str]) -> Register:
    try:
        reader = _Reader(msgspec.json.decode(text, type=_Popolo), profile, set(taken))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"it is not Popolo JSON ({error}). Give Popolo, or save the members as CSV") from None
    return Register(reader.entries(), reader.dates.notes)


class _Reader:
    def __init__(self, popolo: _Popolo, profile: Profile, taken: set[str]) -> None:
        dates = [day for one in (*popolo.memberships, *popolo.events) for day in (one.start_date, one.end_date)]
        dates += [person.birth_date for person in popolo.persons]
        self.popolo, self.names, self.dates = popolo, NameReader(profile), DateReader(profile, filter(None, dates))
        self.organizations, self.areas, self.posts, self.events = (
            defaultdict[Id, _Thing](_Thing, {one.id: one for one in things if one.id is not None})
            for things in (popolo.organizations, popolo.areas, popolo.posts, popolo.events)
        )
        given = [field for field in ("gender", "birth_date") if any(getattr(one, field) for one in popolo.persons)]
        self.columns = {column_name(field, taken): field for field in given}

    def entries(self) -> list[Entry]:
        memberships: dict[Id, list[_Membership]] = defaultdict(list)
        for membership in self.popolo.memberships:
            memberships[membership.person_id].append(membership)
        entries = [self.entry(one, one.memberships + memberships[one.id]) for one in self.popolo.persons]
        if not any(term.sits for entry in entries for term in entry.terms):  # then it is a plain list of members
            for entry in entries:
                entry.terms = [msgspec.structs.replace(term, sits=True) for term in entry.terms]
        return [entry for entry in entries if entry.names]

    def entry(self, person: _Person, memberships: list[_Membership]) -> Entry:
        names = (name for one in (person, *person.other_names) for name in self.names.names(one.full_name))
        kinds = [(self.kind(one), one) for one in memberships]
        try:
            seats = [self.term(one, one.on_behalf_of_id) for kind, one in kinds if kind in _HOUSES]
            parties = [self.term(one, one.organization_id) for kind, one in kinds if kind in _PARTIES]
        except Refused as error:
            raise Refused(f"{person.full_name}: {error}") from None
        details = {column: getattr(person, field) or "" for column, field in self.columns.items()}
        ids = [person.id, *(one.identifier for one in person.identifiers), *(one.id for one in memberships)]
        return Entry(list(dict.fromkeys(names)), terms_of(seats, parties, details), [str(one or "") for one in ids])

    def kind(self, membership: _Membership) -> str | None:
        organization = self.organizations[membership.organization_id or self.posts[membership.post_id].organization_id]
        return organization.classification.lower() if organization.classification else None

    def term(self, membership: _Membership, party_id: Id) -> Term:
        post, period = self.posts[membership.post_id], self.events[membership.legislative_period_id]
        area = membership.area or post.area or self.areas[membership.area_id or post.area_id]
        first, last = membership.start_date or period.start_date, membership.end_date or period.end_date
        party = self.organizations[party_id].name or str(party_id or "")
        return Term(party, area.name or "", *self.dates.span(first or "", last or ""))
