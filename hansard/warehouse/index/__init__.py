"""The index behind `top`, `show`, `search` and the site: a SQLite file, made from the output when first asked for.

A change is one transaction, so readers see it whole or not at all. A new build is a new file with a later name,
since SQLite must not have a file replaced while anyone has it open.
"""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from hansard.record.errors import HansardError
from hansard.warehouse.index.depth import Depth
from hansard.workspace import Workspace
from hansard.workspace.catalog import Day
from hansard.workspace.files import is_read_only, lock_on, stand_in
from hansard.workspace.output import Output

if TYPE_CHECKING:
    from hansard.warehouse.tables import Warehouse

Answer = TypeVar("Answer")
_HERE = Path(__file__).parent
_SOURCES = ("*.sql", "*.py", "../*.py", "../../people/**/*.py")
_OLDEST_SQLITE = (3, 27)  # for the tokenizer that removes every accent
_ANY_BUILD = f"*-{'[0-9]' * 20}.sqlite*"
_SQLITE = f"SQLite 3.27 or later with FTS5, and this Python has {sqlite3.sqlite_version}"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class NoIndex(HansardError):
    """The index is missing, or was damaged and has been thrown away."""


class Index:
    def __init__(
        self,
        workspace: Path,
        say: Callable[[str], None] = lambda _: None,
        progress: Callable[[str, float], None] = lambda stage, done: None,
    ) -> None:
        self._workspace, self._say, self._progress = workspace, say, progress

    @property
    def folder(self) -> Path:
        """A read-only workspace's own index serves until one has had to be made elsewhere."""
        if is_read_only(self._workspace) and (elsewhere := stand_in(self._workspace) / "index").is_dir():
            return elsewhere
        return self._workspace / "index"

    def _is_read_only(self) -> bool:
        return is_read_only(self.folder) or is_read_only(self.folder.parent)

    def ask(self, question: Callable[[sqlite3.Connection], Answer], depth: Depth = Depth.TEXT) -> Answer:
        """Answer from output that is current, or refuse. Damage that the question finds is mended, once."""
        with self.answering(question, depth) as answer:
            return answer

    @contextmanager
    def answering(
        self, question: Callable[[sqlite3.Connection], Answer], depth: Depth = Depth.TEXT
    ) -> Iterator[Answer]:
        """As `ask`, but the index stays open for an answer that goes on reading it."""
        try:
            answer, opened = self._begin(question, depth)
        except NoIndex:
            answer, opened = self._begin(question, depth)
        with opened:
            yield answer

    def _begin(self, question: Callable[[sqlite3.Connection], Answer], depth: Depth) -> tuple[Answer, ExitStack]:
        workspace = Workspace(self._workspace)
        days, output = workspace.days(), Output(self._workspace)
        # Opening the warehouse learns the roster from every day, which a stamp that matches can spare us.
        if not days or output.stale(days) or not self._holds(self._stamp(days, output, self._corrections()), depth):
            self.update(depth=depth)
        with ExitStack() as opened:
            return question(opened.enter_context(self.reading(depth))), opened.pop_all()

    @contextmanager
    def reading(self, depth: Depth = Depth.TEXT) -> Iterator[sqlite3.Connection]:
        """The index as it last stood whole, which stays the same for as long as the block lasts."""
        with self._opened() as index:
            index.row_factory = sqlite3.Row
            index.execute("PRAGMA query_only = ON")
            index.execute("BEGIN")
            if _depth_of(index) < depth:
                raise NoIndex("The index was made again without its text. Ask again, and that will be added.")
            yield index

    def update(self, last_good: bool = False, depth: Depth = Depth.TEXT) -> "Warehouse":
        """Bring the index up to date, at least to this depth, and return the warehouse that it now reflects."""
        _refuse_old_sqlite()
        warehouse, stamp = self._warehouse(last_good)  # before the lock, so that a refusal leaves no folder behind
        if self._holds(stamp, depth):
            return warehouse
        with self._locked() as waited:
            if waited:
                warehouse, stamp = self._warehouse(last_good)
            if not self._holds(stamp, depth) and not self._amend(warehouse, stamp, depth):
                self._build(warehouse, stamp, depth)
        return warehouse

    def _warehouse(self, last_good: bool) -> tuple["Warehouse", str]:
        from hansard.warehouse.tables import Warehouse

        corrections = self._corrections()  # read first, so that an edit made meanwhile spoils the stamp
        warehouse = Warehouse(Workspace(self._workspace), last_good)
        return warehouse, self._stamp(warehouse.days, warehouse.output, corrections)

    def _amend(self, warehouse: "Warehouse", stamp: str, depth: Depth) -> bool:
        """Change the index in place, unless there is none or starting again is quicker."""
        from hansard.warehouse.index.writer import outdated_days, write

        with suppress(NoIndex), self._opened() as index:
            (held,) = index.execute("SELECT count(*) FROM days").fetchone()
            if 3 * len(outdated_days(index, warehouse)) > held:
                return False
            if is_deeper := depth > _depth_of(index):
                self._say(f"Indexing the {depth.name.lower()} of {len(warehouse.days):,} day(s), this once.")
            index.executescript("PRAGMA cache_size = -65536; BEGIN IMMEDIATE;")
            added = write(index, warehouse, stamp, max(depth, _depth_of(index)), self._progress)
            index.execute("COMMIT")
            if not is_deeper:
                self._say(f"Indexed {added:,} new or changed day(s)." if added else "Brought the index up to date.")
            return True
        return False

    def _build(self, warehouse: "Warehouse", stamp: str, depth: Depth) -> None:
        from hansard.warehouse.index.writer import write

        self._say(f"Indexing {len(warehouse.days):,} day(s). From now on only those that change are indexed.")
        aside = self.folder / "building.part"
        self._delete("building.part*")
        try:
            with self._translated(aside), closing(sqlite3.connect(aside, isolation_level=None)) as index:
                index.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -65536; PRAGMA page_size = 16384;")
                index.executescript(f"BEGIN; {(_HERE / 'schema.sql').read_text('utf-8')}")
                write(index, warehouse, stamp, depth, self._progress)
                index.execute("COMMIT")
                index.executescript(f"BEGIN; {(_HERE / 'indexes.sql').read_text('utf-8')} COMMIT;")
                index.execute("PRAGMA journal_mode = WAL")
            built = aside.rename(self.folder / f"{_version()}-{time.time_ns():020}.sqlite")
        finally:
            self._delete("building.part*")
        self._delete(_ANY_BUILD, but=built.name)

    @contextmanager
    def _locked(self) -> Iterator[bool]:
        """A lock of the index's own, so that `load` and `run` never wait for it. It yields whether it waited."""
        waited = False

        def wait() -> None:
            nonlocal waited
            waited = True
            self._say("Waiting for another command that is updating the index.")

        if is_read_only(self._workspace):
            stand_in(self._workspace).mkdir(0o700, parents=True, exist_ok=True)
            (stand_in(self._workspace) / "index").mkdir(exist_ok=True)
        self.folder.mkdir(exist_ok=True)
        with lock_on(self.folder, wait):
            yield waited

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        file = max(self.folder.glob(f"{_version()}-*.sqlite"), default=None)
        if file is None:
            raise NoIndex(f"The index in {self.folder} is missing. Ask again, and it will be made.")
        address = f"{file.absolute().as_uri()}?mode=rw"
        if self._is_read_only():  # where SQLite cannot make its log, it must be told that there is nothing in one
            is_in_use = Path(f"{file}-wal").exists()
            address = f"{file.absolute().as_uri()}?{'mode=ro' if is_in_use else 'immutable=1'}"
        with (
            self._translated(file),
            closing(sqlite3.connect(address, timeout=60, isolation_level=None, uri=True)) as index,
        ):
            if not index.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchall():
                raise sqlite3.OperationalError("it has no tables")
            yield index

    @contextmanager
    def _translated(self, file: Path) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            # Text that is no longer UTF-8 is found by Python, whose own errors have no code.
            if getattr(error, "sqlite_errorcode", _DAMAGE[0]) & 0xFF in _DAMAGE or not file.exists():
                self._delete(f"{file.name}*")
                raise NoIndex(f"The index was damaged ({error}). Ask again, and it will be made anew.") from None
            needs = _SQLITE if error.sqlite_errorcode == sqlite3.SQLITE_ERROR else "free space and leave to write there"
            raise HansardError(f"The index in {self.folder} cannot be used: {error}. It needs {needs}.") from None

    def _delete(self, pattern: str, but: str = "/") -> None:
        for file in self.folder.glob(pattern):
            if not file.name.startswith(but):
                with suppress(OSError):  # Windows keeps a file that is being read
                    file.unlink()

    def _holds(self, stamp: str, depth: Depth) -> bool:
        with suppress(NoIndex), self._opened() as index:
            return bool(index.execute("SELECT 1 FROM state WHERE stamp = ? AND depth >= ?", (stamp, depth)).fetchall())
        return False

    def _corrections(self) -> bytes:
        """All that the user has said about people."""
        files = [self._workspace / "corrections.toml", *sorted(self._workspace.glob("registers/[!.]*"))]
        return b"\0".join(bytes(Path(file.name)) + file.read_bytes() for file in files if file.is_file())

    @staticmethod
    def _stamp(days: list[Day], output: Output, corrections: bytes) -> str:
        """Changes with anything that could change a row. Both fingerprints count, since the roster has a profile."""
        inputs = "".join(day.key + day.fingerprint + output.days[day.key].fingerprint for day in days)
        return hashlib.sha256(inputs.encode() + corrections).hexdigest()


def _depth_of(index: sqlite3.Connection) -> Depth:
    return Depth(index.execute("SELECT coalesce(max(depth), 0) FROM state").fetchone()[0])


@cache
def _version() -> str:
    """A digest of the code that fills the index, so that no release reads another's."""
    files = (file for pattern in _SOURCES for file in sorted(_HERE.glob(pattern)))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HansardError(f"The index needs {_SQLITE}. Use a newer Python, or `hansard export`, which needs no index.")
