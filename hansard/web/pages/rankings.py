"""Who did most: in a parliament, by group, and within a party."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from sqlite3 import Connection
from typing import Any

from werkzeug.exceptions import NotFound

from hansard.warehouse.asking import directory, summaries
from hansard.warehouse.asking.groups import compare, group_columns
from hansard.warehouse.asking.parties import find_column
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.selection import SUMMED
from hansard.web.address import Address
from hansard.web.charts import Chart
from hansard.web.rendering import Page, Table, table_of

Downloads = dict[str, Callable[[], Table]]


def overview(index: Connection, address: Address) -> Page:
    selection, by, rate = address.selection, address.by, "rate" in address.values
    values, downloads = activity(index, address, summaries.sitting_days(index, selection))
    values["columns"] = ["party"] * bool(address.parties) + directory.grouping_columns(index, address.parliament)
    if "group" in address.values:
        column = address.values["group"] = find_column(index, address.values["group"])
        groups = compare(index, selection, column, by, rate)
        downloads["ranking"] = lambda: (list(group_columns(column, by)), groups)
        return Page("overview.html", values | {"groups": groups}, downloads)
    standings = ranking(index, selection, by, rate)
    downloads["ranking"] = lambda: (Standing._fields, standings)
    return Page("overview.html", values | {"standings": standings}, downloads)


def party(index: Connection, address: Address) -> Page:
    if not address.selection.party:
        raise NotFound("This address names no party.")
    selection, rate = address.narrow(role="member"), "rate" in address.values
    values, downloads = activity(index, address, summaries.sitting_days(index, selection))
    groups = compare(index, replace(selection, party=None), "party", address.by, rate)
    standings = ranking(index, selection, address.by, rate)
    downloads["ranking"] = lambda: (Standing._fields, standings)
    downloads["parties"] = lambda: (list(group_columns("party", address.by)), groups)
    return Page("party.html", values | {"standings": standings, "groups": groups}, downloads)


def activity(index: Connection, address: Address, days: list[date]) -> tuple[dict[str, Any], Downloads]:
    """The totals, the chart and the leading subjects, which several pages have."""
    selection, measure = address.selection, address.summed
    chart = Chart(summaries.by_day(index, selection, measure), days, selection)
    subjects = sorted(summaries.by_business(index, selection), key=lambda row: -row[measure])
    values = {"totals": summaries.totals(index, selection), "days": days, "chart": chart, "subjects": subjects}
    return values, {
        "activity": lambda: chart.rows(measure),
        "subjects": lambda: table_of(subjects, "subject", "first_seen", "last_seen", *SUMMED),
    }
