"""The only list of formats, and the way from a transcript's bytes to its Paragraphs or its Sitting."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import msgspec

from hansard.readers import marked
from hansard.readers.format import DocumentFormat, Format, MarkedFormat, TextFormat
from hansard.readers.printed import html, pdf, singapore_json, text, word
from hansard.record.paragraph import Paragraph
from hansard.record.sitting import Sitting
from hansard.record.text import decode

HEAD_BYTES = 1 << 13
# The first to recognise a file has it, and the last takes whatever is left.
_IN_ORDER: tuple[Format, ...] = (
    pdf.FORMAT,
    *word.FORMATS,
    *marked.FORMATS,
    singapore_json.FORMAT,
    text.FORMAT,
    html.FORMAT,
)
FORMATS = {format.name: format for format in _IN_ORDER}


class Content(msgspec.Struct, frozen=True, dict=True):
    """A transcript as text that any machine can read with the job's own libraries: a document's is its Paragraphs."""

    format: str
    text: str

    @cached_property
    def digest(self) -> str:
        """Of its text, without the rest of its record."""
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:24]


def format_of(start: bytes) -> Format:
    head = start[:HEAD_BYTES]
    return next((format for format in _IN_ORDER if format.recognises(head)), _IN_ORDER[-1])


def content_of(transcript: bytes | str) -> Content:
    """The content of a file, or of a field in a scraped record."""
    if isinstance(transcript, str):
        format = format_of(transcript[:HEAD_BYTES].encode(errors="replace"))
        whole = transcript.encode(errors="replace").decode()
        return Content(_IN_ORDER[-1].name if isinstance(format, DocumentFormat) else format.name, whole)
    format = format_of(transcript)
    if not isinstance(format, DocumentFormat):
        return Content(format.name, decode(transcript))
    from hansard.readers.confined import confined

    convert = format.paragraphs
    return Content(format.name, confined(lambda raw: msgspec.json.encode(convert(raw)).decode(), transcript))


def read(content: Content) -> Iterable[Paragraph] | Sitting:
    format = FORMATS[content.format]
    if isinstance(format, DocumentFormat):
        return msgspec.json.decode(content.text, type=list[Paragraph])
    return format.sitting(content.text) if isinstance(format, MarkedFormat) else format.paragraphs(content.text)


def read_front(content: Content) -> Iterable[Paragraph] | Sitting:
    """For those who want only a report's start, such as its chamber and its date."""
    format = FORMATS[content.format]
    return format.front(content.text) if isinstance(format, TextFormat) and format.front else read(content)
