"""Search: for what was said, and for a member by name."""

from dataclasses import replace
from sqlite3 import Connection

from hansard.record.errors import UsageError
from hansard.warehouse.asking import browsing, directory, summaries
from hansard.warehouse.asking.names import everyone
from hansard.warehouse.asking.search import Hit, Search
from hansard.web.address import Address
from hansard.web.charts import Chart
from hansard.web.rendering import Page, Part


def search(index: Connection, address: Address) -> Page:
    if address.site.is_published:
        return Page("published_search.html", {})
    text, selection = address.values.get("q", ""), address.selection
    values = {"text": text, "members": everyone(index, address.parliament)}
    if not text:
        return Page("search.html", values)
    # With one parliament there is nothing to leave out, and a common word has very many matches to test.
    within = selection if len(address.parliaments) > 1 else replace(selection, parliament=None)
    try:
        found = Search(index, text, within, "phrase" in address.values)
    except UsageError as error:
        return Page("search.html", values | {"problem": str(error)}, status=400)
    part = Part(address, found.total, 20)
    chart = Chart(found.by_day(), summaries.sitting_days(index, selection), selection)
    hits = [
        (hit, pieces, browsing.anchor_in(index, hit.date, hit.speech_id, hit.paragraph))
        for hit, pieces in found.hits(*part.page)
    ]
    people = directory.people_called(index, text, address.parliament)
    return Page(
        "search.html",
        values | {"found": found, "part": part, "hits": hits, "chart": chart, "people": people},
        {"matches": lambda: (Hit._fields, (hit for hit, _ in found.hits())), "activity": lambda: chart.rows("matches")},
    )
