"""The bills that a heading names, and the stages that a heading or a note names, in each chamber's own terms."""

import re
from typing import NamedTuple

from hansard.parser.business.bills import Bill

_TITLE = re.compile(
    r"""(?P<title> [^\s,;].{0,250}?\ (?:Bill|BILL)\b (?!\ (?i:committees?|of|office)\b)
    (?:\ \((?i:No)\.?\ ?\d+\))? (?:\ (?:19|20)\d\d(?:[-–]\d\d(?:\d\d)?)?\b)? )""",
    re.VERBOSE,
)
_BEFORE_THE_TITLE = re.compile(r".*(?: [—–-] |: |\bCommittee on the )(?![^(]*\))")
_NEXT_TITLE = re.compile(r"(?<=\d)[,;] ")
_ONLY_TITLES = re.compile(r"\s*(?:[^\w\s]|$)")
_ONLY_A_NOTE = re.compile(r"[ .,]*(?:[(\[][^()]{1,20}[)\]][ .,]*)?")
_PARTS = re.compile(r"[:.—–()\[\]]| - ")
_STAGES = {
    "first reading": r"(?:\w+ and )?first (?:reading|stage)|(?:\w+ et )?première lecture",
    "time allocation": r"programme(?: motion)?|allocation of time|time allocation(?: motion)?|attribution de temps",
    "second reading": r"(?:order for )?second reading(?: read)?|second stage|stage 1|deuxième lecture",
    "committee stage": r"committee(?: and \w+ stages| stage| of the whole(?: house)?)?|(?:considered )?in committee"
    r"|third stage|stage 2|consideration (?:stage|in detail)",
    "report stage": r"report(?: and \w+ stages| stage)?|fourth stage|further consideration stage|étape du rapport"
    r"|consideration of bill, (?:as|not) amended\b.*|bill, (?:as|not) amended\b.*considered",
    "third reading": r"third reading|(?:fifth|final) stage|stage 3|troisième lecture",
    "royal assent": r"(?:royal )?assent",
}
_STAGE = re.compile("|".join(f"({pattern})" for pattern in _STAGES.values()), re.I)
_KINDS = tuple(_STAGES)


class Item(NamedTuple):
    """An item of business, which lasts until the next."""

    paragraph: int
    subject: str
    bills: tuple[Bill, ...]
    stage: str = ""  # where the whole report is of one stage, as a bill committee's


def bills_in(heading: str) -> tuple[Bill, ...]:
    """A bill that has no number goes by its title. Australia takes several under one heading."""
    bills, at = [], 0
    while " bill" in heading[at:].lower() and (found := _TITLE.match(heading, at)):
        title = found["title"][before.end() if (before := _BEFORE_THE_TITLE.match(found["title"])) else 0 :]
        bills += [Bill(title, title)] if " " in title else []
        if not (comma := _NEXT_TITLE.match(heading, found.end())):
            break
        at = comma.end()
    return tuple(bills)


def is_only_about(item: Item) -> bool:
    """Whether the heading is the bill's own, and does not merely start with the same words."""
    title = item.bills[-1].title
    return not title or bool(_ONLY_TITLES.match(item.subject.rpartition(title)[2]))


def bill_listed(note: str) -> Bill | None:
    """The bill whose title is all of a paragraph, as in a list of private bills."""
    for bill in bills_in(note)[:1] if len(note) < 120 else ():
        is_title = bill.title.replace(" and ", " ").istitle() or bill.title.isupper()
        if is_title and _ONLY_A_NOTE.fullmatch(note.removeprefix(bill.title)):
            return bill
    return None


def stages_named(text: str, bills: tuple[Bill, ...]) -> list[str]:
    """The stages that are a whole part of a short line: `Harbours Bill: Report Stage (Resumed)`."""
    for bill in bills:
        text = text.replace(bill.title, ":") if bill.title else text
    parts = (_STAGE.fullmatch(part.strip()) for part in _PARTS.split(text)[:8]) if len(text) < 120 else ()
    return [_KINDS[part.lastindex - 1] for part in parts if part and part.lastindex]
