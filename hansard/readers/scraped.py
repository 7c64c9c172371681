"""Scraped records, from JSON or CSV, become dated transcripts."""

import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

import msgspec

from hansard.readers import fields, limits
from hansard.readers.containers import File, printable, turned_away
from hansard.readers.dates import date_of_field
from hansard.readers.documents import UNDATED, marked_days
from hansard.readers.format import MarkedFormat, NotATranscript
from hansard.readers.json_records import BadRecord, CutRecord
from hansard.readers.json_shapes import Row, rows_in
from hansard.readers.outcomes import Outcome, PassedOver, ProfileFor, Record, Refusal
from hansard.readers.printed import singapore_json, text
from hansard.readers.registry import FORMATS, Content, content_of
from hansard.readers.reports import Report
from hansard.record.errors import Refused

SCRAPED = "json"  # the stored format of a record, whichever kind of file it came in
_MOST_MISSES = 1000  # records with no transcript, before a file that has shown none is given up
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*encoding[^>]*>")


class _Miss(msgspec.Struct):
    """A record with no transcript. Among pages it is a page lost; among its like, the file is some other table."""

    place: str
    refusal: NotATranscript


def scraped_records(file: File, cuts: Iterable[CutRecord | BadRecord], profile_for: ProfileFor) -> Iterator[Outcome]:
    misses: list[_Miss] = []
    has_pages = has_records = False
    for found in (one for cut in cuts for one in _Scraped(file, profile_for).read(cut)):
        has_records = True
        if isinstance(found, _Miss):
            misses.append(found)
        has_pages = has_pages or isinstance(found, Record)
        if has_pages:
            yield from (Refusal(miss.place, str(miss.refusal)) for miss in misses)
            misses.clear()
        if not isinstance(found, _Miss):
            yield found
        elif len(misses) == _MOST_MISSES:
            break
    if misses:
        rest = f". So it is with its first {len(misses):,} records" if len(misses) > 1 else ""
        yield turned_away(file.source, NotATranscript(f"{misses[0].refusal}{rest}"), misses[0].place)
    elif not has_records and file.source.among_others:
        yield PassedOver(file.source.name, "it holds no records")
    elif not has_records:
        yield Refusal(file.source.name, "it holds no records", False)


def field_content(record: CutRecord, field: str) -> Content:
    if field == singapore_json.SECTIONS:
        return Content(singapore_json.FORMAT.name, json.dumps(record.fields))
    return content_of(fields.text_of(record.fields[field]))


class _Scraped:
    def __init__(self, file: File, profile_for: ProfileFor) -> None:
        self.file, self.profile_for = file, profile_for

    def read(self, cut: CutRecord | BadRecord) -> Iterator[Outcome | _Miss]:
        line = f"{self.file.source.name}, line {cut.line}"
        if isinstance(cut, BadRecord):
            yield Refusal(line, cut.cause, cut.lost) if cut.is_record else _Miss(line, NotATranscript(cut.cause))
            return
        rows = rows_in(cut.fields)
        for number, row in enumerate(rows or [Row(cut.fields)], 1):
            place = f"{line}, record {number}" if len(rows) > 1 else line
            try:
                yield from self.transcripts(place, _written(row.fields) if rows else cut, row.outer_date)
            except NotATranscript as refusal:
                yield _Miss(place, refusal)
            except Refused as refusal:
                yield Refusal(place, str(refusal))

    def transcripts(self, place: str, record: CutRecord, outer_date: object) -> Iterator[Outcome]:
        if len(record.raw) > limits.RECORD_BYTES:
            raise limits.too_large("this record", limits.RECORD_BYTES)
        names = _transcript_fields(record)
        content = field_content(record, names[0])
        if isinstance(format := FORMATS[content.format], MarkedFormat):
            yield from self.marked(place, record, content, format)
            return
        report = Report(content, self.profile_for)
        if fields.names_a_speaker(record.fields) and not _is_whole_report(report):
            raise NotATranscript("it is a row in a table of speeches or members. Load the reports themselves")
        first = self.dated(place, record, names[0], report, outer_date)
        yield first
        for name, other in self.further_reports(record, names[1:], report):
            # Each is stored with no transcript but its own, so that the two are not one by their bytes.
            alone = _written({key: value for key, value in record.fields.items() if key == name or key not in names})
            yield self.dated(f"{place}, field {name!a}", alone, name, other, str(first.date))

    def marked(self, place: str, record: CutRecord, content: Content, format: MarkedFormat) -> Iterator[Outcome]:
        xml = _DECLARATION.sub('<?xml version="1.0"?>', content.text).encode()
        address, has_address = fields.source_of(record.fields)
        source = msgspec.structs.replace(self.file.source, address=address if has_address else "")
        for found in marked_days(File(source, xml, iter([xml])), format, self.profile_for):
            found.place = place
            yield found

    def further_reports(self, record: CutRecord, names: list[str], first: Report) -> Iterator[tuple[str, Report]]:
        """Those of these fields in which members speak, and which are no copy of another."""
        earlier = [first]
        for name in names:
            content = field_content(record, name)
            if isinstance(FORMATS[content.format], MarkedFormat):
                continue
            report = Report(content, lambda *_: first.profile)
            report.recognised = first.recognised
            new = report.spoken.difference(*(one.spoken for one in earlier)) if report.spoken else ()
            if 2 * sum(map(len, new)) > sum(map(len, report.spoken)):
                earlier.append(report)
                yield name, report

    def dated(self, place: str, record: CutRecord, field: str, report: Report, outer_date: object) -> Record:
        source, has_address = fields.source_of(record.fields)
        given = fields.field_named(fields.DATE, record.fields)
        own = report.printed_date if given is None else date_of_field(given, report.profile, report.printed_date)
        outer = date_of_field(outer_date, report.profile) if outer_date and not own else None
        name = unquote(self.file.source.address) or self.file.base_name
        day = own or outer or report.date_among(name, unquote(source))
        report.check(is_dated=bool(day))
        if day is None:
            raise Refused(UNDATED)
        return Record(
            place=place,
            format=SCRAPED,
            raw=record.raw,
            field=field,
            content=report.content,
            parliament=report.profile.name,
            recognised=report.recognised,
            date=day,
            printed_date=report.printed_date,
            dated_by_name=own is None,
            source=printable(source or self.file.source.address) or self.file.base_name,
            has_address=has_address,
        )


def _transcript_fields(record: CutRecord) -> list[str]:
    if singapore_json.SECTIONS in record.fields:
        return [singapore_json.SECTIONS]
    if names := fields.transcript_fields(record.fields):
        return names
    listed = ", ".join(ascii(name[:40]) for name in list(record.fields)[:8]) or "none"
    raise NotATranscript(f'no field holds a transcript (its fields: {listed}). Give each record its page under "html"')


def _is_whole_report(report: Report) -> bool:
    """And not one speech, which may well start with a date or have a colon in it."""
    if report.recognised and report.printed_date:
        return True
    return bool(report.printed_date or report.content.format != text.FORMAT.name) and len(set(report.labels)) > 1


def _written(record: dict[str, object]) -> CutRecord:
    return CutRecord(1, json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace"), record)
