"""Puts what a job needs into HDFS: its code, its files and its input."""

import hashlib
import posixpath
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pipeline import formats
from pipeline.engines import Progress
from pipeline.engines.hadoop.bundle import files_under, gather
from pipeline.engines.hadoop.imports import Needs
from pipeline.engines.hadoop.launcher import CODE, ENVIRONMENT, JOB, LAUNCH
from pipeline.engines.hadoop.packs import PACK_SUFFIX, Piece, cut, write_packs
from pipeline.engines.hadoop.settings import SCHEME
from pipeline.engines.hadoop.streaming import Layout
from pipeline.engines.hadoop.task import Launch
from pipeline.engines.hadoop.webhdfs import Entry, Hdfs
from pipeline.errors import InvalidJob
from pipeline.formats.compression import is_compressed
from pipeline.formats.text import UTF16_MARKS
from pipeline.spec import Job

ARCHIVE_SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")


@dataclass(frozen=True)
class Inputs:
    local: list[Path]
    remote: list[Entry]

    @property
    def size(self) -> int:
        return sum(path.stat().st_size for path in self.local) + sum(entry.size for entry in self.remote)


def find_inputs(hdfs: Hdfs, names: Sequence[str]) -> Inputs:
    local = formats.find_inputs([name for name in names if not name.startswith(SCHEME)])
    return Inputs(local, hdfs.files(*(name for name in names if name.startswith(SCHEME))))


@dataclass(frozen=True)
class Shipment:
    """Archives that later jobs can use again go in `folder`; the rest goes in `run`, which is this job's alone."""

    hdfs: Hdfs
    folder: str
    run: str
    scratch: Path
    progress: Progress

    @property
    def packs(self) -> str:
        return f"{self.run}/input"

    @property
    def reports(self) -> str:
        return f"{self.run}/reports"

    def send_code(self, needs: Needs, archive: str | None) -> dict[str, str]:
        """Give the path of each archive, by the name under which a task expects it."""
        bundle = gather(needs.names, with_libraries=archive is None)
        archives = {CODE: f"{self.folder}/code-{bundle.digest()}.zip"}
        if archive:
            archives[ENVIRONMENT] = self._send_environment(archive)
        if not self.hdfs.status(archives[CODE]):
            bundle.write(self.scratch / "code.zip")
            self._send_once(self.scratch / "code.zip", archives[CODE])
        return archives

    def send_job(self, needs: Needs, layout: Layout) -> dict[str, str]:
        """As `send_code`, for the job's own files and all that its tasks are told."""
        files = dict(pair for neighbour in sorted(needs.neighbours) for pair in files_under(neighbour))
        files |= {Path(file).name: Path(file) for file in layout.job.local_files()}
        digests = frozenset(layout.shelved.digests) if layout.shelved else None
        told = (layout.uri, self.reports, layout.key_end, digests, layout.reduce_in_map)
        with zipfile.ZipFile(self.scratch / "job.zip", "w", strict_timestamps=False) as shipped:
            shipped.writestr(LAUNCH, msgspec.json.encode(Launch(layout.job.relocated(), list(files), *told)))
            # Under numbers, since what Java makes of a name depends on the worker's locale.
            for number, path in enumerate(files.values()):
                shipped.write(path, str(number))
        self._send(self.scratch / "job.zip", f"{self.run}/job.zip")
        return {JOB: f"{self.run}/job.zip"}

    def send_inputs(self, job: Job, inputs: Inputs, task_bytes: int) -> list[str]:
        """Write the packs, and give the files that need none: those that Hadoop can split and read as they are."""
        large = [entry for entry in inputs.remote if entry.size > task_bytes and self._is_plain_text(job, entry)]

        def pieces() -> Iterator[tuple[Piece, list[bytes]]]:
            for number, path in enumerate(inputs.local):
                self.progress("upload", number / len(inputs.local))
                name = str(path).encode(errors="replace").decode()
                yield from cut(name, formats.pack(job, path), task_bytes)
            for entry in sorted(set(inputs.remote) - set(large), key=lambda entry: entry.path):
                yield Piece(SCHEME + entry.path, entry.size, remote=True), []

        for number, pack in enumerate(write_packs(pieces(), task_bytes, self.scratch)):
            self.hdfs.upload(pack, f"{self.packs}/{number:05}{PACK_SUFFIX}")
        return [entry.path for entry in large]

    def _is_plain_text(self, job: Job, entry: Entry) -> bool:
        if job.format not in ("text", "pairs") or is_compressed(entry.name):
            return False
        return not entry.name.startswith(("_", ".")) and self.hdfs.first_bytes(entry.path, 2) not in UTF16_MARKS

    def _send_environment(self, archive: str) -> str:
        suffix = next((suffix for suffix in ARCHIVE_SUFFIXES if archive.lower().endswith(suffix)), None)
        remote = archive.startswith(SCHEME)
        if suffix is None or not (self.hdfs.status(archive) if remote else Path(archive).is_file()):
            raise InvalidJob(f"The archive {archive} is missing, or is not one of {', '.join(ARCHIVE_SUFFIXES)}.")
        if remote:
            return self.hdfs.resolve(archive)
        with Path(archive).open("rb") as file:
            path = f"{self.folder}/environment-{hashlib.file_digest(file, 'sha256').hexdigest()[:20]}{suffix}"
        if not self.hdfs.status(path):
            self._send_once(Path(archive), path)
        return path

    def _send_once(self, file: Path, path: str) -> None:
        """Never replace an archive that another job has just sent: YARN fails a job whose archive changes."""
        aside = f"{self.run}/{posixpath.basename(path)}"
        self._send(file, aside)
        if not self.hdfs.status(path):
            self.hdfs.rename(aside, path)

    def _send(self, file: Path, path: str) -> None:
        size = file.stat().st_size
        self.hdfs.upload(file, path, lambda sent: self.progress("ship the code", sent / size))
