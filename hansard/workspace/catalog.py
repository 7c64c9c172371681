"""The record of every transcript that was ever loaded, and which of them count."""

import datetime
import hashlib
from typing import Literal

import msgspec

FORMAT = 2
State = Literal["current", "replaced", "extract", "removed"]


class Transcript(msgspec.Struct, kw_only=True, omit_defaults=True, eq=False):
    digest: str  # SHA-256 of its bytes and date
    of_bytes: str = ""  # a digest of its bytes alone
    of_text: str = ""  # and one of its text, without the rest of its record
    parliament: str
    recognised: str = ""  # the parliament that its content points to
    edition: str = ""  # STREAM:LETTER, where its publisher orders the versions of a day
    date: datetime.date
    printed_date: datetime.date | None = None
    source: str
    has_address: bool = False
    format: str
    field: str = "html"  # of a JSON record, the one that holds the page
    charset: str = ""  # of a page that format 1 took in with a false declaration
    pack: int
    offset: int
    length: int
    state: State = "current"

    @property
    def id(self) -> str:
        return self.digest[:8]

    def __str__(self) -> str:
        return f"{self.id} ({self.date}, {self.source})"


class Catalog(msgspec.Struct):
    """All that is loaded or, at the end of a pack, what one command changed."""

    format: int = FORMAT
    transcripts: list[Transcript] = []
    profiles: dict[str, str] = {}  # where each of the user's own was loaded from
    last_pack: int = 0  # whose changes it holds

    def take_in(self, later: list["Catalog"]) -> None:
        transcripts = {one.digest: one for one in self.transcripts}
        for changes in later:
            transcripts |= {one.digest: one for one in changes.transcripts}
            self.profiles |= changes.profiles
            self.format, self.last_pack = changes.format, changes.last_pack
        self.transcripts = list(transcripts.values())


class Day(msgspec.Struct):
    """A parliament's transcripts of one date. The fingerprint changes with anything that could change its output."""

    parliament: str
    date: datetime.date
    transcripts: list[Transcript]
    fingerprint: str

    @property
    def key(self) -> str:
        return f"{self.parliament}/{self.date}"


def digests(raw: bytes, day: datetime.date) -> tuple[str, str]:
    """A transcript's `digest` and `of_bytes`."""
    digest = hashlib.sha256(raw)
    of_bytes = digest.hexdigest()[:24]
    digest.update(str(day).encode())
    return digest.hexdigest(), of_bytes
