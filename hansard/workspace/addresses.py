"""The address that saved files came from, as `load --address` gives it."""

from collections.abc import Sequence
from pathlib import PurePath
from urllib.parse import quote

import msgspec

from hansard.readers.records import Record
from hansard.record.errors import UsageError


class Address:
    def __init__(self, pattern: str, roots: Sequence[str] = ()) -> None:
        """`roots` are the files and folders that were named."""
        self._pattern, self._roots = pattern.strip(), [PurePath(root) for root in roots]
        if not self._pattern.lower().startswith(("http://", "https://")):
            raise UsageError(f"--address takes a web address that starts https:// or http://, not {pattern!r}.")

    def given_to(self, record: Record, file: str) -> Record:
        """One that has an address of its own keeps it."""
        if record.has_address:
            return record
        path = PurePath(file)
        root = next((root for root in self._roots if root in path.parents), path.parent)
        is_whole_file = record.source == path.name
        within = path.relative_to(root).as_posix() if is_whole_file else record.source
        pattern = (
            self._pattern + "{path}" if self._pattern.endswith("/") and "{" not in self._pattern else self._pattern
        )
        for name, value in (("path", within), ("stem", PurePath(within).stem), ("date", str(record.date))):
            pattern = pattern.replace(f"{{{name}}}", quote(value, errors="surrogateescape"))
        return msgspec.structs.replace(record, source=pattern, has_address=True)
