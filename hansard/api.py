"""The Python API. It does what the commands of the same names do, and raises `HansardError` where they would refuse."""

import datetime
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from hansard.job import runner
from hansard.job.sources import sources_at
from hansard.parliaments import find_profile
from hansard.readers.day import read_day
from hansard.readers.registry import content_of
from hansard.record.sitting import Role, Sitting
from hansard.warehouse.asking.evidence import ParagraphRow, paragraphs
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.search import Hit, Search
from hansard.warehouse.asking.selection import Measure, select
from hansard.warehouse.exports.export import Export, FileFormat
from hansard.warehouse.findings import Finding, findings
from hansard.warehouse.index import Index
from hansard.warehouse.periods import When, period
from hansard.warehouse.registering import set_register
from hansard.warehouse.schema import typed_columns
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace, loading
from hansard.workspace.addresses import Address

if TYPE_CHECKING:
    from pandas import DataFrame

Place = str | os.PathLike[str]


class Filters(TypedDict, total=False):
    """What `top`, `show` and `search` can be narrowed by."""

    member: str | None
    since: When
    until: When
    subject: str | None
    proposition: str | None
    role: Role | None
    parliament: str | None


def parse(html: str, parliament: str | Path = "jersey", date: datetime.date | None = None) -> Sitting:
    """Parse one transcript, with no workspace."""
    ((_, sitting),) = read_day([content_of(html)], find_profile(parliament), date)
    return sitting


def open_workspace(path: Place | None = None, say: Callable[[str], None] = lambda _: None) -> "Hansard":
    """The workspace at `path`, or else the commands' own. Nothing is made until the first load.

    `say` is given the messages that a command would print, so `say=print` shows them.
    """
    folder = Path(path or os.environ.get("HANSARD_WORKSPACE") or ".hansard").expanduser().absolute()
    return Hansard(Workspace(folder).path, say)


class Hansard:
    """A workspace. It holds nothing open, and each call sees what the commands have done meanwhile.

    `since` and `until` take a date, a year, or text such as "2016-04-12" or "2016-04". Both ends are included.
    """

    def __init__(self, path: Path, say: Callable[[str], None] = lambda _: None) -> None:
        self.path, self._say = path, say
        self._index = Index(path, say)

    def __repr__(self) -> str:
        return f"Hansard({str(self.path)!r})"

    def load(self, *sources: Place, parliament: Place | None = None, address: str | None = None) -> loading.Loaded:
        """Add files or folders. What cannot be read is left out, listed in `refusals`, and warned of."""
        workspace = Workspace(self.path)
        files = [file for source in sources for file in sources_at(os.fspath(source), workspace)]
        name = None if parliament is None else os.fspath(parliament)
        origin = None if address is None else Address(address, [os.fspath(source) for source in sources])
        loaded = loading.load(workspace, files, name, self._say, address=origin)
        if loaded.failed:
            warnings.warn(f"{loaded} The first: {(loaded.refusals or loaded.passed_over)[0]}", stacklevel=2)
        return loaded

    def run(self, everything: bool = False) -> runner.Ran:
        """Run the job over the days that have changed. Sittings that parsed badly are in `warnings`, and warned of."""
        ran = runner.run(Workspace(self.path), everything, say=self._say)
        if ran.warnings:
            warnings.warn(f"{len(ran.warnings):,} sitting(s) need a look. {ran.warnings[0]}", stacklevel=2)
        return ran

    def register(self, file: Place | None, parliament: str | None = None) -> None:
        """Add a list of members in place of any before, or with None take it out. It needs no run."""
        set_register(self.path, None if file is None else Path(file).expanduser(), parliament, self._say)

    def table(self, name: str = "contributions", *, since: When = None, until: When = None) -> "DataFrame":
        """One of the tables in docs/tables.md."""
        from hansard.warehouse.exports.frames import frame

        export = Export(Warehouse(Workspace(self.path)), *period(since, until))
        return frame(export.columns(name), export.rows(name))

    def export(
        self,
        to: Place,
        table: str | None = None,
        *,
        everything: bool = False,
        format: FileFormat | None = None,
        exact: bool = False,
        since: When = None,
        until: When = None,
    ) -> dict[str, int]:
        """Write a local file, or with `everything` a folder. Returns the number of rows in each table written."""
        export = Export(Warehouse(Workspace(self.path)), *period(since, until), exact)
        return export.to(Path(to), table, everything, format)

    def top(self, by: Measure = "words", *, rate: bool = False, **filters: Unpack[Filters]) -> "DataFrame":
        """A row for each member in each role, ranked within it by the total or, with `rate`, by the sitting."""
        return _frame(Standing, self._index.ask(lambda index: ranking(index, select(index, **filters), by, rate)))

    def show(self, **filters: Unpack[Filters]) -> "DataFrame":
        """The spoken paragraphs, whose `words` add up to the number that `top` gives for the same filters."""
        return _frame(ParagraphRow, self._index.ask(lambda index: list(paragraphs(index, select(index, **filters)))))

    def search(
        self, text: str, *, phrase: bool = False, limit: int | None = None, **filters: Unpack[Filters]
    ) -> "DataFrame":
        """The speeches, written questions and answers that hold all these words, the best first."""
        hits = self._index.ask(lambda index: list(Search(index, text, select(index, **filters), phrase).hits(0, limit)))
        return _frame(Hit, (hit for hit, _ in hits))

    def check(self) -> "DataFrame":
        """What to distrust, with the words at stake and the correction for each."""
        return _frame(Finding, findings(Warehouse(Workspace(self.path))))


def _frame(row_type: Any, rows: Iterable[tuple[Any, ...]]) -> "DataFrame":
    from hansard.warehouse.exports.frames import frame

    return frame(typed_columns(row_type, row_type._fields), rows)
