"""Knowing a PDF or Word file again by its bytes, so that loading a folder each night reads only what is new."""

from contextlib import suppress
from pathlib import PurePath

from hansard.readers.files import Source
from hansard.readers.records import Record
from hansard.workspace import Workspace
from hansard.workspace.catalog import digests
from hansard.workspace.contents import Contents, is_document


class LoadedDocuments:
    def __init__(self, workspace: Workspace) -> None:
        self._contents = Contents(workspace.path)
        # A user's own profile may have been edited to give another date.
        documents = [
            one
            for one in workspace.catalog.transcripts
            if is_document(one.format) and one.parliament not in workspace.catalog.profiles
        ]
        self._by_name = {(one.source, one.length): one for one in documents}

    def records_of(self, source: Source) -> list[Record]:
        """Its one record, as it was read before. There is none unless its name and its bytes are the same."""
        known, raw = self._by_name.get((PurePath(source.name).name, source.size)), b""
        if known is None or (content := self._contents.get(known)) is None:
            return []
        with suppress(OSError), source.open() as file:
            raw = file.read()
        record = Record(
            place=source.name,
            format=known.format,
            raw=raw,
            content=content,
            parliament=known.parliament,
            recognised=known.recognised or None,
            date=known.date,
            printed_date=known.printed_date,
            dated_by_name=known.printed_date is None,
            source=known.source,
            has_address=False,
        )
        return [record] if digests(raw, known.date)[0] == known.digest else []
