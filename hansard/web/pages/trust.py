"""How far the numbers can be trusted: the findings of `check`, and the method."""

from datetime import date
from sqlite3 import Connection

from hansard.warehouse.asking import browsing, summaries
from hansard.warehouse.findings import TITLES, Finding
from hansard.web.address import Address
from hansard.web.rendering import Page, Part, table_of


def check(index: Connection, address: Address) -> Page:
    since, until = address.since or date.min, address.until or date.max
    kind = address.values.get("kind")
    rows = [
        one
        for one in address.site.findings
        if one.parliament in ("", address.parliament)
        and kind in (None, one.kind)
        and (one.member_id or not one.date or since <= one.date <= until)  # a doubt about a person can touch any day
    ]

    def place(one: Finding) -> str | None:
        if one.member_id:
            return address.link("member", member_id=one.member_id)
        if one.paragraph is None:
            return address.said(one.sitting_id, None) if one.sitting_id else None
        anchor = browsing.anchor_near(index, one.sitting_id, one.paragraph, division=one.kind == "vote list")
        return address.said(one.sitting_id, anchor)

    values = {"rows": rows, "kind": kind, "titles": TITLES, "part": Part(address, len(rows), 100), "place": place}
    return Page("check.html", values, {"findings": lambda: (Finding._fields, rows)})


def method(index: Connection, address: Address) -> Page:
    values = {"sittings": summaries.sittings(index, address.selection)}
    return Page("method.html", values, {"doubtful": lambda: table_of(address.doubtful, "sitting_id", "date", "doubt")})
