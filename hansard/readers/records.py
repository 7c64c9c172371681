"""A source, whatever its format, becomes dated records and refusals. The format is told by content, not by name."""

import json
import re
from collections.abc import Iterator

from hansard.readers import csv_rows
from hansard.readers.containers import File, Unpacking, turned_away
from hansard.readers.documents import SERVED, marked_days, printed_document, served_content
from hansard.readers.files import Source
from hansard.readers.format import MarkedFormat, TextFormat
from hansard.readers.json_records import RecordCutter, parse_record
from hansard.readers.outcomes import Outcome, PassedOver, ProfileFor, Record, Refusal
from hansard.readers.printed import html
from hansard.readers.registry import FORMATS, Content, content_of, format_of
from hansard.readers.scraped import SCRAPED, field_content, scraped_records
from hansard.readers.streams import as_single_bytes
from hansard.record.errors import Refused
from hansard.record.text import decode

__all__ = ["Outcome", "PassedOver", "ProfileFor", "Record", "Refusal", "read_records", "stored_content"]

# One task's share of an array may start with its end.
_JSON = re.compile(r"""[\s\x1e]*+(?:\{\s*+(?:["'}]|$)|\[\s*+(?:[{\[\]]|$)|\])""")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jl")


def read_records(source: Source, profile_for: ProfileFor) -> Iterator[Outcome]:
    unpacking = Unpacking(source)
    for file in unpacking.files():
        for found in _outcomes(file, profile_for) if isinstance(file, File) else [file]:
            if isinstance(found, Record):
                found.bytes_read = unpacking.bytes_read
            yield found


def stored_content(format: str, raw: bytes, field: str = "html", charset: str = "") -> Content:
    """The content of a Record again, from what a workspace keeps of it."""
    if charset:
        return Content(format, decode(raw, f"text/html; charset={charset}"))
    if format == SERVED:
        return served_content(raw)
    content = field_content(parse_record(raw), field) if format == SCRAPED else content_of(raw)
    if format in (SCRAPED, html.FORMAT.name) and isinstance(FORMATS[content.format], MarkedFormat):
        return Content(html.FORMAT.name, content.text)  # it was loaded as a page, and stays one
    return content


def _outcomes(file: File, profile_for: ProfileFor) -> Iterator[Outcome]:
    try:
        yield from _by_format(file, profile_for)
    except Refused as refusal:
        yield turned_away(file.source, refusal)
    except OSError as error:
        yield Refusal(file.source.name, f"it cannot be read ({error.strerror or error})")


def _by_format(file: File, profile_for: ProfileFor) -> Iterator[Outcome]:
    start = file.head.decode(json.detect_encoding(file.head), "ignore")
    format = format_of(file.head)
    is_text = isinstance(format, TextFormat)
    if not start.strip() and not (file.head and file.suffix in _JSON_SUFFIXES):
        if file.source.among_others and not re.search(r"\d", file.base_name):
            yield PassedOver(file.source.name, "the file is empty")
        else:
            yield Refusal(file.source.name, "the file is empty", False)
    elif _JSON.match(start) or (is_text and file.suffix in _JSON_SUFFIXES and not start.lstrip().startswith("<")):
        yield from scraped_records(file, RecordCutter(as_single_bytes(file.head, file.chunks)).records(), profile_for)
    elif isinstance(format, MarkedFormat):
        yield from marked_days(file, format, profile_for)
    elif is_text and (layout := csv_rows.layout_of(start, file.suffix in (".csv", ".tsv"))):
        yield from scraped_records(
            file, csv_rows.records_in(as_single_bytes(file.head, file.chunks), layout), profile_for
        )
    else:
        yield printed_document(file, profile_for)
