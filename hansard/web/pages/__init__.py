"""Every page, by name, with its path and the function that makes it from the index and an address."""

from collections.abc import Callable
from sqlite3 import Connection

from hansard.web.address import Address
from hansard.web.pages import (
    business,
    divisions,
    evidence,
    feeds,
    language,
    people,
    questions,
    rankings,
    search,
    sittings,
    trust,
)
from hansard.web.rendering import Page

PAGES: dict[str, tuple[str, Callable[[Connection, Address], Page]]] = {
    "overview": ("/", rankings.overview),
    "party": ("/party", rankings.party),
    "members": ("/members", people.members),
    "member": ("/members/<path:member_id>", people.member),
    "ministers": ("/ministers", questions.ministers),
    "minister": ("/minister", questions.minister),
    "subjects": ("/subjects", business.subjects),
    "subject": ("/subject", business.subject),
    "propositions": ("/propositions", business.propositions),
    "proposition": ("/propositions/<path:code>", business.proposition),
    "bills": ("/bills", business.bills),
    "bill": ("/bills/<bill_id>", business.bill),
    "divisions": ("/divisions", divisions.divisions),
    "division": ("/divisions/<division_id>", divisions.division),
    "sittings": ("/sittings", sittings.sittings),
    "sitting": ("/sittings/<sitting_id>", sittings.sitting),
    "paragraphs": ("/paragraphs", evidence.paragraphs),
    **{name: (f"/{name}", evidence.questions) for name in ("questions", "answers")},
    **{name: (f"/{name}", evidence.votes) for name in ("votes", "rebellions", "absences")},
    "search": ("/search", search.search),
    "trend": ("/trend", language.trend),
    "concord": ("/concord", language.concord),
    "keywords": ("/keywords", language.keywords),
    "check": ("/check", trust.check),
    "method": ("/method", trust.method),
    "feed": ("/feed", feeds.feed),
}
