"""How the templates print numbers, dates, names and links."""

import hashlib
import re
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import PureWindowsPath

from markupsafe import Markup, escape

from hansard.record.words import fold

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WORD = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+)")


def number(amount: float | None, decimals: int = 0) -> str:
    return "–" if amount is None else f"{amount:,.{decimals}f}"


def rate(amount: float | None, measure: str) -> str:
    """Rebellions and absences are shares, of votes and of divisions. The rest are by the sitting."""
    if amount is not None and measure in ("rebellions", "absences"):
        return f"{amount:.1%}"
    return number(amount, 1 if measure == "words" else 2)


def short_number(amount: int) -> str:
    size, suffix = (1_000_000, "m") if amount >= 1_000_000 else (1_000, "k") if amount >= 10_000 else (1, "")
    return f"{amount / size:,g}{suffix}"


def ordinal(place: int) -> str:
    return f"{place:,}" + ("th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th"))


def long_date(day: date | str) -> str:
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day}\u00a0{MONTHS[day.month - 1]}\u00a0{day.year}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def parliament_name(parliament: str) -> str:
    """A word of two letters is taken for initials, as in UK or NZ."""
    return " ".join(word.upper() if len(word) == 2 and word != "of" else word.title() for word in parliament.split("-"))


def slug(name: str) -> str:
    """For an anchor or a file, in ASCII. Names that differ in any way, even in case, keep apart."""
    words = "-".join(re.findall("[a-z0-9]+", fold(name)))[:80]
    return name if name and name == words else f"{words}-{hashlib.sha256(name.encode()).hexdigest()[:6]}".lstrip("-")


def href(link: str | None) -> Markup:
    """An `a` without one is plain text, which is how a link to a page that is not published ends up."""
    return Markup() if link is None else Markup(f' href="{escape(link)}"')


def is_web_address(source: str) -> bool:
    return bool(re.match("https?://", source, re.I))


def public_source(source: str) -> str:
    """A file goes by its name alone. Windows' rules take both kinds of slash."""
    return source if is_web_address(source) else PureWindowsPath(source).name


def marked(text: str, wanted: Sequence[str]) -> Markup:
    """The text with these folded words marked. One that ends in * stands for any that begins so."""
    if not wanted:
        return escape(text)
    beginnings = tuple(word[:-1] for word in wanted if word.endswith("*"))
    pieces = (
        Markup("<mark>{}</mark>").format(piece)
        if at % 2 and (fold(piece) in wanted or fold(piece).startswith(beginnings))
        else piece
        for at, piece in enumerate(_WORD.split(text))
    )
    return Markup().join(pieces).replace(Markup("</mark> <mark>"), " ")


FILTERS: dict[str, Callable[..., str]] = {
    "number": number,
    "rate": rate,
    "short": short_number,
    "ordinal": ordinal,
    "day": long_date,
    "sentence": sentence,
    "parliament": parliament_name,
    "slug": slug,
    "href": href,
    "public": public_source,
}
