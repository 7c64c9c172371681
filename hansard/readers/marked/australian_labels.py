"""Who speaks in Australia's Hansard: a <talker>, or a label at the start of a paragraph."""

import re
from collections import defaultdict
from functools import lru_cache

import regex
from msgspec.structs import replace

from hansard.readers.marked.labels import (
    forename_first,
    in_office,
    label_of,
    named,
    recased,
    role_of,
    split_notes,
    voter_of,
)
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import Markup, clock, text_of
from hansard.readers.marked.votes import TELLER
from hansard.record.sitting import Label
from hansard.record.words import fold

_PLACEHOLDERS = ("", "10000", "10001", "UNKNOWN", "0")
_FIELDS = ("metadata", "display", "name.id", "electorate", "party", "role")
_SOLE_CHAIRS = ("The SPEAKER", "The PRESIDENT")
_LABEL_CLASS = re.compile(r"HPS-(?:Member|Office|General)(?:Speech|Question|Answer|Continuation|I?Interjecting)")
_TO_THE_COLON = regex.compile(r"(?:[^:()]{1,90}+(?:\s*+(\((?:[^()]++|(?1))*+\)))*+)\s*:")
_UNMARKED = regex.compile(
    r"""(?: (?:Mr|Mrs|Ms|Dr|Sir|Senator)\.?\ ?(?:\p{Lu}[\p{L}'’]*+[.-]?\ ??){1,4}? (?:\ ?\([^()]{1,40}\))?
          | (?:The\ (?:\p{Lu}+\ ){0,2}(?:SPEAKER|PRESIDENT|CHAIRMAN|CHAIR|Clerk))(?:\ \([^()]{1,50}\))?
          | (?:An?\ )?(?i:honou?rable|government|opposition)\ (?i:members?|senators?) )
        (?:\.?\ -\ |-\ |(?:—|(?<=\))-)(?=\p{Lu})|:\ )""",
    regex.VERBOSE,
)
_TIME = re.compile(r"\(\d\d?[:.]\d\d(?: ?[ap]\.?m\.?)?\)")

Lead = tuple[str, str, str, str]  # the label with its colon, the words after it, the speaker's id, and the time


def marked_names(root: Element, markup: Markup) -> dict[Element, tuple[str, str]]:
    """In the newer form, a label is a span of a class of its own. Each paragraph's first: its words, and its id."""
    names: dict[Element, tuple[str, str]] = {}
    for span in root.iter("span"):
        if _LABEL_CLASS.match(span.get("class", "")) and (own := markup.text(span)):
            holder = span.getparent()
            key = holder.get("href", "") if holder is not None and holder.tag == "a" else ""
            while holder is not None and holder not in names:
                names[holder], holder = (own, key), holder.getparent()
    return names


def leading_label(text: str, own: str, key: str) -> Lead | None:
    """A label that starts with a marked name runs on to the colon."""
    if not 0 <= text.find(own) <= 4:
        return None
    found = _TO_THE_COLON.match(text, 0, 1000)
    end = found.end() if found and found.end() >= len(own) else text.find(own) + len(own)
    time = _TIME.search(text, 0, end)
    return text[:end], text[end:].strip(), key, clock(time[0]) if time else ""


def unmarked_label(paragraph: Element, text: str) -> Lead | None:
    """A label that the publisher missed, which must not become the last speaker's words."""
    found = _UNMARKED.match(text, 0, 120)
    if not found or paragraph.get("class", "HPS-Normal") not in ("HPS-Normal", "block"):
        return None
    holder = paragraph.getparent()
    if holder is not None and holder.tag in ("quote", "motion", "item", "talk.start"):
        return None
    return found[0], text[found.end() :], "", ""


