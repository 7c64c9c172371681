"""The pages in a crawler's WARC file."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import BufferedReader
from warcio.exceptions import ArchiveLoadFailed

from hansard.readers import limits
from hansard.readers.files import Source
from hansard.readers.format import NotATranscript
from hansard.readers.streams import Chunks, chunks_of, reader_of
from hansard.record.errors import Refused

_DAMAGED = "this WARC file is cut off or damaged, so its end was not read. Fetch it again"
_READABLE_ENCODINGS = ("identity", "utf-8", "x-gzip", *BufferedReader.get_supported_decompressors())


def pages(warc: Source, stream: IO[bytes]) -> Iterator[Source]:
    """What the servers answered. Requests, redirects, repeat visits and the crawler's own notes hold no page."""
    for record in _records(stream):
        address = record.rec_headers.get_header("WARC-Target-URI") or ""
        if record.length is None:
            raise Refused("a record in this WARC file has no Content-Length. The file is cut off, or no crawler's")
        is_page = record.rec_type in ("response", "resource") and not address.startswith(("metadata:", "urn:", "dns:"))
        if is_page and not _status(record).startswith("3"):
            yield Source(
                f"{warc.name}, {address}",
                record.length,
                partial(reader_of, _body(record)),
                among_others=True,
                address=address,
                content_type=(record.http_headers or record.rec_headers).get_header("Content-Type") or "",
            )


def _records(stream: IO[bytes]) -> Iterator[Any]:
    records = WARCIterator(stream, block_size=limits.MIB)
    try:
        yield from records
    except (ArchiveLoadFailed, AttributeError):  # the second, where a response has no address
        raise Refused(_DAMAGED) from None
    if records.err_count:
        raise Refused("a record in this WARC file is not of the length that it states. Fetch the file again")


def _status(record: Any) -> str:
    return str(record.http_headers.get_statuscode()) if record.http_headers else "200"


def _body(record: Any) -> Chunks:
    if (status := _status(record)) != "200":
        kind = NotATranscript if status in ("204", "404", "410") else Refused
        raise kind(f"the server answered {status}, and not with the page")
    encoding = record.http_headers and record.http_headers.get_header("Content-Encoding")
    if encoding and encoding.lower() not in _READABLE_ENCODINGS:
        raise Refused(f"it was sent packed as {encoding!a}. Crawl it again with Accept-Encoding: gzip")
    yield from chunks_of(record.content_stream())
    for _ in chunks_of(record.raw_stream):
        pass
    if record.raw_stream.limit or record.rec_headers.get_header("WARC-Truncated"):
        raise Refused("this page is cut off. Fetch it again")
