"""A file that is one printed report, or marked XML of any number of days."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from hansard.readers.containers import File, printable
from hansard.readers.format import DocumentFormat, MarkedFormat, NotATranscript
from hansard.readers.outcomes import PassedOver, ProfileFor, Record
from hansard.readers.registry import Content, content_of, format_of
from hansard.readers.reports import Report
from hansard.readers.streams import reader_of, whole
from hansard.record.errors import Refused
from hansard.record.text import decode

SERVED = "http"  # the stored format of a page with the Content-Type header that names its charset
UNDATED = 'it has no date. Add a "date" field, or put one in the file\'s name, as in 2020-01-31.html'
_STRAY_BYTES = 2
_REPORTS_SUFFIXES = (".pdf", ".docx", ".doc", ".html", ".htm")
_ABOUT_THE_FOLDER = re.compile(r"(?:read_?me|licen[cs]e|copying|changelog|robots)\b|.*\.(?:css|js|py|sh|log)$", re.I)
_NOT_TEXT = re.compile(r"\A[^\0]{0,40}\0|(?:[\0-\x08\x0e-\x19][^\0-\x08\x0e-\x19]*+){20}")


def marked_days(file: File, format: MarkedFormat, profile_for: ProfileFor) -> Iterator[Record | PassedOver]:
    has_days = False
    for day in format.days(reader_of(file.chunks), file.source.beside):
        has_days, content, address = True, content_of(day.xml), day.address or file.source.address
        yield Record(
            place=file.source.name,
            format=format.name,
            raw=day.xml,
            content=content,
            parliament=profile_for(day.parliament, content).name,
            recognised=day.parliament,
            date=day.date,
            edition=day.edition,
            source=printable(address) or file.base_name,
            has_address=bool(address),
        )
    if not has_days:
        yield PassedOver(file.source.name, "it belongs to a corpus, and holds no sitting itself")


def printed_document(file: File, profile_for: ProfileFor) -> Record:
    is_text = not isinstance(format_of(file.head), DocumentFormat)
    if is_text:
        _check_is_text(file)
    raw, source = whole(file.chunks), file.source
    if is_served := is_text and "charset" in source.content_type.lower():
        raw = f"Content-Type: {source.content_type}\r\n\r\n".encode(errors="replace") + raw
    content = served_content(raw) if is_served else content_of(raw)
    if is_text and lost_accents(raw, content) > _STRAY_BYTES:
        raise Refused("it is not in the charset that it declares. Save it as UTF-8, or correct the declaration")
    report = Report(content, profile_for)
    day = report.printed_date or report.date_among(unquote(source.address) or file.base_name)
    report.check(is_dated=bool(day))
    if day is None:
        raise Refused(UNDATED)
    return Record(
        place=source.name,
        format=SERVED if is_served else content.format,
        raw=raw,
        content=content,
        parliament=report.profile.name,
        recognised=report.recognised,
        date=day,
        printed_date=report.printed_date,
        dated_by_name=report.printed_date is None,
        source=printable(source.address) or file.base_name,
        has_address=bool(source.address),
    )


def served_content(raw: bytes) -> Content:
    header, _, body = raw.partition(b"\r\n\r\n")
    return content_of(decode(body, header.decode()))


def _check_is_text(file: File) -> None:
    if file.source.among_others and _ABOUT_THE_FOLDER.match(file.base_name):
        raise NotATranscript("it is no transcript")
    start = decode(file.head[:1000])
    if _NOT_TEXT.search(start):
        if file.suffix in _REPORTS_SUFFIXES:
            raise Refused(f"it is not what its name says: it starts {start[:30]!a}. Fetch it again")
        raise NotATranscript("it is not text, Word, PDF or an archive of a kind that is read")
    if file.suffix in (".pdf", ".docx") and len(file.head) < 100:
        raise Refused(f"it is not what its name says: it starts {start[:30]!a}. Fetch it again")


def lost_accents(raw: bytes, content: Content) -> int:
    """How many letters outside ASCII a page's declaration has lost, if it has lost every one."""
    lost = content.text.count("\ufffd")
    return lost if lost and content.text.replace("\ufffd", "").isascii() and "\ufffd".encode() not in raw else 0
