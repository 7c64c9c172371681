"""The pages that list things, a part at a time: the evidence behind numbers, indexes, search and findings."""

from dataclasses import replace
from datetime import date
from sqlite3 import Connection

from flask import current_app, request

from hansard.warehouse.asking import evidence, summaries
from hansard.warehouse.asking.evidence import Listing, ParagraphRow
from hansard.warehouse.asking.names import everyone, served_on
from hansard.warehouse.asking.search import Hit, Search
from hansard.warehouse.findings import TITLES, Finding
from hansard.web.address import Address
from hansard.web.pages import chart_over, table_of
from hansard.web.rendering import Page, Route


class Part:
    """One screenful of a long list."""

    def __init__(self, address: Address, total: int, size: int) -> None:
        self.total, self.size, self.pages = total, size, max(1, -(-total // size))
        self.number = min(address.page, self.pages)
        self.start = (self.number - 1) * size
        self.page = (self.start, size)
        self.slice = slice(self.start, self.start + size)


def paragraphs(index: Connection, address: Address) -> Page:
    selection = address.selection
    totals = summaries.totals(index, selection)
    part = Part(address, totals["speeches"], 50)
    turns = list(evidence.speeches(index, selection).rows(part.page))
    downloads = {"paragraphs": lambda: (ParagraphRow._fields, evidence.paragraphs(index, selection))}
    return Page("paragraphs.html", {"totals": totals, "part": part, "turns": turns}, dict(downloads))


def questions(index: Connection, address: Address) -> Page:
    return _listed("questions", Listing(index, "questions", address.selection), address)


def votes(index: Connection, address: Address) -> Page:
    selection = address.narrow(division_id=request.args.get("division") or None, vote=request.args.get("vote") or None)
    return _listed("votes", Listing(index, "votes", selection), address)


def divisions(index: Connection, address: Address) -> Page:
    return _listed("divisions", Listing(index, "divisions", address.narrow(member_id=None, role=None)), address)


def _listed(name: str, listing: Listing, address: Address) -> Page:
    part = Part(address, listing.count(), 100)
    rows = list(listing.rows(part.page, newest_first=True))
    return Page(f"{name}.html", {"part": part, "rows": rows}, {name: lambda: (listing.columns, listing.rows())})


def subjects(index: Connection, address: Address) -> Page:
    return _business(index, address, "subjects")


def propositions(index: Connection, address: Address) -> Page:
    return _business(index, address, "propositions")


def _business(index: Connection, address: Address, name: str) -> Page:
    rows = summaries.by_business(index, address.selection, propositions=name == "propositions")
    part = Part(address, len(rows), 100)
    return Page("business.html", {"name": name, "part": part, "rows": rows[part.slice]}, {name: lambda: table_of(rows)})


def sittings(index: Connection, address: Address) -> Page:
    rows = summaries.sittings(index, address.selection)
    if member := address.member:
        served = served_on(index, member["member_id"])
        rows = [row for row in rows if served(row["date"])]
    part, days = Part(address, len(rows), 100), len({row["date"] for row in rows})
    values = {"part": part, "rows": rows[part.slice], "days": days}
    return Page("sittings.html", values, {"sittings": lambda: table_of(rows)})


def search(index: Connection, address: Address) -> Page:
    text, selection = request.args.get("q", "").strip(), address.selection
    values = {"text": text, "members": everyone(index, address.parliament)}
    if not text:
        return Page("search.html", values)
    # With one parliament there is nothing to leave out, and a common word has very many matches to test.
    within = selection if len(address.parliaments) > 1 else replace(selection, parliament=None)
    found = Search(index, text, within, "phrase" in request.args)
    part = Part(address, found.total, 20)
    chart = chart_over(found.by_day(), summaries.sitting_days(index, selection))
    return Page(
        "search.html",
        values | {"found": found, "part": part, "hits": list(found.hits(*part.page)), "chart": chart},
        {"matches": lambda: (Hit._fields, (hit for hit, _ in found.hits())), "activity": lambda: chart.rows("matches")},
    )


def check(index: Connection, address: Address) -> Page:
    since, until = address.selection.since or date.min, address.selection.until or date.max
    kind = request.args.get("kind")
    rows = [
        one
        for one in current_app.extensions["keeper"].findings
        if one.parliament in ("", address.parliament)
        and kind in (None, one.kind)
        and (one.member_id or not one.date or since <= one.date <= until)  # a doubt about a person can touch any day
    ]
    values = {"rows": rows, "kind": kind, "titles": TITLES, "part": Part(address, len(rows), 100)}
    return Page("check.html", values, {"findings": lambda: (Finding._fields, rows)})


ROUTES: list[Route] = [
    (f"/{view.__name__}", view)
    for view in (paragraphs, questions, votes, divisions, subjects, propositions, sittings, search, check)
]
