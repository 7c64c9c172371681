"""The record of every transcript that was ever loaded, and which of them count."""

import datetime
from typing import Literal

import msgspec

FORMAT = 1
State = Literal["current", "replaced", "extract", "removed"]


class Transcript(msgspec.Struct, kw_only=True, omit_defaults=True):
    digest: str  # SHA-256 of its bytes and date
    parliament: str
    date: datetime.date
    printed_date: datetime.date | None = None
    source: str
    has_address: bool = False
    format: str
    field: str = "html"  # of a JSON record, the one that holds the page
    encoding: str = "utf-8"  # of a JSON record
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
    format: int = FORMAT
    transcripts: list[Transcript] = []
    profiles: dict[str, str] = {}  # where each of the user's own was loaded from


class Day(msgspec.Struct):
    """A parliament's transcripts of one date. The fingerprint changes with anything that could change its output."""

    parliament: str
    date: datetime.date
    transcripts: list[Transcript]
    fingerprint: str

    @property
    def key(self) -> str:
        return f"{self.parliament}/{self.date}"
