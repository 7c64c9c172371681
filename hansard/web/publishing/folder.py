"""The folder that is published to. Nothing in it is ever removed, and only our own files are written over."""

from pathlib import Path
from typing import Self

import msgspec

from hansard.record.errors import HansardError, UsageError
from hansard.web.publishing.paths import Target

JOURNAL = ".hansard-published"


class Folder:
    """A file goes into the journal before it is first written, so that a run that is cut short can be repeated."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise UsageError(f"{path} is a file. Give --to a folder, or a name for a new one.")
        self._path, self._journal = path.resolve(), path / JOURNAL
        self.earlier = self._read_journal()
        self._ours = {target.path for target in self.earlier}
        self.sizes: dict[str, int] = {}
        self.written = 0

    def __enter__(self) -> Self:
        self._path.mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._aside.unlink(missing_ok=True)

    def write(self, target: Target, content: bytes) -> None:
        file = self._path / target.path
        self.sizes[target.path] = len(content)
        is_as_it_was = file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
        if target.path not in self._ours:
            if file.exists() and not is_as_it_was:
                raise HansardError(
                    f"{file} is in the way, and was not written by `hansard publish`. Move it, or choose another --to."
                )
            with self._journal.open("ab") as journal:
                journal.write(msgspec.json.encode(target) + b"\n")
        if not is_as_it_was:
            if not file.parent.resolve().is_relative_to(self._path):
                raise HansardError(f"{file.parent} leads out of {self._path}. Move it, or choose another --to.")
            file.parent.mkdir(parents=True, exist_ok=True)
            self._aside.write_bytes(content)
            self._aside.replace(file)
            self.written += 1

    @property
    def _aside(self) -> Path:
        return self._path / f"{JOURNAL}.part"

    def _read_journal(self) -> list[Target]:
        try:
            return msgspec.json.Decoder(Target).decode_lines(self._journal.read_bytes())
        except FileNotFoundError:
            return []
        except msgspec.DecodeError as error:
            raise HansardError(
                f"{self._journal} is damaged ({error}). Restore it, or publish to a new folder."
            ) from None
