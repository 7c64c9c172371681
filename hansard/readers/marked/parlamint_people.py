"""ParlaMint's lists of people and parties: finding them, and what they say of a speaker on one day."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import lru_cache
from io import BytesIO

from lxml import etree
from msgspec.structs import replace

from hansard.readers.format import Beside
from hansard.readers.marked.labels import label_of
from hansard.readers.marked.parsing import XML_ID, XML_LANG, Element, streamed
from hansard.readers.marked.text import text_of
from hansard.record.errors import Refused
from hansard.record.sitting import Label, Role

_TEI = "{http://www.tei-c.org/ns/1.0}"
_PARTIES = ("parliamentaryGroup", "politicalParty")
_NOBODY = re.compile(r"(?:anonym|unknown|unidentified)\w*$", re.I)


def embed_lists(tei: Element, beside: Beside, corpus: str) -> None:
    """Copy into a day's header the people who speak in it, and the bodies that they belong to."""
    header = tei.find("{*}teiHeader")
    assert header is not None
    own = _entries([header])
    speakers = {one.get("who", "").lstrip("#") for one in tei.iter("{*}u")} - {""}
    people = _find(speakers - own.keys(), _lists(tei, beside, corpus, "*listPerson*.xml"))
    bodies = {tie.get("ref", "").lstrip("#") for person in people for tie in person.iter("{*}affiliation")}
    orgs = _find(bodies - own.keys() - {""}, _lists(tei, beside, corpus, "*listOrg*.xml"))
    if people:
        holder = etree.SubElement(header, f"{_TEI}particDesc")
        etree.SubElement(holder, f"{_TEI}listOrg").extend(map(deepcopy, orgs))
        etree.SubElement(holder, f"{_TEI}listPerson").extend(map(deepcopy, people))


def _lists(tei: Element, beside: Beside, corpus: str, pattern: str) -> Iterator[dict[str, Element]]:
    for outer in tei.iterancestors():
        yield _entries(outer.iterchildren("{*}teiHeader"))
    name = re.sub(r"[^\w-]", "", corpus)
    for glob in (
        f"{name}-{pattern}",
        f"{name}.xml",
        f"{name}.ana.xml",
        pattern,
        "ParlaMint-??.xml",
        "ParlaMint-??.ana.xml",
    ):
        yield from map(_listed, beside(glob))


@lru_cache(maxsize=4)
def _listed(xml: bytes) -> dict[str, Element]:
    try:
        return _entries([next(streamed(BytesIO(xml), "teiHeader"))])
    except Refused as refusal:
        raise Refused(f"a list of people or parties beside it cannot be read: {refusal}") from None


def _entries(holders: Iterable[Element]) -> dict[str, Element]:
    return {one.get(XML_ID, ""): one for holder in holders for one in holder.iter("{*}person", "{*}org")}


def _find(ids: set[str], lists: Iterator[dict[str, Element]]) -> list[Element]:
    found: dict[str, Element] = {}
    while len(found) < len(ids) and (entries := next(lists, None)) is not None:
        found = {id: entries[id] for id in ids if id in entries} | found
    return [found[id] for id in sorted(found)]


class People:
    def __init__(self, root: Element) -> None:
        self._entries = _entries(root.iterchildren("teiHeader"))
        date = root.find("teiHeader//settingDesc//date")
        self._day = "" if date is None else (date.get("when") or date.get("from", ""))[:10]
        self._labels: dict[str, Label] = {}
        self.unlisted = False

    def label(self, who: str, kinds: list[str], printed: str) -> Label | None:
        key = who.lstrip("#")
        printed = printed.strip(": ")
        if key and not _NOBODY.match(key):
            label = self.person(key)
        elif printed:
            label = label_of(printed)
        elif "#chair" in kinds:
            label = Label("The Chair", "chair", office="The Chair")
        else:
            return None
        role: Role = (
            "chair" if "#chair" in kinds else "other" if "#guest" in kinds and not label.minister else label.role
        )
        return replace(label, printed=printed or label.printed, role=role, minister=label.minister and role == "member")

    def person(self, key: str) -> Label:
        return self._labels.get(key) or self._labels.setdefault(key, self._person(key))

    def code(self, key: str) -> str:
        """What the list numbers a person as, or else their id."""
        return self._entries[key].get("n", key) if key in self._entries else key

    def _person(self, key: str) -> Label:
        person = self._entries.get(key)
        names = [] if person is None else person.findall("persName")
        if person is None or not names:
            self.unlisted = True
            name = re.sub(r"(?<=[^\W\dA-ZÀ-Þ])(?=[A-ZÀ-Þ])|_", " ", key)
            return Label(name, "member", name, person_id=key)
        name = _name(next(filter(self._holds, names), names[0]))
        ties = [tie for tie in person.iter("affiliation") if self._holds(tie)]
        post = next((tie for tie in ties if tie.get("role") == "minister" or self._leads_government(tie)), None)
        governs = post is not None or any(self._body(tie).get("role") == "government" for tie in ties)
        office = "" if post is None else _in_english(post.findall("roleName"))
        return Label(name, "member", name, office=office, minister=governs, party=self._party(ties), person_id=key)

    def _holds(self, element: Element) -> bool:
        """Whether its dates, which may be only years, take in the day."""
        start, end = element.get("from", "")[:10], element.get("to", "")[:10]
        return not self._day or (start <= self._day and self._day[: len(end)] <= end)

    def _body(self, tie: Element) -> Element:
        return self._entries.get(tie.get("ref", "").lstrip("#"), tie)

    def _leads_government(self, tie: Element) -> bool:
        return tie.get("role") in ("head", "deputyHead") and self._body(tie).get("role") == "government"

    def _party(self, ties: list[Element]) -> str:
        """The group before the party, and the last to be joined. Two that the dates cannot part give none."""
        for kind in _PARTIES:
            own = [tie for tie in ties if self._body(tie).get("role") == kind]
            latest = max((tie.get("from", "") for tie in own), default="")
            bodies = [self._body(tie) for tie in own if tie.get("from", "") == latest]
            names = {text_of(body.find("orgName[@full='abb']")) or text_of(body.find("orgName")) for body in bodies}
            if len(names) == 1:
                return names.pop()
        return ""


def _name(name: Element) -> str:
    parts = [*name.iterchildren("forename"), *name.iterchildren("nameLink", "surname")]
    return " ".join(filter(None, map(text_of, parts))) or text_of(name)


def _in_english(names: list[Element]) -> str:
    return text_of(next((one for one in names if one.get(XML_LANG) == "en"), names[0] if names else None))
