"""Where a transcript, and a speech in it, can be read at the publisher's."""

import re
from functools import lru_cache
from urllib.parse import quote, urlsplit, urlunsplit

_MAY_STAND = "/:?&=;@+,$!*'()"
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")


@lru_cache(maxsize=64)
def address_of(source: str) -> str | None:
    """A source as a valid web address, without any user's name or password. None for a file's name, or the like."""
    try:
        parts = urlsplit(source)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", parts.hostname or ""):
        return None
    host = parts.netloc.rpartition("@")[2].removesuffix(":" if port is None else "")
    path, query, fragment = (quote(_STRAY_PERCENT.sub("%25", part), f"%{_MAY_STAND}") for part in parts[2:])
    return urlunsplit((parts.scheme, host, path, query, fragment))


def link_to(source: str, anchor: str) -> str | None:
    address = address_of(source)
    if not (address and anchor):
        return address
    page, _, fragment = address.partition("#")
    # Some sites choose the page by its fragment, which then has no room for an anchor.
    return address if fragment.startswith(("/", "!")) else f"{page}#{quote(anchor, _MAY_STAND)}"
