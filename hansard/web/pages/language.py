"""How words were used: over time, in context, and by one side more than the rest."""

from dataclasses import replace
from datetime import date
from itertools import islice
from sqlite3 import Connection
from typing import Any

from hansard.record.errors import UsageError
from hansard.warehouse.asking import browsing, directory, summaries
from hansard.warehouse.asking.concord import Concordance, Use
from hansard.warehouse.asking.keywords import Keyword, sides
from hansard.warehouse.asking.keywords import keywords as telling_words
from hansard.warehouse.asking.names import everyone
from hansard.warehouse.asking.parties import find_column
from hansard.warehouse.asking.trend import trend as uses_over_time
from hansard.warehouse.asking.trend import trend_columns
from hansard.web.address import Address
from hansard.web.charts import Lines
from hansard.web.rendering import Page, Part, table_of

_MOST_KEYWORDS = 50


def trend(index: Connection, address: Address) -> Page:
    phrases = [phrase for phrase in address.values.get("q", "").split(",") if phrase.strip()]
    days = summaries.sitting_days(index, address.selection)
    step = address.values.get("per", "year" if days and (days[-1] - days[0]).days > 2 * 366 else "month")
    columns = ["party"] * bool(address.parties) + directory.grouping_columns(index, address.parliament)
    values = _form(index, address) | {"step": step, "columns": columns}
    if not phrases:
        return Page("trend.html", values)
    group = None
    if "group" in address.values:
        group = address.values["group"] = find_column(index, address.values["group"])
    rows = uses_over_time(index, address.selection, phrases, step, group)
    names = trend_columns(group)
    table = (list(names.values()), table_of((row._asdict() for row in rows), *names)[1])
    return Page("trend.html", values | {"lines": Lines(rows, address.selection)}, {"trend": lambda: table})


def concord(index: Connection, address: Address) -> Page:
    text, selection = address.values.get("q"), address.selection
    if not text:
        return Page("concord.html", _form(index, address))
    days = uses_over_time(index, selection, [text], "day")
    part = Part(address, sum(day.uses for day in days), 100)
    passed, since = 0, selection.since
    for day in days:  # the days before this part need not be read
        since = date.fromisoformat(day.period)
        if passed + day.uses > part.start:
            break
        passed += day.uses
    later = Concordance(index, text, replace(selection, since=since)).uses()
    uses = list(islice(later, part.start - passed, part.start - passed + part.size)) if part.total else []
    rows = [(use, browsing.anchor_in(index, use.date, use.speech_id, use.paragraph)) for use in uses]
    return Page(
        "concord.html",
        _form(index, address) | {"part": part, "rows": rows},
        {"concord": lambda: (Use._fields, Concordance(index, text, selection).uses())},
    )


def keywords(index: Connection, address: Address) -> Page:
    try:
        own, whole = sides(index, address.selection)
        words = telling_words(index, own, whole, _MOST_KEYWORDS)
    except UsageError as error:
        return Page("keywords.html", _form(index, address) | {"problem": str(error)})
    return Page(
        "keywords.html",
        _form(index, address) | {"words": words, "own": own},
        {"keywords": lambda: (Keyword._fields, telling_words(index, own, whole))},
    )


def _form(index: Connection, address: Address) -> dict[str, Any]:
    return {"members": [one for one in everyone(index, address.parliament) if one["first_seen"]]}
