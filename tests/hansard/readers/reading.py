"""Invented pages, and what reading a file of them gives."""

import io

from hansard.readers.files import local_sources, stream_source
from hansard.readers.recognition import Profiles
from hansard.readers.records import PassedOver, Record, Refusal, read_records, stored_content
from tests.sittings import debate

PAGES = {
    "2012-06-05": debate(("Connétable A.B. Pallot of Trinity", 'The lamps, "all" of them, cost £5.')),
    "2012-06-06": debate(("Deputy C.D. Renouf of St. Mary", "They are lit; and they shine.")),
}
ROWS = [{"date": day, "url": f"https://example.org/{day}", "html": html} for day, html in PAGES.items()]


class Read:
    def __init__(self, sources):
        found = [one for source in sources for one in read_records(source, Profiles(None).profile_for)]
        self.records = [one for one in found if isinstance(one, Record)]
        self.refusals = [str(one) for one in found if isinstance(one, Refusal)]
        self.passed_over = [str(one) for one in found if isinstance(one, PassedOver)]
        self.pages = {str(record.date): record.content.text for record in self.records}
        for record in self.records:
            assert stored_content(record.format, record.raw, record.field) == record.content


def read(content, name="in"):
    return Read([stream_source(name, io.BytesIO(content if isinstance(content, bytes) else content.encode()))])


def read_path(path):
    return Read(local_sources(path))
