"""The most that one transcript may be. The longest real ones are a few megabytes."""

from hansard.record.errors import Refused

MIB = 1 << 20
RECORD_BYTES = 64 * MIB  # a JSON record, or an HTML, Word or PDF file
JSON_VALUE_BYTES = 256 * MIB  # an object that wraps many records, and has to be held whole
EXPANDED_BYTES = 64 * MIB  # the XML inside a Word file, or the text of a PDF
CONVERSION_BYTES = 768 * MIB  # of memory, to read one Word or PDF file
CONVERSION_SECONDS = 20  # of a core's time for that, and more for a large file. Real ones take about one a MiB.
CONVERSION_SECONDS_PER_MIB = 10
EMPTY_ROWS = 1 << 20  # together in a CSV file: all that a spreadsheet has
JSON_DEPTH = 100
PDF_PAGES = 5000
EXPANSION = 200  # transcripts shrink 4 to 20 times; applies once a file has passed RECORD_BYTES
MEMBERS = 200_000  # in a zip or tar file, with those in the archives that it holds
NESTING = 5  # layers of packing. A .tar.gz is two.


def too_large(what: str, limit: int) -> Refused:
    return Refused(f"{what} is over the limit of {limit // MIB} MiB. Split it into one transcript a sitting")
