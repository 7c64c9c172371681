"""A source, whatever its format, becomes dated records and refusals."""

import codecs
import datetime
import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers import fields, limits
from hansard.readers.dates import date_in_name, date_of_field, printed_date
from hansard.readers.files import Source
from hansard.readers.format import MarkedFormat
from hansard.readers.json_records import BadJson, JsonRecord, RecordCutter, parse_record
from hansard.readers.recognition import recognise
from hansard.readers.registry import Content, content_of, format_of, read
from hansard.readers.streams import reader_of
from hansard.record.errors import Refused
from hansard.record.sitting import Sitting
from hansard.record.words import as_typed

_CHUNK = limits.MIB
# The caller's choice of profile for one transcript, given the parliament that it was recognised as, if any.
ProfileFor = Callable[[str | None, Content], Profile]


class Record(msgspec.Struct):
    """One transcript, with the bytes that it came as."""

    place: str  # its file and line, for messages
    format: str
    raw: bytes
    content: Content
    date: datetime.date
    printed_date: datetime.date | None
    source: str  # its address, or else its file's name
    has_address: bool
    parliament: str  # the name of the profile that was chosen for it, and that dated it
    recognised: str | None
    edition: str = ""  # where the publisher orders the versions of a day, the greater is the later
    field: str = "html"
    encoding: str = "utf-8"
    dated_by_name: bool = False  # by its file's, and not by its own bytes
    bytes_read: int = 0  # of its source, so far


class Refusal(msgspec.Struct):
    place: str
    cause: str
    lost: bool = True  # False where the input is only empty or unfinished, as one task's share of a file may be

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}."


