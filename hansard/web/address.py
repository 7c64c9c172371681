"""Filters live in the address: reading them from it, and making links that keep them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from sqlite3 import Connection, Row

from werkzeug.exceptions import NotFound

from hansard.record.errors import UsageError
from hansard.record.words import tokens
from hansard.warehouse.asking import browsing, summaries
from hansard.warehouse.asking.names import find_member
from hansard.warehouse.asking.parties import parties
from hansard.warehouse.asking.selection import MEASURES, SUMMED, Selection, parliaments, select
from hansard.web.site import Site

_FILTERS = (
    *("parliament", "from", "until", "member", "role", "party", "column", "value"),
    *("subject", "about", "proposition", "bill", "sitting"),
)
_OF_SOME_PAGES = ("division", "vote", "office")
_CHOICES = ("by", "rate", "group", "all", "q", "phrase", "kind", "at", "per")
_MAY_BE_EMPTY = ("subject", "party", "value")  # said before any heading, or by those who have none
# These pages take an id that names its parliament.
IDS = {"member": "member_id", "sitting": "sitting_id", "division": "division_id", "bill": "bill_id"}
BY_YEAR = ("overview", "members", "questions", "ministers", "divisions", "sittings")
_NARROWER = ("member", "role", "party", "office", "subject", "proposition", "bill", "sitting")
_KNOWN = {*_FILTERS, *_OF_SOME_PAGES, *_CHOICES, *IDS.values(), "code"}
_LAST_PART = 10_000_000


class Address:
    """A page's name and filters. The site shows one parliament at a time.

    An address that is not `filtered` serves the page that says why the filters were refused.
    """

    def __init__(
        self, index: Connection, site: Site, page: str, values: Mapping[str, str], filtered: bool = True
    ) -> None:
        self._index, self.site, self.page = index, site, page
        self.parliaments = parliaments(index)
        if not self.parliaments:
            raise NotFound("Every sitting has been removed. Load or restore some, and run them.")
        self.values = {name: value.strip() for name, value in values.items() if name in _KNOWN and value.strip()}
        self.values |= {name: values[name] for name in _MAY_BE_EMPTY if name in values}
        part = values.get("page", "")
        self.part = min(max(int(part), 1), _LAST_PART) if re.fullmatch("[0-9]{1,30}", part) else 1
        self.by = self.values.get("by", "words")
        self.member: Row | None = None
        self.filters: dict[str, str] = {}
        if not filtered:
            named = self.values.get("parliament", "")
            self.narrow(parliament=named if named in self.parliaments else None)
        elif self.by not in MEASURES:
            raise UsageError(f"There is no measure called {self.by!r}. Choose from {', '.join(MEASURES)}.")
        else:
            self.narrow(**{name: self.values.get(name) for name in _FILTERS})

    def narrow(self, **changes: str | None) -> Selection:
        """Change the filters. A name becomes an id and a year two dates, so that links to the same view are equal."""
        filters = _without_none(self.filters | changes)
        chosen = select(
            self._index,
            member=filters.get("member"),
            since=filters.get("from"),
            until=filters.get("until"),
            proposition=filters.get("proposition"),
            role=filters.get("role"),
            parliament=filters.get("parliament"),
            party=filters.get("party"),
            where={filters["column"]: filters.get("value", "")} if "column" in filters else None,
        )
        self.member = find_member(self._index, chosen.member_id) if chosen.member_id else None
        self.bill = browsing.bill_with_id(self._index, filters["bill"]) if "bill" in filters else None
        if "bill" in filters and not self.bill:
            raise NotFound("No bill has this id. Its title may have changed: look for it in the list of bills.")
        owner = self.member or self.bill
        home = self.site.home if self.site.home in self.parliaments else self.parliaments[0]
        self.parliament: str = owner["parliament"] if owner else chosen.parliament or home
        self.since, self.until = chosen.since, chosen.until
        dates = {"from": self.since, "until": self.until}
        settled = {"parliament": self.parliament, "member": chosen.member_id, "party": chosen.party}
        self.filters = filters | _without_none(dates | settled)
        self.selection = replace(
            chosen,
            parliament=self.parliament,
            subject=filters.get("subject"),
            about=filters.get("about"),
            bill_id=filters.get("bill") or chosen.bill_id,
            sitting_id=filters.get("sitting"),
            division_id=filters.get("division"),
            vote=filters.get("vote"),
            office=filters.get("office"),
        )
        return self.selection

    def take(self, *names: str) -> Selection:
        """Apply filters that only some pages have."""
        return self.narrow(**{name: self.values.get(name) for name in names})

    @cached_property
    def measures(self) -> list[str]:
        """Those that this parliament's transcripts and register can tell."""
        asks = summaries.finds_questions(self._index, self.parliament)
        lists = browsing.lists_voters(self._index, self.parliament)
        told = {"questions": asks, "answers": asks, "rebellions": lists and bool(self.parties), "absences": lists}
        return [measure for measure in MEASURES if told.get(measure, True)]

    @property
    def summed(self) -> str:
        """The measure for charts and subjects, which have none for absences."""
        return self.by if self.by in SUMMED else "votes"

    @property
    def shows_all(self) -> bool:
        return "all" in self.values or self.site.is_published

    @cached_property
    def parties(self) -> list[str]:
        return parties(self._index, self.parliament)

    @cached_property
    def has_bills(self) -> bool:
        return browsing.has_bills(self._index, self.parliament)

    @cached_property
    def has_propositions(self) -> bool:
        return browsing.has_propositions(self._index, self.parliament)

    @property
    def has_periods(self) -> bool:
        """Whether another period can be chosen. A published copy has only years, and only of its main pages."""
        return not self.site.is_published or (self.page in BY_YEAR and self.values.keys().isdisjoint(_NARROWER))

    @cached_property
    def years(self) -> list[int]:
        return sorted({day.year for day in summaries.sitting_days(self._index, Selection(self.parliament))})

    @property
    def year(self) -> int | None:
        return whole_year(self.filters)

    @cached_property
    def doubtful(self) -> list[Row]:
        """The doubtful sittings that this page's numbers may draw on."""
        return browsing.doubtful_sittings(self._index, self.selection)

    def link(self, page: str, anchor: str | None = None, **values: object) -> str | None:
        if page in IDS:
            values.pop("parliament", None)
        link = self.site.link(page, _without_none(values))
        return f"{link}#{anchor}" if link is not None and anchor else link

    def here(self, anchor: str | None = None, **changes: object) -> str | None:
        """This page again, from its first part, with some of its address changed."""
        return self.link(self.page, anchor, **(self.kept | changes))

    @property
    def kept(self) -> dict[str, str]:
        """The address as it was given, with its filters settled."""
        settled = {name: value for name, value in self.filters.items() if name in self.values}
        return {"parliament": self.parliament} | self.values | settled

    def part_link(self, number: int) -> str | None:
        return self.site.link(self.page, self.kept | {"page": str(number)})

    def within(self, page: str, anchor: str | None = None, **changes: object) -> str | None:
        """A link that keeps every filter, as one from a number to its evidence must."""
        return self.link(page, anchor, **(self.filters | changes))

    def to(self, page: str, anchor: str | None = None, **values: object) -> str | None:
        """A link that keeps only the parliament and, where that page can be had for it, the period."""
        own = {"parliament": self.parliament} | values
        dates = {name: self.filters.get(name) for name in ("from", "until")}
        return self.link(page, anchor, **(dates | own)) or self.link(page, anchor, **own)

    def behind(self, measure: str, **changes: object) -> str | None:
        return self.within("paragraphs" if measure in ("words", "speeches") else measure, None, **changes)

    def group(self, value: str) -> dict[str, str]:
        """The filters that select one of the groups that this page compares."""
        column = self.values.get("group", "party")
        return {"party": value} if column == "party" else {"column": column, "value": value}

    def said(self, sitting_id: str, anchor: str | None, words: str | None = None) -> str | None:
        """A place in a sitting. The server is told it too, to mark words there or say that it has been revised."""
        told = {} if self.site.is_published else {"at": anchor, "q": words}
        return self.link("sitting", anchor, sitting_id=sitting_id, **told)

    def file_name(self, table: str) -> str:
        """Names the filters, so that two downloads can be told apart."""
        filters = {name: value for name, value in self.filters.items() if name not in ("parliament", "from", "until")}
        chosen = [self.values.get(name, "") for name in ("division_id", "q", "kind", "group")]
        about = [value.removeprefix(self.parliament) for value in (*filters.values(), *chosen)]
        order = [f"by {self.by}"] * ("by" in self.values) + ["rate"] * ("rate" in self.values)
        dates = [f"{name} {self.filters[name]}" for name in ("from", "until") if name in self.filters]
        words = "-".join(tokens(" ".join([self.parliament, table, *about, *order])))[:150]
        return "-".join([words, *tokens(str(self.year or " ".join(dates)))]) + ".csv"


def whole_year(values: Mapping[str, str]) -> int | None:
    """The year, if the period is exactly one."""
    year = values.get("from", "")[:4]
    return int(year) if (values.get("from"), values.get("until")) == (f"{year}-01-01", f"{year}-12-31") else None


def dates_of(year: int) -> dict[str, date]:
    return {"from": date(year, 1, 1), "until": date(year, 12, 31)}


def _without_none(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value is not None}
