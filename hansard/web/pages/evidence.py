"""What stands behind a number: its paragraphs, questions or votes."""

from collections import Counter
from collections.abc import Callable
from sqlite3 import Connection

from hansard.warehouse.asking import evidence, summaries
from hansard.warehouse.asking.evidence import Listing, ParagraphRow
from hansard.warehouse.asking.ranking import ranking
from hansard.web.address import Address
from hansard.web.rendering import Page, Part, Table

_MOST_PUBLISHED_AT_ONCE = 300


def paragraphs(index: Connection, address: Address) -> Page:
    selection = address.selection
    totals = summaries.totals(index, selection)
    if divided := _divided(index, address, totals["speeches"], totals):
        return divided
    part = Part(address, totals["speeches"], 50)
    values = {"totals": totals, "part": part, "turns": evidence.speeches(index, selection).rows(part.page)}
    return Page(
        "speeches.html" if address.site.is_published else "paragraphs.html",
        values,
        {"paragraphs": lambda: (ParagraphRow._fields, evidence.paragraphs(index, selection))},
    )


def questions(index: Connection, address: Address) -> Page:
    return _listed(index, address, Listing(index, address.page, address.take("office")), "questions.html", 50)


def votes(index: Connection, address: Address) -> Page:
    selection = address.take("division") if address.page == "absences" else address.take("division", "vote")
    return _listed(index, address, Listing(index, address.page, selection), "votes.html", 100)


def newest_first(listing: Listing) -> Callable[[], Table]:
    return lambda: (listing.columns, listing.rows(newest_first=True))


def _listed(index: Connection, address: Address, listing: Listing, template: str, size: int) -> Page:
    part = Part(address, listing.count(), size)
    if divided := _divided(index, address, part.total, {address.page: part.total}):
        return divided
    rows = list(listing.rows(part.page, newest_first=True))
    return Page(template, {"part": part, "rows": rows}, {address.page: newest_first(listing)})


def _divided(index: Connection, address: Address, rows: int, totals: dict[str, int]) -> Page | None:
    """A published list has no parts. A long one is divided by year and then by member, whose addresses last."""
    selection = address.selection
    if not address.site.is_published or rows <= _MOST_PUBLISHED_AT_ONCE or selection.is_by_business:
        return None
    measures = ["words", "speeches"] if address.page == "paragraphs" else [address.page]
    values = {"totals": totals, "measures": measures}
    if not address.year and address.page != "absences":
        years = {measure: _by_year(index, address, measure) for measure in measures}
        return Page("divided.html", values | {"years": years})
    if selection.member_id or selection.office or (address.page == "questions" and not selection.party):
        return None
    standings = [one for one in ranking(index, selection, measures[0]) if getattr(one, measures[0])]
    return Page("divided.html", values | {"standings": standings})


def _by_year(index: Connection, address: Address, measure: str) -> Counter[int]:
    if address.selection.office:  # which the sums know nothing of
        return Counter(int(row["date"][:4]) for row in Listing(index, measure, address.selection).rows())
    years = Counter[int]()
    for day, amount in summaries.by_day(index, address.selection, measure).items():
        years[day.year] += amount
    return +years
