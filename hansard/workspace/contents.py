"""What was read from each PDF or Word file, kept so that it is read once. All of it can be made again."""

import shutil
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from hansard.readers.format import DocumentFormat
from hansard.readers.registry import FORMATS, Content
from hansard.workspace.catalog import Transcript
from hansard.workspace.code import code_version
from hansard.workspace.files import derived_folder, replacing


class Contents:
    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace

    def get(self, transcript: Transcript) -> Content | None:
        if is_document(transcript.format):
            with suppress(OSError, zlib.error, msgspec.DecodeError):
                return msgspec.json.decode(zlib.decompress(self._file(transcript).read_bytes()), type=Content)
        return None

    def keep(self, transcript: Transcript, content: Content) -> Content:
        if is_document(transcript.format) and self.get(transcript) is None:
            file = self._file(transcript)
            with suppress(OSError):  # without room or leave to write, it is only read again
                if not file.parent.exists():
                    for outdated in file.parent.parent.glob("?" * len(file.parent.name)):
                        if outdated != file.parent:
                            shutil.rmtree(outdated, ignore_errors=True)
                    file.parent.mkdir(parents=True, exist_ok=True)
                with replacing(file) as aside:
                    aside.write_bytes(zlib.compress(msgspec.json.encode(content), 1))
        return content

    def _file(self, transcript: Transcript) -> Path:
        readers = code_version("hansard/record", "hansard/readers")[:16]
        return derived_folder(self._workspace) / "contents" / readers / transcript.digest


def is_document(format: str) -> bool:
    return isinstance(FORMATS.get(format), DocumentFormat)
