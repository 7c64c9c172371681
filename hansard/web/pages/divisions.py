"""Counted votes: what was put, and how each party split."""

from collections import Counter
from datetime import date
from functools import cached_property
from sqlite3 import Connection, Row

from werkzeug.exceptions import NotFound

from hansard.warehouse.asking import browsing
from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.selection import Selection
from hansard.web.address import Address
from hansard.web.pages.evidence import newest_first
from hansard.web.pages.people import filed_under
from hansard.web.rendering import Page, Part, Table

SIDES = ("for", "against", "abstain", "absent")


class Count:
    """A division with the names in it. Those who are absent are looked up only if they are wanted."""

    def __init__(self, index: Connection, division: Row) -> None:
        day = date.fromisoformat(division["date"])
        self._index, self.division = index, division
        self.selection = Selection(division["parliament"], day, day, division_id=division["division_id"])
        self.voters = self._named("votes")

    @cached_property
    def absent(self) -> list[Row]:
        return self._named("absences")

    @cached_property
    def rebels(self) -> set[str]:
        return {row["member_id"] for row in self._named("rebellions")}

    def parties(self, with_absent: bool = False) -> dict[str, Counter[str]]:
        """How many of each took each side, the largest party first. It is empty if no party is known."""
        sides: dict[str, Counter[str]] = {}
        for one in self.voters + (self.absent if with_absent else []):
            sides.setdefault(one["party"] or "", Counter())[one["vote"]] += 1
        ordered = sorted(sides, key=lambda party: (not party, -sides[party].total(), party))
        return {party: sides[party] for party in ordered} if any(sides) else {}

    def split(self) -> Table:
        put = [self.division[name] for name in ("division_id", "kind", "motion")]
        rows = ((*put, party, *(sides[side] for side in SIDES)) for party, sides in self.parties(True).items())
        return ("division_id", "kind", "motion", "party", *SIDES), rows

    def _named(self, table: str) -> list[Row]:
        return sorted(Listing(self._index, table, self.selection).rows(), key=lambda row: filed_under(row["member"]))


def divisions(index: Connection, address: Address) -> Page:
    listing = Listing(index, "divisions", address.narrow(member=None, role=None, party=None, column=None, value=None))
    part = Part(address, listing.count(), 100)
    values = {"part": part, "rows": list(listing.rows(part.page, newest_first=True))}
    return Page("divisions.html", values, {"divisions": newest_first(listing)})


def division(index: Connection, address: Address) -> Page:
    found = browsing.division_with_id(index, address.values["division_id"])
    if not found:
        raise NotFound("No division has this id. A revised transcript may have changed its heading or its totals.")
    address.filters = {}
    address.narrow(parliament=found["parliament"], sitting=found["sitting_id"])
    count = Count(index, found)
    columns = Listing(index, "votes", count.selection).columns
    return Page("division.html", {"count": count}, {"parties": count.split, "votes": lambda: (columns, count.voters)})