class Talkers:
    def __init__(self, root: Element) -> None:
        self._by_id: dict[str, Label] = {}
        self._by_surname: dict[str, set[str]] = {}
        self._by_initial = defaultdict[str, set[str]](set)
        self._voters = defaultdict[str, set[str]](set)
        for printed in {text_of(name) for lists in root.iter("division.data") for name in lists.iter("name")}:
            name = voter_of(bare_voter(printed)).name
            self._voters[_initial_and_surname(name)].add(name)
        self._ministers: dict[str, str] = {}
        self._chairs: dict[str, set[str]] = {}  # the ids that the day gives to the Speaker or the President
        for link in root.iter("a"):
            if link.get("type", "").startswith("Office") and (office := text_of(link).strip(":")) in _SOLE_CHAIRS:
                self._chairs.setdefault(office, set()).update(filter(None, [_id(link.get("href", ""))]))
        self.labels = {talker: _label(talker) for talker in root.iter("talker")}
        for label in filter(None, self.labels.values()):
            if label.person_id and label.name:
                self._by_id.setdefault(label.person_id, label)
                self._by_initial[_initial_and_surname(label.name)].add(label.person_id)
                self._by_surname.setdefault(label.name.split()[-1].lower(), set()).add(label.person_id)

    def printed(self, lead: str, key: str, main: Label | None) -> Label:
        """`Mr PELL (Seat—Minister for This) (14:02):` and its kin, completed from the day's talkers."""
        head, label = _as_printed(_TIME.sub("", lead).strip(": —-"))
        key = _id(key)
        if not key and label.name and len(bearers := self._by_surname.get(label.name.lower(), set())) == 1:
            key = next(iter(bearers)) if main and main.person_id in bearers else ""
        if not key and len(holders := self._chairs.get(head, set())) == 1:
            (key,) = holders
        if key and label.minister:
            self._ministers[key] = label.office
        elif key in self._ministers and label.role == "member":
            label = in_office(label, self._ministers[key])
        return self._identified(label, key)

    def voter(self, label: Label, key: str) -> Label:
        """Recent lists have no ids. A voter is a talker if nobody else that day has their surname and initial."""
        mark = _initial_and_surname(label.name)
        if not _id(key) and len(self._voters[mark]) == 1 and len(self._by_initial[mark]) == 1:
            (key,) = self._by_initial[mark]
        return self._identified(label, _id(key))

    def _identified(self, label: Label, key: str) -> Label:
        known = self._by_id.get(key, label)
        return replace(label, name=known.name, seat=label.seat or known.seat, party=known.party, person_id=key)


@lru_cache(maxsize=1 << 11)
def _as_printed(lead: str) -> tuple[str, Label]:
    """What stands before any brackets, and the label."""
    head, notes = split_notes(lead)
    label = label_of(head)
    if label.role != "member":
        label = label_of(" ".join([head, *(f"({note})" for note in notes[:1])]))
    elif notes:
        seat, _, office = notes[0].partition("—")
        label = in_office(replace(label, seat=seat.strip()), office.strip())
    return head, label


def _label(talker: Element) -> Label | None:
    fields: dict[str, str] = {}
    for field in talker[:]:
        if field.tag == "name":
            fields[field.get("role", "metadata")] = text_of(field)
        elif field.tag in ("name.id", "electorate", "party", "role"):
            fields.setdefault(field.tag, text_of(field))
    return _described(*[fields.get(key, "") for key in _FIELDS])


@lru_cache(maxsize=1 << 11)
def _described(metadata: str, display: str, key: str, seat: str, party: str, role: str) -> Label | None:
    listed, notes = split_notes(metadata)
    listed = forename_first(listed) if "," in listed else listed
    printed = display or (notes[-1] if notes else listed)
    if not printed:
        return None
    label = label_of(printed)
    if label.role == "other":
        return label
    if listed and role_of(listed) == "member":
        label = named(label, listed)
    label = replace(label, person_id=_id(key))
    label = replace(label, seat="" if seat == "PO" else recased(seat), party="" if party == "N/A" else party)
    return in_office(label, label.office or role)


def bare_voter(printed: str) -> str:
    return TELLER.sub("", printed).rstrip("* ")


def _initial_and_surname(name: str) -> str:
    return fold(f"{name[:1]} {name.rpartition(' ')[2]}")


def _id(published: str) -> str:
    """The same id is written in either case. The chair and unnamed voices share placeholders."""
    key = published.strip().upper()
    return key if key not in _PLACEHOLDERS and key.isalnum() else ""
