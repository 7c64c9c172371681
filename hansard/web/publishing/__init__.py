"""The site as plain files. Rendering a page asks for the pages that it links to, so no link can be dead."""

from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from sqlite3 import Connection
from typing import NamedTuple

from hansard.warehouse import schema
from hansard.warehouse.asking.selection import parliaments
from hansard.warehouse.index import Index
from hansard.warehouse.tables import Warehouse
from hansard.web.publishing.crawler import Crawler
from hansard.web.publishing.files import TABLES, Edition, as_csv, way_up
from hansard.web.publishing.folder import Folder
from hansard.web.publishing.paths import Target
from hansard.web.publishing.search_files import search_files
from hansard.web.rendering import templates
from hansard.web.site import first_parliament

_STATIC = Path(__file__).parent.parent / "static"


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
    edition = Edition(workspace, first_parliament(warehouse), title, credit)
    # The crawler comes first, since a process must not be forked with the index open.
    with Crawler(edition, len(warehouse.days)) as crawler, source.reading() as index, Folder(to) as folder:
        for target, content in crawler.crawl(index, folder.earlier, progress):
            folder.write(target, content)
        for path, content in _other_files(index, warehouse):
            folder.write(Target(path), content)
        withdrawn = [target for target in folder.earlier if target.path not in folder.sizes]
        for target in withdrawn:
            folder.write(target, _withdrawn(target.path, title))
        return Published(len(folder.sizes), folder.written, len(withdrawn), sum(folder.sizes.values()))


def _other_files(index: Connection, warehouse: Warehouse) -> Iterator[tuple[str, bytes]]:
    for file in sorted(_STATIC.iterdir()):
        yield f"static/{file.name}", file.read_bytes()
    for name in TABLES:  # without the columns that a register adds, which were not gathered for the public
        columns = schema.TABLES[name]._fields
        yield f"tables/{name}.csv", as_csv((columns, (row[: len(columns)] for row in warehouse.rows(name))))
    for parliament in parliaments(index):
        yield from search_files(index, parliament)


def _withdrawn(path: str, title: str) -> bytes:
    """What stands at an address whose sitting, member or bill is gone. None of the old words stay."""
    suffix = PurePosixPath(path).suffix
    if suffix not in (".html", ".xml"):
        return b""
    return templates().get_template(f"withdrawn{suffix}").render(top=way_up(path), path=path, title=title).encode()
