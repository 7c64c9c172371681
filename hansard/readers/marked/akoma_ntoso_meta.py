"""What an Akoma Ntoso document says of itself: its day, its house, and the people that it refers to."""

import datetime
import re

from lxml import etree
from msgspec.structs import replace

from hansard.readers.marked.exported import NO_COUNTRY
from hansard.readers.marked.labels import in_office, label_of, named, role_of, voter_of
from hansard.readers.marked.parsing import Element, date_of
from hansard.record.sitting import Label
from hansard.record.words import fold, tokens

_COUNTRIES = {"ie": "ireland", "gb": "uk", NO_COUNTRY: ""}
_DATES = (
    ".//{*}preface//{*}docDate[@date]",
    ".//{*}FRBRWork/{*}FRBRdate[@date]",
    ".//{*}docDate[@date]",
    ".//{*}speech[@startTime]",
)
_PLACEHOLDER = re.compile(r"[/#](?:unmatched\w*|unknown\w*|none)$", re.I)
_PROCEEDINGS = re.compile(r"(?:proceedings|debates) of the (?P<house>.+)", re.I)
_WORK = re.compile(r"/(?:akn/)?(?P<country>[a-z]{2}(?:-\w+)?)/debate\w*/(?P<house>(?:[^/\d][^/]*/)*)", re.I)
_EIDS, _IDS = (etree.XPath(f".//@{name}", smart_strings=False, regexp=False) for name in ("eId", "id"))


def date_and_house(debate: Element) -> tuple[datetime.date, str]:
    dated = next((one for path in _DATES if (one := debate.find(path)) is not None), None)
    date = date_of(None if dated is None else dated.get("date") or dated.get("startTime"), "<FRBRdate> or <docDate>")
    uri, country, author = (
        "" if (one := debate.find(f".//{{*}}FRBRWork/{{*}}{name}")) is None else one.get(field, "")
        for name, field in (("FRBRuri", "value"), ("FRBRcountry", "value"), ("FRBRauthor", "href"))
    )
    work = _WORK.search(uri)
    country = (country or (work["country"] if work else "")).lower()
    house = (work and work["house"]) or ("" if author.startswith("#") else author.rstrip("/").rpartition("/")[2])
    if not house and (titled := _PROCEEDINGS.fullmatch(debate.get("name", ""))):
        house = titled["house"]
    if country == "ie" and house.strip("/") not in ("dail", "seanad", ""):
        house = "committees"
    return date, "-".join(tokens(f"{_COUNTRIES.get(country, country)} {house}"))[:60] or "generic"


class References:
    def __init__(self, root: Element) -> None:
        entries = (one for references in root.iter("references") for one in references)
        entries = (one for one in entries if not _PLACEHOLDER.search(one.get("href", "")))
        self._entries = {(one.get("eId") or one.get("id", "")).lstrip("#"): one for one in entries}
        self._entries.pop("", None)
        self._voters: dict[tuple[str | None, str], Label] = {}
        self._speakers: dict[tuple[str, str, str], Label | None] = {}
        self._votings = {one.get("href", "").lstrip("#"): one for one in root.iter("voting")}

    def shown(self, reference: str | None) -> str:
        entry = self._entries.get((reference or "").lstrip("#"))
        return "" if entry is None else entry.get("showAs", "")

    def speaker(self, turn: Element, printed: str) -> Label | None:
        if (key := (turn.get("by", ""), turn.get("as", ""), printed)) not in self._speakers:
            self._speakers[key] = self._speaker(*key)
        return self._speakers[key]

    def _speaker(self, by: str, role: str, printed: str) -> Label | None:
        office = self.shown(role) or role.lstrip("#").replace("_", " ")
        printed = printed or self.shown(by) or by.lstrip("#")
        if not printed:
            return None
        label = self._identified(label_of(printed, self._id(by)), by)
        if not label.office and office:
            label = in_office(replace(label, role=role_of(office)), office)
        # The Oireachtas refers to each member, and to no witness.
        if by == "#" and label.role == "member" and label.name and not label.rank:
            return replace(label, role="other", minister=False)
        return label

    def voter(self, reference: str | None, printed: str) -> Label:
        if (key := (reference, printed)) not in self._voters:
            label = voter_of(printed or self.shown(reference), self._id(reference))
            self._voters[key] = self._identified(label, reference)
        return self._voters[key]

    def counts(self, division: Element) -> list[Element]:
        ids = [*_EIDS(division), *_IDS(division)]
        return [count for id in ids if id and id in self._votings for count in self._votings[id].iter("count")]

    def _id(self, reference: str | None) -> str:
        entry = self._entries.get((reference or "").lstrip("#"))
        if entry is None or entry.tag != "TLCPerson":
            return ""
        shown, href = entry.get("showAs", ""), entry.get("href", "")
        name = label_of(shown).name
        # An address that is made from the label, title, party and all, changes with the label.
        is_the_label = fold(href.rpartition("/")[2]) == fold(shown) != fold(name)
        return "" if not name or is_the_label or href.endswith(("/", "#")) else href

    def _identified(self, label: Label, reference: str | None) -> Label:
        """The reference gives the name where the label has only an office, or a part of it."""
        name = label_of(self.shown(reference)).name
        if not name or label.role == "other" or not set(tokens(label.name)) < set(tokens(name)):
            return label
        return named(label, name)
