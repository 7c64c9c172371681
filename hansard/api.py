"""The Python API. It does what the commands of the same names do, and raises `HansardError` where they would refuse."""

import datetime
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from hansard.job import runner
from hansard.job.sources import sources_at
from hansard.parliaments import find_profile
from hansard.readers.day import read_day
from hansard.readers.recognition import Profiles
from hansard.readers.registry import content_of
from hansard.readers.reports import Report as Transcript
from hansard.record.sitting import Role, Sitting
from hansard.warehouse.asking.concord import WIDTH, Concordance, Use
from hansard.warehouse.asking.evidence import Listing, ParagraphRow, paragraphs
from hansard.warehouse.asking.ranking import check_measure
from hansard.warehouse.asking.reports import Report, keywords_report, top_report, trend_report
from hansard.warehouse.asking.search import Hit, Search
from hansard.warehouse.asking.selection import Measure, Selection, select
from hansard.warehouse.asking.trend import Step
from hansard.warehouse.exports.export import FileFormat, export
from hansard.warehouse.exports.tables import Tables
from hansard.warehouse.findings import Finding, findings
from hansard.warehouse.index import Index
from hansard.warehouse.index.depth import Depth, depth_to_rank
from hansard.warehouse.periods import When, period
from hansard.warehouse.registering import set_register
from hansard.warehouse.schema import typed_columns
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace, loading
from hansard.workspace.addresses import Address

if TYPE_CHECKING:
    from pandas import DataFrame

    from hansard.web.publishing import Published

Place = str | os.PathLike[str]


class Filters(TypedDict, total=False):
    """What a question can be narrowed by."""

    member: str | None
    party: str | None
    where: Mapping[str, str] | None
    since: When
    until: When
    subject: str | None
    proposition: str | None
    role: Role | None
    parliament: str | None


def parse(html: str, parliament: str | Path | None = None, date: datetime.date | None = None) -> Sitting:
    """Parse one transcript, with no workspace. Its parliament is recognised as `load` does, unless one is given."""
    content = content_of(html)
    profile = find_profile(parliament) if parliament else Transcript(content, Profiles(None).profile_for).profile
    ((_, sitting),) = read_day([content], profile, date)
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

        tables = Tables(Warehouse(Workspace(self.path)), *period(since, until))
        return frame(tables.columns(name), tables.rows(name))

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
        changes_since: Place | None = None,
    ) -> dict[str, int]:
        """Write a local file or folder, as docs/exports.md says. Returns the number of rows in each table written."""
        return export(
            Tables(Warehouse(Workspace(self.path)), *period(since, until)),
            Path(to),
            table=table,
            everything=everything,
            format=format,
            exact=exact,
            changes_since=_path(changes_since),
            say=self._say,
        )

    def top(
        self,
        by: Measure = "words",
        *,
        rate: bool = False,
        group: str | None = None,
        chart: Place | None = None,
        title: str | None = None,
        **filters: Unpack[Filters],
    ) -> "DataFrame":
        """A row for each member in each role, or for each group, ranked by the total or else by its `rate`."""
        question = partial(top_report, by=by, rate=rate, group=group, chart=_path(chart), title=title)
        return self._report(question, depth_to_rank(filters.get("subject"), filters.get("proposition")), filters)

    def show(self, by: Measure = "words", **filters: Unpack[Filters]) -> "DataFrame":
        """The paragraphs, questions or votes behind the number that `top` gives for the same filters."""
        check_measure(by)

        def evidence(index: Connection) -> "DataFrame":
            if by in ("words", "speeches"):
                return _frame(ParagraphRow, paragraphs(index, select(index, **filters)))
            listing = Listing(index, by, select(index, **filters))
            return _frame(ParagraphRow, listing.rows(), {name: name for name in listing.columns})

        return self._index.ask(evidence)

    def search(
        self, text: str, *, phrase: bool = False, limit: int | None = None, **filters: Unpack[Filters]
    ) -> "DataFrame":
        """The speeches, written questions and answers that hold all these words, the best first."""
        hits = self._index.ask(lambda index: list(Search(index, text, select(index, **filters), phrase).hits(0, limit)))
        return _frame(Hit, (hit for hit, _ in hits))

    def trend(
        self,
        *phrases: str,
        by: Step = "year",
        group: str | None = None,
        chart: Place | None = None,
        title: str | None = None,
        **filters: Unpack[Filters],
    ) -> "DataFrame":
        """The uses of each word or phrase in each period, for each million words. A trailing * takes any ending."""
        question = partial(trend_report, phrases=phrases, by=by, group=group, chart=_path(chart), title=title)
        return self._report(question, Depth.TEXT, filters)

    def concord(
        self, text: str, *, width: int = WIDTH, limit: int | None = None, **filters: Unpack[Filters]
    ) -> "DataFrame":
        """Every spoken use of a word or phrase, in order, with up to `width` characters on each side."""

        def uses(index: Connection) -> list[Use]:
            return list(islice(Concordance(index, text, select(index, **filters)).uses(width), limit))

        return _frame(Use, self._index.ask(uses))

    def keywords(self, *, limit: int | None = None, **filters: Unpack[Filters]) -> "DataFrame":
        """The words that set a member, party or period apart from the rest, the most telling first."""
        return self._report(partial(keywords_report, limit=limit), Depth.WORDS, filters)

    def publish(self, to: Place, *, title: str = "", credit: str = "") -> "Published":
        """Write the site as plain files. Returns how many it has, and how many of them this changed."""
        from hansard.web.publishing import publish

        return publish(self.path, Path(to).expanduser(), title, credit, self._say)

    def check(self) -> "DataFrame":
        """What to distrust, with the words at stake and the correction for each."""
        return _frame(Finding, findings(Warehouse(Workspace(self.path))))

    def _report(
        self, question: Callable[[Connection, Selection], Report], depth: Depth, filters: Filters
    ) -> "DataFrame":
        report = self._index.ask(lambda index: question(index, select(index, **filters)), depth)
        for note in report.notes:
            self._say(note)
        return _frame(report.row_type, report.rows, report.columns)


def _path(place: Place | None) -> Path | None:
    return None if place is None else Path(place).expanduser()


def _frame(row_type: Any, rows: Iterable[Any], columns: Mapping[str, str] | None = None) -> "DataFrame":
    """`columns` are the fields that the rows hold, each with its name. One that `row_type` lacks is text."""
    from hansard.warehouse.exports.frames import frame

    return frame(typed_columns(row_type, columns or row_type._fields), rows).rename(columns=columns or {})
