"""A ParlaMint corpus for each parliament: its days, its lists of people and bodies, and the root that holds them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from hansard.people.roster import Member
from hansard.readers.marked.parsing import XML_ID, Element
from hansard.warehouse.exports.xml import parlamint
from hansard.warehouse.exports.xml.elements import add, as_id, root
from hansard.warehouse.exports.xml.outline import Day
from hansard.warehouse.exports.xml.parlamint import LANGUAGE, TEI, corpus_name
from hansard.warehouse.schema import MinisterRow

_XINCLUDE = "http://www.w3.org/2001/XInclude"
_AFTER_INITIALS = re.compile(r"(?P<initials>(?:\w\.[ -]?)+) (?P<surname>\w[^.]+)")
_TAXONOMIES = {
    "parla.legislature": {"parla.sitting": "one day's proceedings"},
    "speaker_types": {
        "chair": "whoever presides",
        "regular": "a member, or a minister",
        "guest": "someone who is not a member",
    },
    "turn_types": {
        "officer": "by a clerk, a law officer or the like",
        "office": "by the holder of an office, whom the report does not name",
        "unresolved": "under a label that fits no one person",
        "question": "puts a question",
        "answer": "answers a question",
    },
}
_EDITING = {
    "correction": "Garbled accents are repaired.",
    "normalization": "Spacing is made regular. Narration, stage directions and written questions are left out.",
    "hyphenation": "Words that were broken at the end of a printed line are joined.",
    "quotation": "Quotation marks are as printed.",
    "segmentation": "Each u is a turn at speaking, and each seg a paragraph.",
}


class _House:
    """What the root and the lists need to know of the days written."""

    def __init__(self) -> None:
        self.files: dict[date, str] = {}
        self.sizes, self.tags = Counter[str](), Counter[str]()
        self.parties: dict[Member, dict[date, str | None]] = defaultdict(dict)
        self.seated: set[Member] = set()

    def note(self, day: Day, tei: Element) -> str:
        self.sizes.update(speeches=len(day.speeches), words=sum(one.row.words for one in day.speeches))
        self.tags += parlamint.tags_in(tei)
        for speech in day.speeches:
            member, role, party = day.facts.voices[speech.entry.label]
            self.parties[member][day.facts.date] = party
            if role == "member" and member.kind == "person":
                self.seated.add(member)
        return self.files.setdefault(day.facts.date, _file_name(tei))


def corpora(days: Iterable[Day], ministers: Iterable[Sequence[Any]]) -> Iterator[tuple[str, Element]]:
    """Each file's name and root. The schema has no place for a day without a speech."""
    houses: dict[str, _House] = defaultdict(_House)
    for day in (day for day in days if day.speeches):
        tei = parlamint.component(day)
        yield houses[day.facts.parliament].note(day, tei), tei
    posts = defaultdict(list)
    for post in map(MinisterRow._make, ministers):
        posts[post.member_id].append(post)
    taxonomies = [_taxonomy(name) for name in _TAXONOMIES]
    yield from ((_file_name(one), one) for one in taxonomies)
    for parliament, house in houses.items():
        lists = [_bodies(parliament, house), _people(parliament, house, posts)]
        yield from ((_file_name(one), one) for one in (*lists, _root(parliament, house, taxonomies, lists)))


def _people(parliament: str, house: _House, posts: Mapping[str, list[MinisterRow]]) -> Element:
    people = root(TEI, "listPerson", id=f"{corpus_name(parliament)}-listPerson", lang=LANGUAGE)
    for member, parties in sorted(house.parties.items(), key=lambda pair: pair[0].member_id):
        person = add(people, "person", id=as_id(member.member_id), n=member.member_id)
        _name(add(person, "persName"), member)
        if member in house.seated:
            _tie(person, "member", f"{parliament}.house", list(parties))
        for party, days in groupby(parties, parties.get):
            if party:
                _tie(person, "member", _party_id(parliament, party), list(days))
        for post in posts.get(member.member_id, ()):
            tie = _tie(person, "minister", f"{parliament}.government", [post.first_day, post.last_day])
            add(tie, "roleName", post.office)
    return people


