"""What a reader of one format provides. Its module is light to import, and takes its libraries when it is used."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

import msgspec

from hansard.record.errors import Refused
from hansard.record.paragraph import Paragraph
from hansard.record.sitting import Sitting

# The contents of the files whose names fit a glob, among those beside a file or above it in the folder that was loaded.
Beside = Callable[[str], Iterator[bytes]]


class NotATranscript(Refused):
    """Something else, and no damaged transcript. In a folder or an archive it is passed over."""


class _Format(msgspec.Struct, frozen=True):
    name: str
    recognises: Callable[[bytes], bool]  # by a file's first bytes


class TextFormat(_Format, frozen=True):
    """A printed report that is text, and is read wherever the job runs."""

    paragraphs: Callable[[str], Iterable[Paragraph]]
    parliament: str = ""  # where only one publishes in this format
    front: Callable[[str], Iterable[Paragraph]] | None = None  # where its title can be had without reading it all


class DocumentFormat(_Format, frozen=True):
    """A printed report that takes a library to read. That is done on this machine, under a cap on memory and time."""

    paragraphs: Callable[[bytes], list[Paragraph]]


class MarkedDay(msgspec.Struct):
    """One house's sitting, cut from a marked file with all that is needed to read it."""

    xml: bytes  # UTF-8, and recognised as the same format
    date: datetime.date
    parliament: str
    edition: str = ""  # where the publisher orders the versions of a day, the greater is the later
    address: str = ""


class MarkedFormat(_Format, frozen=True):
    """XML in which the publisher names each speaker. A corpus's lists and taxonomies have no days."""

    days: Callable[[BinaryIO, Beside], Iterator[MarkedDay]]
    sitting: Callable[[str], Sitting]


Format = TextFormat | DocumentFormat | MarkedFormat
