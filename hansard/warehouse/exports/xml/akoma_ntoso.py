"""Each day as an Akoma Ntoso 3.0 debate. What the standard has no place for is in a namespace of our own."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hansard.readers.marked.exported import EDITION_ID, NAMESPACE, NO_COUNTRY, OWN
from hansard.readers.marked.parsing import Element
from hansard.record.sitting import Passage
from hansard.warehouse.exports.xml.elements import add, as_id, root
from hansard.warehouse.exports.xml.outline import Asked, Counted, Day, Event, Heading, Spoken
from hansard.warehouse.links import address_of

_AKN = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
_SOURCE = f"#{EDITION_ID}"
_IN_THE_DAY = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d")
_CLASSES = {"TLCOrganization": "organization", "TLCRole": "role", "TLCConcept": "concept", "TLCPerson": "person"}


def debates(days: Iterable[Day]) -> Iterator[tuple[str, Element]]:
    """Each file's name and root."""
    return ((f"{day.facts.parliament}_{day.facts.date}.xml", _Debate(day).document) for day in days)


class _Debate:
    def __init__(self, day: Day) -> None:
        self.day, self.facts = day, day.facts
        self.document = root(_AKN, "akomaNtoso", {"hansard": NAMESPACE})
        debate = add(self.document, "debate", name="debate")
        meta = add(debate, "meta")
        self._identify(add(meta, "identification", source=_SOURCE))
        if self.facts.record.divisions:
            self.votings = add(add(meta, "analysis", source=_SOURCE), "parliamentary")
        self.references = add(meta, "references", source=_SOURCE)
        self.referred: set[str] = set()
        self.answers: dict[tuple[int, int], str] = {}  # the id of each written one, by its place
        self.cues = day.cues()
        self.addressees = {
            day.speeches[at].row.speech_id: one.row.addressee for one in day.questions for at in one.entry.asking
        }
        self._refer("TLCOrganization", EDITION_ID, "hansard")
        self._refer("TLCOrganization", self.facts.parliament + ".house", self.facts.parliament)
        self._body(add(debate, "debateBody"))
        self._own_notes(add(meta, "proprietary", source=_SOURCE))

    def _identify(self, identification: Element) -> None:
        work = f"/akn/{NO_COUNTRY}/debate/{self.facts.parliament}/{self.facts.date}"
        house = f"#{self.facts.parliament}.house"
        for level, uri, this, author in (
            ("FRBRWork", work, f"{work}/!main", house),
            ("FRBRExpression", f"{work}/und@", f"{work}/und@/!main", house),
            ("FRBRManifestation", f"{work}/und@.akn", f"{work}/und@/!main.xml", _SOURCE),
        ):
            about = add(identification, level)
            add(about, "FRBRthis", value=this)
            add(about, "FRBRuri", value=uri)
            for sitting in self.facts.tally.sittings if level == "FRBRExpression" else ():
                if address := address_of(sitting.source):
                    add(about, "FRBRalias", value=address, name="source")
            add(about, "FRBRdate", date=self.facts.date, name="sitting")
            add(about, "FRBRauthor", href=author)
        add(identification[0], "FRBRcountry", value=NO_COUNTRY)
        add(identification[1], "FRBRlanguage", language="und")

    def _refer(self, tag: str, name: str, shown: str, **more: object) -> str:
        """A reference to an entry, which is made if it is new."""
        eid = as_id(name)
        if eid not in self.referred:
            self.referred.add(eid)
            href = f"/ontology/{_CLASSES[tag]}/{eid}"
            add(self.references, tag, eId=eid, href=href, showAs=shown, **more)
        return f"#{eid}"

    def _term(self, tag: str, kind: str, shown: str | None) -> str | None:
        return self._refer(tag, f"{kind}.{shown}", shown) if shown else None

    def _person(self, label: int) -> str:
        member, _, party = self.facts.voices[label]
        own = {"id": member.member_id, "kind": member.kind, "party": self._term("TLCOrganization", "party", party)}
        return self._refer("TLCPerson", member.member_id, member.name, **_ours(own))

    def _voice(self, label: int) -> dict[str, object]:
        """Who speaks, asks or votes, and in what role and office."""
        printed, role = self.facts.tally.sightings[label].label, self.facts.voices[label].role
        own = {"office": printed.office, "minister": "true" if printed.minister else None}
        return {"by": self._person(label), "as_": self._term("TLCRole", "role", role), **_ours(own)}

    def _body(self, body: Element) -> None:
        number = 0
        for at, ((_, name), items) in enumerate(groupby(self.day.items, lambda item: item[0][:2]), 1):
            section = add(body, "debateSection", name="section", eId=f"dbsect_{at}")
            if name:
                add(section, "heading", name)
            for heading, events in items:
                number += 1
                self._item(add(section, "debateSection", name="item", eId=f"item_{number}"), heading, events)
        if not len(body):
            add(body, "debateSection", name="section", eId="dbsect_1")

    def _item(self, item: Element, heading: Heading, events: list[Event]) -> None:
        for tag, text in (("num", heading.number), ("heading", heading.subject), ("subheading", heading.proposition)):
            if text:
                add(item, tag, text)
        for event in events:
            if isinstance(event, Spoken):
                self._speech(item, event)
            elif isinstance(event, Asked):
                self._written(item, event)
            else:
                self._division(item, event)

    def _speech(self, item: Element, speech: Spoken) -> None:
        row = speech.row
        more = {
            "startTime": f"{row.date}T{row.time}:00" if _IN_THE_DAY.fullmatch(row.time) else None,
            "to": self._term("TLCRole", "office", self.addressees.get(row.speech_id)),
            **_ours({"link": row.link}),
        }
        self._turn(item, self.cues.get(row.speech_id, "speech"), row.speech_id, speech.entry.label, more)
        _paragraphs(item[-1], speech.entry.passages)

    def _turn(self, item: Element, tag: str, name: str, label: int | None, more: dict[str, object]) -> None:
        voice = {"by": "#"} if label is None else self._voice(label)
        turn = add(item, tag, eId=as_id(name), **voice, **more)
        if label is not None:
            add(turn, "from", self.facts.tally.sightings[label].label.printed)

    def _written(self, item: Element, asked: Asked) -> None:
        entry, name = asked.entry, asked.row.question_id
        written = {"refersTo": self._term("TLCConcept", "manner", "written")}
        if entry.written:
            to = self._term("TLCRole", "office", entry.addressee)
            self._turn(item, "question", name, entry.asker, {**written, "to": to})
            _paragraphs(item[-1], entry.written)
        if entry.written_answer and (place := (entry.sitting, entry.written_answer[0].paragraph)) not in self.answers:
            self.answers[place] = as_id(f"{name}.answer")
            self._turn(item, "answer", f"{name}.answer", entry.answerer, {**written})
            _paragraphs(item[-1], entry.written_answer)

    def _division(self, item: Element, counted: Counted) -> None:
        entry, eid = counted.entry, as_id(counted.row.division_id)
        kind, result = self._term("TLCConcept", "kind", entry.kind), self._term("TLCConcept", "result", entry.result)
        division = add(item, "debateSection", name="division", eId=eid, refersTo=kind)
        voting = add(self.votings, "voting", eId=f"{eid}.voting", href=f"#{eid}", outcome=result)
        listed = {side: sum(vote == side for _, vote in entry.votes) for _, side in entry.votes}
        for side, total in (entry.totals or listed).items():
            printed = _ours({"printed": None if entry.totals else "false"})
            add(voting, "count", eId=f"{eid}.{side}", refersTo=self._side(side), value=total, **printed)
        if entry.motion:
            add(division, "summary", entry.motion)
        for label, side in entry.votes:
            printed_name = self.facts.tally.sightings[label].label.printed
            add(add(division, "p"), "vote", printed_name, choice=self._side(side), **self._voice(label))

    def _side(self, side: str) -> str:
        return self._refer("TLCConcept", side, side)

    def _own_notes(self, notes: Element) -> None:
        """Which turns make up each question, and what to distrust."""
        finds = "true" if self.facts.finds_questions else "false"
        add(notes, f"{OWN}day", doubt=self.day.doubt, unattributed=self.day.unattributed_words, questions=finds)
        for entry, row in self.day.questions:
            asking, answering = (
                [as_id(self.day.speeches[at].row.speech_id) for at in own] for own in (entry.asking, entry.answering)
            )
            asking += [as_id(row.question_id)] if entry.written else []
            answering += [self.answers[entry.sitting, one.paragraph] for one in entry.written_answer[:1]]
            about = {name: getattr(row, name) for name in ("type", "number", "reference", "subject", "addressee")}
            about |= {"topic": row.topic, "name": row.question_id, "follows": row.parent_id}
            question = add(notes, f"{OWN}asked", asking=" ".join(asking), answering=" ".join(answering), **about)
            for tag, label in (("asker", entry.asker), ("answerer", entry.answerer)):
                if label is not None:
                    add(question, tag, self.facts.tally.sightings[label].label.printed, **self._voice(label))


def _ours(attributes: dict[str, str | None]) -> dict[str, object]:
    return {f"{OWN}{name}": value for name, value in attributes.items()}


def _paragraphs(turn: Element, passages: list[Passage]) -> None:
    for passage in passages:
        add(turn, "p", passage.text)
