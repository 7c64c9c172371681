"""Which fields of a scraped record hold its transcript, date and address, whatever the scraper called them."""

import re
from collections.abc import Mapping

_TRANSCRIPT = re.compile(
    r"(?:raw|page|full|hansard|transcript|body|content)*(?:html|transcript|contents?|body|text)|hansard|page"
)
DATE = re.compile(
    r"(?:sitting|meeting|hansard|debate|session|transcript)?(?:date(?:time)?|day)|dateof(?:sitting|meeting)"
)
ADDRESS = re.compile(r"(?:source|page|transcript|hansard)?(?:ur[li]|link|href|address)|source")
_MARKUP = re.compile(r"<(?:p|div|br|html|body|h\d|table)[\s>/]", re.I)


def text_of(value: object) -> str:
    """A field's text. Some scrapers give every field as a list."""
    if isinstance(value, list):
        return "\n".join(item for item in value if isinstance(item, str))
    return value if isinstance(value, str) else ""


def transcript_field(record: Mapping[str, object]) -> str | None:
    """Markup counts for more than a likely name, and then length decides."""

    def merit(name: str) -> tuple[bool, bool, int]:
        text = text_of(record[name])
        return bool(_MARKUP.search(text)), bool(text and _TRANSCRIPT.fullmatch(_plain(name))), len(text)

    best = max(record, key=merit, default=None)
    return best if best is not None and any(merit(best)[:2]) else None


def field_named(names: re.Pattern[str], record: Mapping[str, object]) -> object:
    """The value of the first field with such a name that is not empty."""
    for name, value in record.items():
        if names.fullmatch(_plain(name)):
            value = value[0] if isinstance(value, list) and len(value) == 1 else value
            is_nan = value != value
            if not is_nan and value is not None and value != [] and str(value).strip():
                return value
    return None


def _plain(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