def _file_name(element: Element) -> str:
    return f"{element.get(XML_ID)}.xml"


def _name(name: Element, member: Member) -> None:
    """Only initials show where a surname starts."""
    if member.kind == "person" and (parts := _AFTER_INITIALS.fullmatch(member.name)):
        add(name, "forename", parts["initials"], full="init")
        add(name, "surname", parts["surname"])
    else:
        add(name, "term", member.name)


def _tie(person: Element, role: str, body: str, days: list[date]) -> Element:
    return add(person, "affiliation", role=role, ref=f"#{body}", from_=days[0], to=days[-1])


def _party_id(parliament: str, party: str) -> str:
    return f"{parliament}.party.{as_id(party)}"


def _bodies(parliament: str, house: _House) -> Element:
    bodies = root(TEI, "listOrg", id=f"{corpus_name(parliament)}-listOrg", lang=LANGUAGE)
    add(add(bodies, "org", id=f"{parliament}.house", role="parliament"), "orgName", parliament, full="yes")
    add(add(bodies, "org", id=f"{parliament}.government", role="government"), "orgName", "Government", full="yes")
    for party in sorted({party for days in house.parties.values() for party in days.values() if party}):
        body = add(bodies, "org", id=_party_id(parliament, party), role="politicalParty")
        for form in ("yes", "abb"):  # scripts look for both, and only one is known
            add(body, "orgName", party, full=form)
    return bodies


def _taxonomy(name: str) -> Element:
    taxonomy = root(TEI, "taxonomy", id=f"ParlaMint-taxonomy-{name}", lang="en")
    titles = {"parla.legislature": "Legislature", "speaker_types": "Types of speakers"}  # by which scripts find them
    add(add(taxonomy, "desc", lang="en"), "term", titles.get(name, "Types of turns"))
    for category, meaning in _TAXONOMIES[name].items():
        term = "Chairperson" if category == "chair" else category.removeprefix("parla.").capitalize()
        add(add(add(taxonomy, "category", id=category), "catDesc", lang="en"), "term", term).tail = f": {meaning}"
    return taxonomy


def _root(parliament: str, house: _House, taxonomies: list[Element], lists: list[Element]) -> Element:
    first, last = min(house.files), max(house.files)
    corpus = root(TEI, "teiCorpus", {"xi": _XINCLUDE}, id=corpus_name(parliament), lang=LANGUAGE)
    header = add(corpus, "teiHeader")
    titles = add(add(header, "fileDesc"), "titleStmt")
    add(titles, "title", f"{parliament}, {first} to {last}", type="main", lang="en")
    responsible = add(titles, "respStmt")
    add(responsible, "persName", "hansard")
    add(responsible, "resp", "Reading the reports, and conversion to TEI", lang="en")
    add(add(titles, "funder"), "orgName", "Not stated", lang="en")
    parlamint.describe_file(header[0], house.sizes, last, {"The reports that each day's header names": ""})
    encoding = add(header, "encodingDesc")
    parlamint.describe_project(encoding)
    editing = add(encoding, "editorialDecl")
    for kind, statement in _EDITING.items():
        add(add(editing, kind), "p", statement, lang="en")
    parlamint.declare_tags(encoding, house.tags)
    _include(add(encoding, "classDecl"), map(_file_name, taxonomies))
    add(parlamint.setting(header, parliament), "date", f"{first} to {last}", from_=first, to=last)
    _include(add(header[-1], "particDesc"), map(_file_name, lists))
    add(add(header[-1], "langUsage"), "language", "Undetermined", ident=LANGUAGE, lang="en")
    _include(corpus, house.files.values())
    return corpus


def _include(parent: Element, files: Iterable[str]) -> None:
    for file in files:
        add(parent, f"{{{_XINCLUDE}}}include", href=file)
