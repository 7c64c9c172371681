"""The offices that questions are put to."""

from sqlite3 import Connection

from werkzeug.exceptions import NotFound

from hansard.warehouse.asking import directory
from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.selection import Selection
from hansard.web.address import Address
from hansard.web.pages.evidence import newest_first
from hansard.web.rendering import Page, table_of

_PEOPLE = ("member", "member_id", "party", "questions")


def ministers(index: Connection, address: Address) -> Page:
    offices = directory.offices_asked(index, address.selection)
    holders: dict[str, dict[str, object]] = {}
    for one in directory.ministers(index, address.selection.anyone):
        holders.setdefault(one["office"], {})[one["member_id"]] = one
    values = {"offices": offices, "holders": holders}
    return Page("ministers.html", values, {"offices": lambda: table_of(offices, "office", "questions")})


def minister(index: Connection, address: Address) -> Page:
    selection = address.take("office")
    ever = Selection(address.parliament, office=selection.office)
    if not (selection.office and (directory.offices_asked(index, ever) or directory.ministers(index, ever))):
        raise NotFound("No question was put to an office of this name.")
    listing = Listing(index, "questions", selection)
    askers = directory.questioners(index, selection)
    answerers = directory.questioners(index, selection.anyone, answering=True)
    values = {"askers": askers, "answerers": answerers, "holders": directory.ministers(index, selection.anyone)}
    return Page(
        "minister.html",
        values | {"total": listing.count(), "questions": list(listing.rows((0, 10), newest_first=True))},
        {
            "questions": newest_first(listing),
            "askers": lambda: table_of(askers, *_PEOPLE),
            "answerers": lambda: table_of(answerers, *_PEOPLE),
        },
    )
