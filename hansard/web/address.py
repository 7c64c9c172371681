"""Filters live in the address: reading them from it, and making links that keep them."""

import dataclasses
from sqlite3 import Connection
from typing import Any

from flask import abort, request, url_for

from hansard.warehouse.asking.names import find_member
from hansard.warehouse.asking.selection import SUMMED, Selection, parliaments, select

_PARAMETERS = {
    "parliament": "parliament",
    "since": "from",
    "until": "until",
    "member_id": "member",
    "role": "role",
    "subject": "subject",
    "about": "about",
    "proposition": "proposition",
    "sitting_id": "sitting",
    "division_id": "division",
    "vote": "vote",
}
_KEPT = {*_PARAMETERS.values(), "by", "rate", "all", "q", "phrase", "kind"}
_LAST_PAGE = 10_000_000


class Address:
    """A request's filters. The site shows one parliament at a time."""

    def __init__(self, index: Connection) -> None:
        self._index = index
        self.parliaments = parliaments(index)
        if not self.parliaments:
            abort(404, "Every sitting has been removed. Load or restore some, and run them.")
        given = {name: value.strip() for name, value in request.args.items() if value.strip()}
        chosen = select(
            index,
            member=given.get("member"),
            since=given.get("from"),
            until=given.get("until"),
            proposition=given.get("proposition"),
            role=given.get("role"),
            parliament=given.get("parliament"),
        )
        self.member = find_member(index, chosen.member_id) if chosen.member_id else None
        self.selection = dataclasses.replace(
            chosen,
            parliament=self.member["parliament"] if self.member else chosen.parliament or self.parliaments[0],
            subject=request.args.get("subject"),
            about=given.get("about"),
            sitting_id=given.get("sitting"),
        )
        self.by = given.get("by", "words")
        if self.by not in SUMMED:
            abort(400, f"There is no measure called {self.by!r}. Choose from {', '.join(SUMMED)}.")
        self.page = min(max(request.args.get("page", 1, int), 1), _LAST_PAGE)

    @property
    def parliament(self) -> str:
        return self.selection.parliament or ""

    def narrow(self, **fields: Any) -> Selection:
        self.selection = dataclasses.replace(self.selection, **fields)
        return self.selection

    @property
    def filters(self) -> dict[str, Any]:
        """The selection as an address has it."""
        filters = {name: getattr(self.selection, field) for field, name in _PARAMETERS.items()}
        return filters | ({} if len(self.parliaments) > 1 else {"parliament": None})

    def within(self, page: str, **changes: Any) -> str:
        """A link that keeps every filter, as one from a number to its evidence must."""
        return url_for(page, **(self.filters | changes))

    def to(self, page: str, **values: Any) -> str:
        """A link that keeps only the parliament and the period."""
        filters = self.filters
        return url_for(page, **({name: filters[name] for name in ("parliament", "from", "until")} | values))

    def behind(self, measure: str, **changes: Any) -> str:
        return self.within("paragraphs" if measure in ("words", "speeches") else measure, **changes)


def here(**changes: Any) -> str:
    """This page again, from its first part, with some of its address changed."""
    values: dict[str, Any] = {name: value for name, value in request.args.items() if name in _KEPT}
    return url_for(request.endpoint or "overview", **(values | (request.view_args or {}) | {"page": None} | changes))
