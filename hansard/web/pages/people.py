"""Members from A to Z, and each one's report card."""

import re
from dataclasses import replace
from sqlite3 import Connection
from statistics import median
from typing import NamedTuple

from werkzeug.exceptions import NotFound

from hansard.record.words import fold
from hansard.warehouse.asking import browsing, directory, summaries
from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.names import member_with_id, served_on
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.stints import RATES
from hansard.web.address import Address
from hansard.web.pages.evidence import newest_first
from hansard.web.pages.rankings import activity
from hansard.web.rendering import Page

LATEST = (0, 5)
_AFTER_INITIALS = re.compile(r"(?:\w[.-]+ ?)+(?P<surname>\w\w.*)")


class Entry(NamedTuple):
    member: str
    member_id: str
    kind: str
    role: str
    party: str | None
    seat: str | None


class Place(NamedTuple):
    """Where a member stands by one measure, among those in the same role."""

    role: str
    measure: str
    amount: int
    rate: float | None
    rank: int
    equals: int  # others with the same amount
    peers: int
    median: float
    highest: int


def members(index: Connection, address: Address) -> Page:
    seats = directory.seats(index, address.selection)
    entries = {  # a person with several roles is listed under the first
        one.member_id: Entry(one.member, one.member_id, one.kind, one.role, one.party, seats.get(one.member_id))
        for one in reversed(ranking(index, address.selection))
    }
    ordered = sorted(entries.values(), key=lambda one: (filed_under(one.member), one.member, one.member_id))
    letters: dict[str, list[Entry]] = {}
    others = []
    for one in ordered:
        if one.kind == "person" and one.role != "other":
            letters.setdefault(filed_under(one.member)[:1].upper(), []).append(one)
        else:
            others.append(one)
    listed = [one for own in (*letters.values(), others) for one in own]
    return Page("members.html", {"letters": letters, "others": others}, {"members": lambda: (Entry._fields, listed)})


def filed_under(name: str) -> str:
    """The surname: all that follows initials, or else the last word before any `of`."""
    name = name.split(" of ")[0]
    found = _AFTER_INITIALS.fullmatch(name)
    return fold(found["surname"] if found else name.rpartition(" ")[2]) or fold(name)


def member(index: Connection, address: Address) -> Page:
    member_id = address.values["member_id"]
    if not member_with_id(index, member_id):
        raise NotFound("No member has this id. A correction may have merged it.")
    selection = address.narrow(parliament=None, member=member_id)
    everyone = ranking(index, replace(selection, member_id=None))
    sat = summaries.sitting_days(index, selection)
    values, downloads = activity(index, address, list(filter(served_on(index, member_id), sat)))
    card = [
        _place(own, measure, everyone)
        for own in everyone
        if own.member_id == member_id
        for measure in address.measures
        if getattr(own, measure) or (own.role == "member" and getattr(own, measure) is not None)
    ]
    listings = {name: Listing(index, name, selection) for name in ("questions", "answers", "votes")}
    values |= {name: list(listing.rows(LATEST, newest_first=True)) for name, listing in listings.items()}
    values |= {"card": card, "house_sat": bool(sat), "terms": directory.terms(index, member_id)}
    values |= {"offices": directory.ministers(index, selection), "bills": browsing.bills(index, selection)}
    downloads |= {name: newest_first(listing) for name, listing in listings.items()}
    return Page("member.html", values, downloads | {"card": lambda: (Place._fields, card)})


def _place(own: Standing, measure: str, everyone: list[Standing]) -> Place:
    amount = getattr(own, measure)
    amounts = [getattr(one, measure) or 0 for one in everyone if one.role == own.role]
    standing = (1 + sum(other > amount for other in amounts), amounts.count(amount) - 1, len(amounts))
    return Place(own.role, measure, amount, getattr(own, RATES[measure]), *standing, median(amounts), max(amounts))
