"""An Atom feed of the latest that a member or a party said, or that was said and decided on a bill."""

from sqlite3 import Connection

from werkzeug.exceptions import NotFound

from hansard.record.words import tokens
from hansard.warehouse.asking import browsing, evidence
from hansard.web.address import Address
from hansard.web.rendering import Page

_LATEST = (0, 30)


def feed(index: Connection, address: Address) -> Page:
    selection, member, bill = address.selection, address.member, address.bill
    if member:
        title, name, page = member["member"], member["member_id"], address.link("member", member_id=member["member_id"])
    elif bill:
        title, name = bill["title"] or bill["proposition"], bill["bill_id"]
        page = address.link("bill", bill_id=name)
    elif selection.party:
        title, name = selection.party, "-".join([address.parliament, "party", *tokens(selection.party)])
        page = address.to("party", party=selection.party)
    else:
        raise NotFound("A feed is of a member, a bill or a party.")
    latest = {
        "turns": list(evidence.Listing(index, "turns", selection).rows(_LATEST, newest_first=True)),
        "votes": list(evidence.Listing(index, "votes", selection).rows(_LATEST, newest_first=True)) if member else [],
        "divisions": list(evidence.Listing(index, "divisions", selection).rows()) if bill and not member else [],
        "stages": [row for row in browsing.stages(index, name) if not row["division_id"]],
    }
    entries = sorted(
        ((kind, row) for kind, rows in latest.items() for row in rows), key=lambda one: one[1]["date"], reverse=True
    )
    return Page("feed.xml", {"title": title, "name": name, "page": page, "entries": entries})
