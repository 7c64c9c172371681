"""What was debated: subjects, propositions and bills."""

from sqlite3 import Connection, Row
from typing import Any

from werkzeug.exceptions import NotFound

from hansard.record.words import fold
from hansard.warehouse.asking import browsing, summaries
from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.selection import SUMMED, Selection
from hansard.warehouse.schema import BillRow, StageRow
from hansard.web.address import Address
from hansard.web.pages.divisions import Count
from hansard.web.pages.evidence import newest_first
from hansard.web.rendering import Page, Part, table_of

_SEEN = ("first_seen", "last_seen")
_MOST_DIVISIONS = 12


def subjects(index: Connection, address: Address) -> Page:
    return _listed(address, summaries.by_business(index, address.selection), "subject")


def propositions(index: Connection, address: Address) -> Page:
    rows = summaries.by_business(index, address.selection, propositions=True)
    return _listed(address, rows, "proposition", "subject")


def _listed(address: Address, rows: list[Row], *names: str) -> Page:
    rows.sort(key=lambda row: -row[address.summed])
    part = Part(address, len(rows), 100)
    values = {"part": part, "rows": rows[part.slice]}
    return Page("business.html", values, {address.page: lambda: table_of(rows, *names, *_SEEN, *SUMMED)})


def bills(index: Connection, address: Address) -> Page:
    wanted = fold(address.selection.about or "")
    rows = browsing.bills(index, address.selection)
    rows = [row for row in rows if f" {wanted}" in f" {fold(row['proposition'])} {fold(row['title'])}"]
    whole = Selection(address.parliament, address.since, address.until)
    words = {row["bill_id"]: row["words"] for row in summaries.by_business(index, whole, propositions=True)}
    part = Part(address, len(rows), 100)
    table = [(*row, words.get(row["bill_id"], 0)) for row in rows]
    values = {"part": part, "rows": rows[part.slice], "words": words}
    return Page("bills.html", values, {"bills": lambda: ((*BillRow._fields, "words"), table)})


def bill(index: Connection, address: Address) -> Page:
    bill_id = address.values["bill_id"]
    address.narrow(parliament=None, bill=bill_id)
    stages = browsing.stages(index, bill_id)
    page = _debate(index, address, {"bill": address.bill, "stages": [_stage(index, row) for row in stages]})
    page.downloads["stages"] = lambda: table_of(stages, *StageRow._fields)
    return page


def _stage(index: Connection, row: Row) -> tuple[Row, str | None, Row | None]:
    """With the place where it starts, and its division."""
    division = browsing.division_with_id(index, row["division_id"] or "")
    return row, row["division_id"] or browsing.anchor_near(index, row["sitting_id"], row["paragraph"]), division


def proposition(index: Connection, address: Address) -> Page:
    selection = address.narrow(proposition=address.values["code"])
    return _debate(index, address, {"bills": browsing.bills(index, selection.anyone)})


def subject(index: Connection, address: Address) -> Page:
    address.narrow(subject=address.selection.subject or "")
    return _debate(index, address, {})


def _debate(index: Connection, address: Address, values: dict[str, Any]) -> Page:
    selection = address.selection
    subjects = sorted(summaries.by_business(index, selection), key=lambda row: -row[address.summed])
    divisions = Listing(index, "divisions", selection.anyone)
    latest = list(divisions.rows((0, -1 if address.shows_all else _MOST_DIVISIONS), newest_first=True))[::-1]
    if not (subjects or latest or selection.since or selection.until or any(values.values())):
        raise NotFound("Nothing was said or voted on under this heading.")
    standings = [one for one in ranking(index, selection, address.by) if getattr(one, address.by)]
    by_day = {day: words for day, words in summaries.by_day(index, selection, "words").items() if words}
    values |= {"subjects": subjects, "standings": standings, "by_day": by_day}
    values |= {"name": min((row["subject"] for row in subjects), key=len, default=selection.subject)}
    values |= {"totals": summaries.totals(index, selection), "division_count": divisions.count()}
    return Page(
        "debate.html",
        values | {"counts": [Count(index, division) for division in latest]},
        {
            "ranking": lambda: (Standing._fields, standings),
            "subjects": lambda: table_of(subjects, "subject", *_SEEN, *SUMMED),
            "days": lambda: (("date", "words"), by_day.items()),
            "votes": newest_first(Listing(index, "votes", selection)),
        },
    )
