"""ParlaMint's list of people. The names of their parties are in its list of organisations."""

from collections.abc import Iterable

from lxml import etree

from hansard.parliaments.profile import Profile
from hansard.people.register.affiliations import terms_of
from hansard.people.register.cells import DateReader
from hansard.people.register.entries import Entry, Register, Term
from hansard.people.register.headings import column_name
from hansard.readers.marked.parsing import XML_ID, Element
from hansard.readers.marked.text import text_of
from hansard.record.errors import Refused


def read_parlamint(content: bytes, parties: bytes, profile: Profile, taken: Iterable[str]) -> Register:
    trees = [_tree(xml) for xml in (content, parties) if xml]
    persons = [one for one in trees[0].iter("{*}person") if one.find("{*}persName") is not None]
    if not persons:
        raise Refused("it is not ParlaMint's list of people. Give the listPerson file, or save the members as CSV")
    bodies = {f"#{org.get(XML_ID)}": org for tree in trees for org in tree.iter("{*}org")}
    if not bodies and trees[0].find(".//{*}affiliation[@ref]") is not None:
        raise Refused("its parties are named in the corpus's listOrg file. Put that in the same folder")
    reader = _Reader(bodies, profile, set(taken))
    return Register([entry for entry in map(reader.entry, persons) if entry.names])


def _tree(xml: bytes) -> Element:
    try:
        return etree.fromstring(xml.lstrip(), etree.XMLParser(resolve_entities=False, collect_ids=False))
    except etree.XMLSyntaxError as error:
        raise Refused(f"line {error.lineno}: the XML is cut off or broken. Fetch it again, or save as CSV") from None


class _Reader:
    def __init__(self, bodies: dict[str, Element], profile: Profile, taken: set[str]) -> None:
        self.bodies, self.dates = bodies, DateReader(profile)
        self.gender, self.birth = column_name("gender", taken), column_name("birth_date", taken)

    def entry(self, person: Element) -> Entry:
        names = [name for one in person.iterchildren("{*}persName") if (name := _name(one))]
        details = {self.gender: _value(person, "sex", "value"), self.birth: _value(person, "birth", "when")}
        parties = self.terms(person, "parliamentaryGroup") or self.terms(person, "politicalParty")
        return Entry(names, terms_of(self.terms(person, "parliament"), parties, details), [person.get(XML_ID, "")])

    def terms(self, person: Element, kind: str) -> list[Term]:
        terms = []
        for tie in person.iterchildren("{*}affiliation"):
            body = self.bodies.get(tie.get("ref", ""))
            if body is None or body.get("role") != kind:
                continue
            party = text_of(body.find("{*}orgName[@full='abb']")) or text_of(body.find("{*}orgName"))
            try:
                span = self.dates.span(tie.get("from", "")[:10], tie.get("to", "")[:10])
            except Refused as error:
                raise Refused(f"line {tie.sourceline}: {error}") from None
            terms.append(Term("" if kind == "parliament" else party, "", *span))
        return terms


def _name(name: Element) -> str:
    parts = [*name.iterchildren("{*}forename"), *name.iterchildren("{*}nameLink", "{*}surname")]
    return " ".join(filter(None, map(text_of, parts))) or text_of(name)


def _value(person: Element, tag: str, attribute: str) -> str:
    return next((one.get(attribute, "") for one in person.iterchildren(f"{{*}}{tag}")), "")
