"""Every name and sitting in these tests is invented."""

from fnmatch import fnmatch
from io import BytesIO

import pytest
from lxml import etree

from hansard.readers.registry import format_of


def letters(text):
    return sorted(filter(str.isalnum, text))


@pytest.fixture
def days():
    def cut(xml, beside=None):
        raw = xml.encode() if isinstance(xml, str) else xml
        files = (beside or {}).items()
        return format_of(raw).days(
            BytesIO(raw), lambda glob: (text.encode() for name, text in files if fnmatch(name, glob))
        )

    return cut


@pytest.fixture
def read(days):
    """A file's only day and its sitting, once it is seen that each letter of the day has one verdict."""

    def only(xml, beside=None):
        (day,) = days(xml, beside)
        assert format_of(day.xml) == format_of(xml.encode() if isinstance(xml, str) else xml)
        sitting = format_of(day.xml).sitting(day.xml.decode())
        told = "".join(verdict.text for verdict in sitting.verdicts)
        assert letters(told) == letters("".join(etree.fromstring(day.xml).itertext()))
        spoken = {verdict.paragraph for verdict in sitting.verdicts if verdict.kind == "speech"}
        assert {passage.paragraph for speech in sitting.speeches for passage in speech.passages} <= spoken
        return day, sitting

    return only


@pytest.fixture
def said():
    return lambda sitting: [(speech.label.name or speech.label.printed, speech.text) for speech in sitting.speeches]
