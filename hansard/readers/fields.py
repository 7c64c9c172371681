"""Which fields of a scraped record hold its transcripts, date and address, whatever the scraper called them."""

import re
from collections.abc import Mapping
from functools import lru_cache

Fields = Mapping[str, object]

TRANSCRIPT = re.compile(
    r"(?:raw|page|full|hansard|transcript|body|content)*(?:html|transcript|contents?|body|text)|hansard|page"
)
DATE = re.compile(
    r"(?:sitting|meeting|hansard|debate|session|transcript)?(?:date(?:time)?|day)|dateof(?:sitting|meeting)"
)
# The surest first.
_ADDRESSES = tuple(
    map(re.compile, (r"ur[li]", r"(?:page|transcript|hansard)?(?:ur[li]|link|href)", r"source(?:ur[li]|link|href)"))
)
_SOURCE = re.compile(r"(?:source|page|transcript|hansard)?address|source")
_SPEAKER = re.compile(r"(?:speaker|member|mp|person|asker|speech|question)(?:name|id)?|label")
_DERIVED = re.compile(r"summary|excerpt|snippet|preview|translat|french|(?:^|[\W_])fr$", re.I)
_MARKUP = re.compile(r"<(?:p|div|br|html|body|h\d|table|\?xml)[\s>/]", re.I)
_LABELLED_LINES = re.compile(r"(?:^[A-Z\d][^\n:]{2,100}:\s[^:]{20}(?s:.{0,5000}?)){2}", re.M)
_ONE_PAGE = re.compile(r"(?:\w+://)?+\S*[^\s/]/[^\s/].*|.+\.(?:x?html?|aspx?|php|pdf|docx?|txt|xml)", re.I)


def text_of(value: object) -> str:
    """A field's text. Some scrapers give every field as a list."""
    if isinstance(value, list):
        return "\n".join(item for item in value if isinstance(item, str))
    return value if isinstance(value, str) else ""


def transcript_fields(record: Fields) -> list[str]:
    """The likeliest first: markup counts for more than a likely name, and then length decides.

    Those that follow are of the same kind, and may be further parts of the day.
    """
    merits = {}
    for name, value in record.items():
        if text := text_of(value):
            marked_up, named = bool(_MARKUP.search(text)), is_named(TRANSCRIPT, name)
            if marked_up or named or _LABELLED_LINES.search(text, 0, 20_000):
                merits[name] = marked_up, named, len(text)
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    alike = (name for name in ranked[1:] if merits[name][0] == merits[ranked[0]][0])
    return ranked[:1] + [name for name in alike if not _DERIVED.search(name)]


def source_of(record: Fields) -> tuple[str, bool]:
    """Where the record says that it came from, and whether that is one page's address and not a site or a publisher."""
    for names in _ADDRESSES:
        if address := text_of(field_named(names, record)).strip():
            return address[:2000], True
    source = text_of(field_named(_SOURCE, record)).strip()[:2000]
    return source, is_address(source)


def is_address(text: str) -> bool:
    return bool(_ONE_PAGE.fullmatch(text))


def names_a_speaker(record: Fields) -> bool:
    return any(is_named(_SPEAKER, name) for name in record)


def is_known(name: str) -> bool:
    return any(is_named(names, name) for names in (TRANSCRIPT, DATE, *_ADDRESSES, _SPEAKER))


def field_named(names: re.Pattern[str], record: Fields) -> object:
    """The value of the first field with such a name that is not empty."""
    for name, value in record.items():
        if is_named(names, name):
            value = value[0] if isinstance(value, list) and len(value) == 1 else value
            is_nan = value != value
            if not is_nan and value is not None and value != [] and str(value).strip():
                return value
    return None


@lru_cache(maxsize=4096)
def is_named(names: re.Pattern[str], name: str) -> bool:
    return len(name) < 60 and bool(names.fullmatch(re.sub(r"[^a-z]", "", name.lower())))
