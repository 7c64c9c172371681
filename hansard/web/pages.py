"""The pages about one thing: a parliament, a member, a debate or a sitting."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from sqlite3 import Connection, Row

from flask import abort, request

from hansard.warehouse.asking import summaries
from hansard.warehouse.asking.evidence import Listing, ParagraphRow, paragraphs_of
from hansard.warehouse.asking.names import member_with_id, served_on
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.selection import Selection
from hansard.web.address import Address
from hansard.web.charts import Chart
from hansard.web.rendering import Page, Route, Table

_LATEST = (0, 8)


def overview(index: Connection, address: Address) -> Page:
    selection = address.selection
    standings = ranking(index, selection, address.by, "rate" in request.args)
    days = summaries.sitting_days(index, selection)
    chart = chart_over(summaries.by_day(index, selection, address.by), days)
    subjects = summaries.by_business(index, selection)
    values = {"totals": summaries.totals(index, selection), "days": days, "chart": chart, "subjects": subjects}
    return Page(
        "overview.html",
        values | {"standings": standings},
        {
            "ranking": lambda: (Standing._fields, standings),
            "activity": lambda: chart.rows(address.by),
            "subjects": lambda: table_of(subjects),
        },
    )


def member(index: Connection, address: Address, member_id: str) -> Page:
    person = member_with_id(index, member_id) or abort(404, "No member has this id. A correction may have merged it.")
    selection = address.narrow(parliament=person["parliament"], member_id=member_id)
    everyone = ranking(index, replace(selection, member_id=None), address.by)
    days = summaries.sitting_days(index, selection)
    own_days = list(filter(served_on(index, member_id), days))
    chart = chart_over(summaries.by_day(index, selection, address.by), own_days)
    subjects = summaries.by_business(index, selection)
    questions, votes = Listing(index, "questions", selection), Listing(index, "votes", selection)
    return Page(
        "member.html",
        {
            "person": person,
            "everyone": everyone,
            "days": own_days,
            "chart": chart,
            "subjects": subjects,
            "totals": summaries.totals(index, selection),
            "questions": list(questions.rows(_LATEST, newest_first=True)),
            "votes": list(votes.rows(_LATEST, newest_first=True)),
        },
        {
            "activity": lambda: chart.rows(address.by),
            "subjects": lambda: table_of(subjects),
            "questions": lambda: (questions.columns, questions.rows()),
            "votes": lambda: (votes.columns, votes.rows()),
        },
    )


def proposition(index: Connection, address: Address, code: str) -> Page:
    address.narrow(proposition=code)
    return _debate(index, address)


def subject(index: Connection, address: Address) -> Page:
    address.narrow(subject=address.selection.subject or "")
    return _debate(index, address)


def _debate(index: Connection, address: Address) -> Page:
    selection = address.selection
    subjects = summaries.by_business(index, selection)
    divisions = Listing(index, "divisions", replace(selection, member_id=None, role=None))
    latest = list(divisions.rows(_LATEST, newest_first=True))[::-1]
    if not (subjects or latest or selection.since or selection.until):
        abort(404, "Nothing was said or voted on under this heading.")
    standings = ranking(index, selection, address.by)
    votes = Listing(index, "votes", selection)
    by_day = summaries.by_day(index, selection, "words")
    return Page(
        "debate.html",
        {
            "subjects": subjects,
            "standings": standings,
            "name": min((row["subject"] for row in subjects), key=len, default=selection.subject),
            "by_day": by_day,
            "totals": summaries.totals(index, selection),
            "divisions": [(division, _voters(index, division)) for division in latest],
            "division_count": divisions.count(),
        },
        {
            "ranking": lambda: (Standing._fields, standings),
            "subjects": lambda: table_of(subjects),
            "days": lambda: (("date", "words"), by_day.items()),
            "votes": lambda: (votes.columns, votes.rows()),
        },
    )


def sitting(index: Connection, address: Address, sitting_id: str) -> Page:
    found = summaries.sittings(index, Selection(sitting_id=sitting_id)) or abort(404, "No sitting has this id.")
    day = date.fromisoformat(found[0]["date"])
    address.selection = Selection(found[0]["parliament"], sitting_id=sitting_id)
    selection = replace(address.selection, since=day, until=day)
    turns = list(Listing(index, "turns", selection).rows())
    divisions = list(Listing(index, "divisions", selection).rows())
    entries = [(int(turn["paragraphs"].split()[0]), turn, None) for turn in turns]
    counted = [(division["paragraph"], division, _voters(index, division)) for division in divisions]
    return Page(
        "sitting.html",
        {
            "sitting": found[0],
            "totals": summaries.totals(index, selection),
            "entries": sorted([*entries, *counted], key=lambda entry: entry[0]),
        },
        {"transcript": lambda: (ParagraphRow._fields, (one for turn in turns for one in paragraphs_of(turn)))},
    )


def _voters(index: Connection, division: Row) -> list[Row]:
    return list(Listing(index, "votes", Selection(division_id=division["division_id"])).rows())


def chart_over(amounts: Mapping[date, int], days: list[date]) -> Chart:
    """From the first of these sitting days to the last."""
    return Chart(amounts, min(days, default=date.max), max(days, default=date.min))


def table_of(rows: list[Row]) -> Table:
    return (rows[0].keys() if rows else []), rows


ROUTES: list[Route] = [
    ("/", overview),
    ("/members/<path:member_id>", member),
    ("/propositions/<path:code>", proposition),
    ("/subject", subject),
    ("/sittings/<sitting_id>", sitting),
]
