"""The job's output, filed by day. A run's part files stay as the engine wrote them, and an index points into them."""

import shutil
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import msgspec

from hansard.record.errors import HansardError, NotCurrent
from hansard.workspace.catalog import Day
from hansard.workspace.files import derived_folder, replacing

_ANY_RUN = "[0-9]" * 6


class Stretch(msgspec.Struct, array_like=True, gc=False):
    """The lines of one kind of key, for one day, in one part file."""

    kind: str
    file: str
    offset: int
    length: int
    checksum: int


class Filed(msgspec.Struct, array_like=True):
    fingerprint: str
    stretches: list[Stretch]


class Output:
    def __init__(self, workspace: Path) -> None:
        self.folder = derived_folder(workspace) / "output"
        self._index = self.folder / "index.json"
        try:
            self.days = msgspec.json.decode(self._index.read_bytes(), type=dict[str, Filed])
        except (FileNotFoundError, msgspec.DecodeError):
            self.days = {}  # all of it can be made again

    def stale(self, days: list[Day]) -> list[Day]:
        """The days that have not been run as they now stand, or whose output is gone."""
        ends: dict[str, int] = {}
        for filed in self.days.values():
            for stretch in filed.stretches:
                ends[stretch.file] = max(ends.get(stretch.file, 0), stretch.offset + stretch.length)
        files = ((name, self.folder / name, end) for name, end in ends.items())
        lost = {name for name, file, end in files if not file.exists() or file.stat().st_size < end}
        return [
            day
            for day in days
            if (found := self.days.get(day.key)) is None
            or found.fingerprint != day.fingerprint
            or (lost and any(stretch.file in lost for stretch in found.stretches))
        ]

    def blocks(self, day_key: str, kind: str) -> Iterator[bytes]:
        """A day's lines of one kind, as many at a time as stand together."""
        for stretch in self.days[day_key].stretches:
            if stretch.kind != kind:
                continue
            try:
                with (self.folder / stretch.file).open("rb", buffering=0) as file:
                    file.seek(stretch.offset)
                    content = file.read(stretch.length)
            except FileNotFoundError:
                raise NotCurrent("A run replaced the output while it was being read. Try again.") from None
            if zlib.crc32(content) != stretch.checksum:
                raise NotCurrent(f"The output for {day_key} is damaged. Make it again with: hansard run --all")
            yield content

    def file_run(self, parts: Path, days: list[Day]) -> None:
        """Take in a finished job's folder. The days' earlier output stands until the index is replaced."""
        numbers = (int(run.name) for run in self.folder.glob(_ANY_RUN))
        run = f"{max(numbers, default=0) + 1:06}"
        filed = {str(day.date): Filed(day.fingerprint, []) for day in days}
        for part in sorted(parts.glob("part-*")):
            for date, stretch in _stretches(part, f"{run}/{part.name}"):
                filed[date].stretches.append(stretch)
        for date, entry in filed.items():
            if not {"tally", "day"} <= {stretch.kind for stretch in entry.stretches}:
                raise HansardError(f"The job gave nothing for {date}, so its output was not kept. Run it again.")
        self.folder.mkdir(exist_ok=True)
        parts.rename(self.folder / run)
        self.days |= {day.key: filed[str(day.date)] for day in days}
        self._save()

    def keep_only(self, days: list[Day]) -> None:
        """Forget days that are no longer loaded, and delete the runs that no day points to."""
        loaded = {day.key for day in days}
        if not self.days.keys() <= loaded:
            self.days = {key: filed for key, filed in self.days.items() if key in loaded}
            self._save()
        in_use = {filed.stretches[0].file.partition("/")[0] for filed in self.days.values()}
        for run in self.folder.glob(_ANY_RUN):
            if run.name not in in_use:
                shutil.rmtree(run)

    def _save(self) -> None:
        with replacing(self._index) as aside:
            aside.write_bytes(msgspec.json.encode(self.days))


def _stretches(part: Path, name: str) -> Iterator[tuple[str, Stretch]]:
    offset = 0
    with part.open("rb", buffering=1 << 20) as file:
        for (kind, date), lines in groupby(file, lambda line: line[:24].split(b"|", 2)[:2]):
            content = b"".join(lines)
            yield date.decode(), Stretch(kind.decode(), name, offset, len(content), zlib.crc32(content))
            offset += len(content)
