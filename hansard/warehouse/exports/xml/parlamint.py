"""One day as a ParlaMint component, and the parts of a header that it shares with the corpus's root."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from importlib.metadata import version

from lxml import etree

from hansard.readers.marked.exported import EDITION, SPEAKER_TYPES
from hansard.readers.marked.parsing import Element, name_of
from hansard.warehouse.exports.xml.elements import add, as_id, root
from hansard.warehouse.exports.xml.outline import Counted, Day, Event, Heading, Spoken
from hansard.warehouse.links import address_of

TEI = "http://www.tei-c.org/ns/1.0"
LANGUAGE = "und"  # undetermined: a transcript does not say
LICENCE_NOTE = (
    "ParlaMint's schema allows only the licence CC BY 4.0 in a header. That grants nothing here: "
    "the words remain under their publisher's terms."
)
_NO_ADDRESS = "https://example.invalid/"  # the schema requires one


def corpus_name(parliament: str) -> str:
    return f"ParlaMint-{parliament}"


def component(day: Day) -> Element:
    facts, cues = day.facts, day.cues()
    name = f"{corpus_name(facts.parliament)}_{facts.date}"
    tei = root(TEI, "TEI", id=name, lang=LANGUAGE, ana="#parla.sitting")
    header, text = add(tei, "teiHeader"), add(tei, "text", ana="#parla.sitting")
    body = add(text, "body")
    _doubts(body, day)
    for heading, events in day.items:
        _item(body, day, heading, events, cues)
    titles = add(add(header, "fileDesc"), "titleStmt")
    add(titles, "title", f"{facts.parliament}, {facts.date}", type="main", lang="en")
    add(titles, "meeting", str(facts.date), n=facts.date, corresp=f"#{facts.parliament}.house", ana="#parla.sitting")
    sizes = {"speeches": len(day.speeches), "words": sum(one.row.words for one in day.speeches)}
    describe_file(header[0], sizes, facts.date, {one.sitting_id: one.source for one in facts.tally.sittings})
    encoding = add(header, "encodingDesc")
    describe_project(encoding)
    declare_tags(encoding, tags_in(tei))
    add(setting(header, facts.parliament), "date", str(facts.date), when=facts.date, ana="#parla.sitting")
    return tei


def tags_in(tei: Element) -> Counter[str]:
    return Counter(map(name_of, tei[-1].iter(etree.Element)))


def describe_file(file: Element, sizes: Mapping[str, int], day: date, sources: Mapping[str, str]) -> None:
    add(add(file, "editionStmt"), "edition", f"{EDITION} {version('hansard-pipeline')}")
    extent = add(file, "extent")
    for unit, size in sizes.items():
        add(extent, "measure", f"{size:,} {unit}", unit=unit, quantity=size, lang="en")
    publication = add(file, "publicationStmt")
    add(publication, "publisher", "Not published", lang="en")
    add(publication, "idno", _NO_ADDRESS, type="URI")
    availability = add(publication, "availability", status="free")
    add(availability, "licence", "http://creativecommons.org/licenses/by/4.0/")
    add(availability, "p", LICENCE_NOTE, lang="en")
    add(publication, "date", str(day), when=day)
    described = add(file, "sourceDesc")
    for title, source in sources.items():
        cited = add(described, "bibl")
        add(cited, "title", title, type="main")
        add(cited, "idno", address_of(source) or _NO_ADDRESS, type="URI")


def describe_project(encoding: Element) -> None:
    about = "Who said what, as hansard read it from the official reports. It is no part of the ParlaMint project."
    add(add(encoding, "projectDesc"), "p", about, lang="en")


def declare_tags(encoding: Element, tags: Mapping[str, int]) -> None:
    namespace = add(add(encoding, "tagsDecl"), "namespace", name=TEI)
    for tag, times in sorted(tags.items()):
        add(namespace, "tagUsage", gi=tag, occurs=times)


def setting(header: Element, parliament: str) -> Element:
    place = add(add(add(header, "profileDesc"), "settingDesc"), "setting")
    add(place, "name", parliament, type="parliament")
    return place


def _doubts(body: Element, day: Day) -> None:
    if day.doubt or day.unattributed_words:
        notes = add(body, "div", type="commentSection")
        if day.doubt:
            add(notes, "note", day.doubt, type="doubt", lang="en")
        if words := day.unattributed_words:
            gap = add(notes, "gap", reason="editorial", n=words)
            add(gap, "desc", f"{words:,} words of this day have no known speaker, and are left out.", lang="en")


def _item(body: Element, day: Day, heading: Heading, events: Iterable[Event], cues: Mapping[str, str]) -> None:
    shown = [event for event in events if isinstance(event, Spoken | Counted)]
    if not shown:
        return
    is_debate = any(isinstance(event, Spoken) for event in shown)
    div = add(body, "div", type="debateSection" if is_debate else "commentSection", n=heading.number)
    for kind in ("section", "subject", "proposition"):
        if text := getattr(heading, kind):
            add(div, "head", text, type=kind)
    time = ""
    for event in shown:
        if isinstance(event, Counted):
            add(div, "note", _outcome(event), type="division", id=as_id(event.row.division_id))
            continue
        if event.row.time not in ("", time):
            add(div, "note", time := event.row.time, type="time")
        _utterance(div, day, event, cues.get(event.row.speech_id, ""))


def _outcome(counted: Counted) -> str:
    totals = ", ".join(f"{number} {side}" for side, number in counted.entry.totals.items())
    return "; ".join(filter(None, ("Division", counted.row.kind, counted.row.motion, totals, counted.row.result)))


def _utterance(div: Element, day: Day, speech: Spoken, cue: str) -> None:
    row, kind = speech.row, day.facts.members[speech.entry.label].kind
    marks = [*SPEAKER_TYPES[row.role], "" if kind == "person" else kind, cue]
    add(div, "note", row.label or row.member, type="speaker")
    ana = " ".join(f"#{mark}" for mark in marks if mark)
    turn = add(div, "u", id=as_id(row.speech_id), who=f"#{as_id(row.member_id)}", ana=ana, source=row.link)
    for number, passage in enumerate(speech.entry.passages, 1):
        add(turn, "seg", passage.text, id=f"{as_id(row.speech_id)}.{number}", n=passage.paragraph)