class PassedOver(msgspec.Struct):
    """A file among others that is no transcript. It is worth naming, and is no failure."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}."


def read_records(source: Source, profile_for: ProfileFor) -> Iterator[Record | Refusal | PassedOver]:
    """The format is told by the content, not by the name."""
    try:
        opened = source.open()
    except OSError as error:
        yield Refusal(source.name, f"it cannot be read ({error.strerror})")
        return
    with opened as stream:
        for found in _read(source.name, stream, profile_for):
            if isinstance(found, Record) and stream.seekable():
                found.bytes_read = stream.tell()
            yield found


def _read(name: str, stream: BinaryIO, profile_for: ProfileFor) -> Iterator[Record | Refusal]:
    chunks = _unpacked(stream)
    try:
        first = next(chunks, b"")
        text_start = first[:4096].decode(json.detect_encoding(first), "ignore").lstrip()
        if not first.strip():
            yield Refusal(name, "the file is empty", False)
            return
        named_json = ".json" in name.lower()[-10:] and not text_start.startswith(("<", "%PDF", "PK"))
        if named_json or (text_start.startswith(("{", "[", "]")) and not text_start[1:2].isdigit()):
            yield from _json_records(name, _as_single_bytes(first, chunks), profile_for)
        elif isinstance(format := format_of(first), MarkedFormat):
            for day in format.days(reader_of(chain([first], chunks)), partial(_beside, name)):
                source = day.address or _clean(PurePath(name).name)
                content = content_of(day.xml)
                parliament = profile_for(day.parliament, content).name
                yield Record(
                    name,
                    format.name,
                    day.xml,
                    content,
                    day.date,
                    None,
                    source,
                    bool(day.address),
                    parliament,
                    day.parliament,
                    day.edition,
                )
        else:
            yield _document(name, _whole(first, chunks), profile_for)
    except Refused as refusal:
        yield Refusal(name, str(refusal))


def stored_content(format: str, raw: bytes, field: str = "html") -> Content:
    return content_of(fields.text_of(parse_record(raw).fields[field]) if format == "json" else raw)


def _recognised(content: Content) -> str | None:
    found = read(content)
    return None if isinstance(found, Sitting) else recognise(found)


def _printed_date(content: Content, profile: Profile) -> datetime.date | None:
    found = read(content)
    return None if isinstance(found, Sitting) else printed_date(found, profile)


def _beside(name: str, pattern: str) -> Iterator[bytes]:
    return (file.read_bytes() for file in sorted(Path(name).parent.glob(pattern)))


def _unpacked(stream: BinaryIO) -> Iterator[bytes]:
    first = stream.read(_CHUNK)
    chunks = chain([first], iter(partial(stream.read, _CHUNK), b""))
    if not first.startswith(b"\x1f\x8b"):
        yield from chunks
        return
    packed = unpacked = 0

    def counted() -> Iterator[bytes]:
        nonlocal packed
        for chunk in chunks:
            packed += len(chunk)
            yield chunk

    try:
        with gzip.GzipFile(fileobj=reader_of(counted())) as file:
            # read1 hands over all that is whole before it meets any damage.
            for chunk in iter(partial(file.read1, _CHUNK), b""):
                unpacked += len(chunk)
                if unpacked > max(limits.RECORD_BYTES, limits.GZIP_RATIO * packed):
                    raise Refused(f"it unpacks to over {limits.GZIP_RATIO} times its size, as no transcript does")
                yield chunk
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Refused("this gzip file is cut off or damaged, so its end was not read. Fetch it again") from None


def _as_single_bytes(first: bytes, rest: Iterator[bytes]) -> Iterator[bytes]:
    """Records are cut at ASCII bytes, so UTF-16 and UTF-32 become UTF-8 first."""
    encoding = json.detect_encoding(first)
    if encoding.startswith("utf-8"):
        return chain([first], rest)
    return (text.encode() for text in codecs.iterdecode(chain([first], rest), encoding, "replace"))


def _whole(first: bytes, rest: Iterator[bytes]) -> bytes:
    content = bytearray(first)
    for chunk in rest:
        content += chunk
        if len(content) > limits.RECORD_BYTES:
            raise limits.too_large("the file", limits.RECORD_BYTES)
    return bytes(content)


def _json_records(name: str, chunks: Iterator[bytes], profile_for: ProfileFor) -> Iterator[Record | Refusal]:
    found = False
    for cut in RecordCutter(chunks).records():
        place, found = f"{name}, line {cut.line}", True
        try:
            yield (
                Refusal(place, cut.cause, cut.lost)
                if isinstance(cut, BadJson)
                else _json_record(name, place, cut, profile_for)
            )
        except Refused as refusal:
            yield Refusal(place, str(refusal))
    if not found:
        yield Refusal(name, "it holds no records", False)


def _json_record(name: str, place: str, cut: JsonRecord, profile_for: ProfileFor) -> Record:
    field = fields.transcript_field(cut.fields)
    if field is None:
        names = ", ".join(map(ascii, list(cut.fields)[:8])) or "none"
        raise Refused(f'no field holds a transcript (its fields: {names}). Give each record its page under "html"')
    content = content_of(fields.text_of(cut.fields[field]))
    recognised = _recognised(content)
    profile = profile_for(recognised, content)
    printed = _printed_date(content, profile)
    given = fields.field_named(fields.DATE, cut.fields)
    day = _first_date(printed, name, profile) if given is None else date_of_field(given, profile)
    address = fields.text_of(fields.field_named(fields.ADDRESS, cut.fields)).strip()[:2000]
    return Record(
        place,
        "json",
        cut.raw,
        content,
        day,
        printed,
        _clean(address or PurePath(name).name),
        bool(address),
        profile.name,
        recognised,
        field=field,
        encoding=cut.encoding,
        dated_by_name=given is None and printed is None,
    )


def _document(name: str, raw: bytes, profile_for: ProfileFor) -> Record:
    if raw.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refused("it is an old or password-protected Word file. Save it as a plain .docx")
    content = content_of(raw)
    format, html = content.format, content.text
    suffix = PurePath(name).suffix.lower()
    if format in ("html", "text") and (
        "\0" in html[:1000] or suffix in (".pdf", ".docx", ".json", ".jsonl", ".ndjson")
    ):
        raise Refused(
            f"it is not {'what its name says' if suffix else 'JSON, HTML, Word or PDF'}: it starts {html[:30]!a}"
        )
    recognised = _recognised(content)
    profile = profile_for(recognised, content)
    printed = _printed_date(content, profile)
    day, source = _first_date(printed, name, profile), _clean(PurePath(name).name)
    return Record(
        name, format, raw, content, day, printed, source, False, profile.name, recognised, dated_by_name=printed is None
    )


def _first_date(printed: datetime.date | None, name: str, profile: Profile) -> datetime.date:
    day = printed or date_in_name(PurePath(name).name, profile)
    if day is None:
        raise Refused('it has no date. Add a "date" field, or put one in the file\'s name, as in 2020-01-31.html')
    return day


def _clean(text: str) -> str:
    return as_typed(text).encode("utf-8", "replace").decode()
