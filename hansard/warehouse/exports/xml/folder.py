"""A folder that mirrors one export. Each of our files is sealed, so that no other is ever replaced or removed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from hansard.readers.marked.parsing import Element
from hansard.record.errors import UsageError


class Folder:
    def __init__(self, path: Path, format: str) -> None:
        self._path = path
        self._opening = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- hansard export: {format} '.encode()

    def mirror(self, documents: Iterable[tuple[str, Element]]) -> int:
        """Nothing changes until all are written. Returns the number of our earlier files that were removed."""
        names = set()
        self._path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".hansard-", dir=self._path) as aside:
            for name, root in documents:
                names.add(name)
                content = self._sealed(name, etree.tostring(root, encoding="utf-8", pretty_print=True))
                if self._is_to_change(self._path / name, content):
                    Path(aside, name).write_bytes(content)
            for file in list(Path(aside).iterdir()):
                file.replace(self._path / file.name)
        stale = [file for file in self._path.glob("*.xml") if file.name not in names and self._is_ours(file)]
        for file in stale:
            file.unlink()
        return len(stale)

    def _is_to_change(self, file: Path, content: bytes) -> bool:
        if not (file.exists() or file.is_symlink()):
            return True
        if not self._is_ours(file):
            raise UsageError(
                f"{file} is not from an export, or has been edited since. Nothing was changed. "
                "Move it, or choose another folder."
            )
        return file.read_bytes() != content

    def _sealed(self, name: str, body: bytes) -> bytes:
        """The seal covers the name too, so a copy is the user's own."""
        seal = hashlib.sha256(bytes(Path(name)) + body).hexdigest()[:24]
        return self._opening + f"{seal} -->\n".encode() + body

    def _is_ours(self, file: Path) -> bool:
        if not file.is_file() or file.is_symlink():
            return False
        with file.open("rb") as stream:
            if stream.read(len(self._opening)) != self._opening:
                return False
            rest = stream.read()
        return self._opening + rest == self._sealed(file.name, rest.partition(b"\n")[2])
