"""One page of a published copy as its files, and the pages that it links to."""

import io
from collections.abc import Mapping
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from werkzeug.exceptions import NotFound

from hansard.warehouse.exports.csv_file import write_csv
from hansard.web.address import Address
from hansard.web.pages import PAGES
from hansard.web.publishing.paths import Paths, Target
from hansard.web.rendering import Moved, Page, Table
from hansard.web.site import Site
from hansard.web.wording import public_source

TABLES = ("contributions", "questions", "divisions", "votes", "bills", "stages", "members", "terms", "sittings")
File = tuple[Target, bytes]


class Edition(NamedTuple):
    workspace: Path
    home: str
    title: str
    credit: str


class Renderer:
    def __init__(self, index: Connection, edition: Edition) -> None:
        self._index, self._paths = index, Paths(index)
        self._site = Site(
            self._link, edition.home, is_published=True, title=edition.title, credit=edition.credit, tables=TABLES
        )
        self._seen: set[str] = set()
        self._found: list[Target] = []
        self._way_up = ""  # from the file in hand to the top

    def render(self, target: Target) -> tuple[list[File], list[Target]]:
        """A page comes with its own tables. Of its other links, only those that no earlier page had are given."""
        self._way_up, self._found = way_up(target.path), []
        page, address = self._make(target.page, target.values)
        if target.table and target.table not in page.downloads:
            raise NotFound
        files = [] if target.table else [(target, page.render(address).encode())]
        alike = (one for one in (target, *self._found) if (one.page, one.values) == (target.page, target.values))
        tables = [one for one in alike if one.table in page.downloads]
        files += [(one, as_csv(page.downloads[one.table]())) for one in tables]
        return files, [one for one in self._found if one not in tables]

    def _link(self, page: str, values: Mapping[str, str]) -> str | None:
        target, anchor = self._paths.find(page, values)
        if target is None:
            return None
        if target.page and target.path not in self._seen:
            self._seen.add(target.path)
            self._found.append(target)
        return self._way_up + target.path + anchor

    def _make(self, name: str, values: tuple[tuple[str, str], ...]) -> tuple[Page, Address]:
        address = Address(self._index, self._site, name, dict(values))
        try:
            return PAGES[name][1](self._index, address), address
        except Moved as moved:  # a file cannot send its reader on with their anchor, so it stands at both addresses
            return self._make(moved.page, tuple((name, value) for name, value in moved.values.items() if value))


def as_csv(table: Table) -> bytes:
    columns, rows = table
    if "source" in columns:
        at = columns.index("source")
        rows = ([*row[:at], public_source(row[at]), *row[at + 1 :]] for row in rows)
    with io.BytesIO() as file:
        write_csv(columns, rows, file)
        return file.getvalue()


def way_up(path: str) -> str:
    return "../" * path.count("/")
