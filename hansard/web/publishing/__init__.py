"""The site as plain files. Rendering a page asks for the pages that it links to, so no link can be dead."""

import io
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath
from sqlite3 import Connection
from typing import NamedTuple

from werkzeug.exceptions import NotFound

from hansard.record.errors import UsageError
from hansard.warehouse import schema
from hansard.warehouse.asking.selection import parliaments
from hansard.warehouse.exports.csv_file import write_csv
from hansard.warehouse.index import Index
from hansard.warehouse.tables import Warehouse
from hansard.web.address import Address
from hansard.web.pages import PAGES
from hansard.web.publishing.folder import Folder
from hansard.web.publishing.paths import Paths, Target
from hansard.web.publishing.search_files import search_files
from hansard.web.rendering import Moved, Page, Table, templates
from hansard.web.site import Site, first_parliament
from hansard.web.wording import public_source

_STATIC = Path(__file__).parent.parent / "static"
_TABLES = ("contributions", "questions", "divisions", "votes", "bills", "stages", "members", "terms", "sittings")


class Published(NamedTuple):
    files: int
    written: int  # of those, the new and the changed
    withdrawn: int  # addresses from before whose subject is gone, and which now say so
    size: int  # in bytes


def publish(
    workspace: Path,
    to: Path,
    title: str = "",
    credit: str = "",
    say: Callable[[str], None] = lambda _: None,
    progress: Callable[[str, float], None] = lambda stage, done: None,
) -> Published:
    """Like an export, it refuses output that is not current."""
    source = Index(workspace, say, progress)
    warehouse = source.update()
    with source.reading() as index, Folder(to) as folder:
        pages = _Pages(index, first_parliament(warehouse), title, credit)
        for target, content in pages.crawl(folder.earlier, progress):
            folder.write(target, content)
        for path, content in _other_files(index, warehouse):
            folder.write(Target(path), content)
        withdrawn = [target for target in folder.earlier if target.path not in folder.sizes]
        for target in withdrawn:
            folder.write(target, _withdrawn(target.path, title))
        return Published(len(folder.sizes), folder.written, len(withdrawn), sum(folder.sizes.values()))


class _Pages:
    def __init__(self, index: Connection, home: str, title: str, credit: str) -> None:
        self._index, self._paths = index, Paths(index)
        self._site = Site(self._link, home, is_published=True, title=title, credit=credit, tables=_TABLES)
        self._waiting: deque[Target] = deque()
        self._wanted: set[str] = set()
        self._way_up = ""  # from the file in hand to the top
        self._made = lru_cache(maxsize=1)(self._make)  # a page's tables follow it
        self._want(Target("index.html", "overview", (("parliament", home),)))

    def crawl(self, earlier: list[Target], progress: Callable[[str, float], None]) -> Iterator[tuple[Target, bytes]]:
        """Every page that the first leads to, and those published before, though nothing may lead to them now."""
        for unlinked in ([], earlier):
            for target in unlinked:
                self._want(target)
            while self._waiting:
                progress("Publishing", 1 - len(self._waiting) / len(self._wanted))
                target = self._waiting.popleft()
                try:
                    yield target, self._content(target)
                except (NotFound, UsageError):
                    if not unlinked:
                        raise

    def _want(self, target: Target) -> None:
        if target.page and target.path not in self._wanted:
            self._wanted.add(target.path)
            (self._waiting.appendleft if target.table else self._waiting.append)(target)

    def _link(self, page: str, values: Mapping[str, str]) -> str | None:
        target, anchor = self._paths.find(page, values)
        if target is None:
            return None
        self._want(target)
        return self._way_up + target.path + anchor

    def _content(self, target: Target) -> bytes:
        self._way_up = _way_up(target.path)
        page, address = self._made(target.page, target.values)
        if not target.table:
            return page.render(address).encode()
        if target.table not in page.downloads:
            raise NotFound
        return _csv(page.downloads[target.table]())

    def _make(self, name: str, values: tuple[tuple[str, str], ...]) -> tuple[Page, Address]:
        address = Address(self._index, self._site, name, dict(values))
        try:
            return PAGES[name][1](self._index, address), address
        except Moved as moved:  # a file cannot send its reader on with their anchor, so it stands at both addresses
            return self._make(moved.page, tuple((name, value) for name, value in moved.values.items() if value))


def _other_files(index: Connection, warehouse: Warehouse) -> Iterator[tuple[str, bytes]]:
    for file in sorted(_STATIC.iterdir()):
        yield f"static/{file.name}", file.read_bytes()
    for name in _TABLES:  # without the columns that a register adds, which were not gathered for the public
        columns = schema.TABLES[name]._fields
        yield f"tables/{name}.csv", _csv((columns, (row[: len(columns)] for row in warehouse.rows(name))))
    for parliament in parliaments(index):
        yield from search_files(index, parliament)


def _csv(table: Table) -> bytes:
    columns, rows = table
    if "source" in columns:
        at = columns.index("source")
        rows = ([*row[:at], public_source(row[at]), *row[at + 1 :]] for row in rows)
    with io.BytesIO() as file:
        write_csv(columns, rows, file)
        return file.getvalue()


def _withdrawn(path: str, title: str) -> bytes:
    """What stands at an address whose sitting, member or bill is gone. None of the old words stay."""
    suffix = PurePosixPath(path).suffix
    if suffix not in (".html", ".xml"):
        return b""
    return templates().get_template(f"withdrawn{suffix}").render(top=_way_up(path), path=path, title=title).encode()


def _way_up(path: str) -> str:
    return "../" * path.count("/")
