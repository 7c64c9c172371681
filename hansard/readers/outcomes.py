"""What reading a file gives: dated transcripts, refusals, and the names of files that are something else."""

import datetime
from collections.abc import Callable

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers.registry import Content

# The caller's choice of profile for one transcript, given the parliament that it was recognised as, if any.
ProfileFor = Callable[[str | None, Content], Profile]


class Record(msgspec.Struct, kw_only=True):
    """One transcript. `stored_content(format, raw, field)` gives its content again."""

    place: str  # its file and line, for messages
    format: str
    raw: bytes
    field: str = "html"  # of a scraped record, the one that holds it
    content: Content
    parliament: str  # the name of the profile that was chosen for it, and that dated it
    recognised: str | None
    date: datetime.date
    printed_date: datetime.date | None = None
    dated_by_name: bool = False  # by its file's or its address, and not by its own bytes
    edition: str = ""  # where the publisher orders the versions of a day, the greater is the later
    source: str  # its address, or else its file's name
    has_address: bool
    bytes_read: int = 0  # of its source, so far


class _Remark(msgspec.Struct):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}."


class Refusal(_Remark):
    lost: bool = True  # False where the input is only empty or unfinished, as one task's share of a file may be


class PassedOver(_Remark):
    """A file among others that is no transcript. It is worth naming, and is no failure."""


Outcome = Record | Refusal | PassedOver
