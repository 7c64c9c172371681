"""Plain text."""

import re

from hansard.readers.format import TextFormat
from hansard.readers.printed.html import read_paragraphs

_ANY_TAG = re.compile(rb"<[a-zA-Z!/]")

FORMAT = TextFormat("text", lambda head: not _ANY_TAG.search(head) and b"\0" not in head, read_paragraphs)
