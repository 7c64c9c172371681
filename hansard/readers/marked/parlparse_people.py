"""Who ParlParse's speakers and voters are."""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from hansard.readers.marked.cast import Cast
from hansard.readers.marked.labels import label_of, voter_of
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import opening_of, text_of
from hansard.record.sitting import Label
from hansard.record.words import fold

_MEMBER = re.compile(r"uk\.org\.publicwhip/(?:person|member|lord|royal)/\d+")
_VOTERS = ("mpname", "lord", "mspname", "msname")
_FROM_THE_CHAIR = re.compile(
    r"""[.\]]\ (?: Order[.!] | Trefn[.!] | I\ (?:now\ )?call\ (?:[A-Z]|the\ (?:Minister|Secretary|shadow|Leader))
    | We\ (?:now|will\ now)\ (?:come|move\ on)\ to\ (?:the\ )?(?:[Qq]uestion|urgent|[Tt]opical|main\ business)
    | Before\ I\ call\ (?:[A-Z]|the\ ) | With\ this\ it\ will\ be\ convenient\ to
    | I\ (?:thank|am\ grateful\ to)\ the\ (?:right\ )?hon\.[^.]{1,80}\ for\ (?:that|his|her|the)\ point\ of\ order
    | The\ [Qq]uestion\ is,?\ (?:That|as\ on\ the) )""",
    re.VERBOSE,
)
_SUSPENDS = re.compile(r"I (?:am|will) (?:now )?suspend(?:ing)? the (?:House|sitting)")

_NUMBERED = re.compile(r"\s*(\d{1,2})\. ")
_TAKES_CHAIR = re.compile(r"(?P<who>.+) (?:in|took|resumed) the Chair\b", re.I)

Keyed = tuple[str, Label]  # the id that ties labels within the day, and a label as it is printed


def number_in_name(element: Element) -> str:
    """Holyrood prints a question's number as part of its asker's name."""
    found = _NUMBERED.match(element.get("speakername", ""))
    return found[1] if found else ""


def is_named(element: Element) -> bool:
    return bool(element.get("speakername", "").strip() or _key(element))


class Speakers:
    """Older files give the id of a membership, of which a person has many. It ties labels only within the day."""

    def __init__(self, root: Element) -> None:
        self._speeches = {one: _printed(one) for one in root.iter("speech", "ques", "reply") if is_named(one)}
        self._voters = {one: _voter(one) for one in root.iter(*_VOTERS)}
        keyed = list(self._speeches.values())
        self._cast = Cast(keyed)
        listed = filter(None, map(_key, root.iterfind("committee/chairmen/mpname")))
        self._chairs = _chairs(self._speeches).union(listed)
        self._names = {key: label.name for key, label in keyed if key and label.name}
        self._presiding = ""
        self._witnesses = fold(" ".join(map(text_of, root.iterfind("witnesses/witness"))))
        bearers = defaultdict[str, set[str]](set)
        for key, label in {*keyed, *self._voters.values()}:
            if key and label.name:
                bearers[label.name].add(key)
        self._namesakes = {key for keys in bearers.values() if len(keys) > 1 for key in keys}

    def take_chair(self, note: str) -> None:
        """The one speaker that a note such as `[Ms Pell in the Chair]` names presides, until the next such note."""
        if not (found := _TAKES_CHAIR.match(note)):
            return
        who = f" {fold(found['who'])} "
        whole = [key for key, name in self._names.items() if f" {fold(name)} " in who]
        named = whole or [key for key, name in self._names.items() if who.endswith(f" {fold(name.split()[-1])} ")]
        self._presiding = named[0] if len(named) == 1 else ""

    def label(self, element: Element) -> Label:
        key, label = self._speeches.get(element) or _printed(element)
        label = self._identified(key, label)
        if key and (key in self._chairs or key == self._presiding) and label.role == "member":
            return replace(label, role="chair", minister=False)
        if not key and label.role == "member" and self._is_visitor(label, element):
            return replace(label, role="other", seat="", minister=False)
        return label

    def _is_visitor(self, label: Label, element: Element) -> bool:
        """A committee's witness, or Holyrood's guest, whose name is followed by a place or a post and no party."""
        name, _, about = label.printed.partition("(")
        if "/spor/" in element.get("id", ""):
            return bool(about and not label.party and (label.seat or (label.name and label.name in name)))
        return bool(label.name) and fold(label.name) in self._witnesses

    def voter(self, element: Element) -> Label:
        return self._identified(*(self._voters.get(element) or _voter(element)))

    def _identified(self, key: str, label: Label) -> Label:
        label = self._cast.complete(key, label)
        person_id = key if "/person/" in key or key in self._namesakes else ""
        return label if person_id == label.person_id else replace(label, person_id=person_id)


def _key(element: Element) -> str:
    key = element.get("person_id") or element.get("speakerid") or element.get("id", "")
    return key if _MEMBER.fullmatch(key) else ""


def _printed(element: Element) -> Keyed:
    key, name = _key(element), element.get("speakername", "").strip()
    name = name.removeprefix(f"{number_in_name(element)}. ") if name[:1].isdigit() else name
    return key, label_of(name or key, key, element.get("speakeroffice", ""))


def _voter(element: Element) -> Keyed:
    key = _key(element)
    return key, voter_of(text_of(element), key, peer=element.tag == "lord")


def _presides(words: str) -> bool:
    return bool(
        _FROM_THE_CHAIR.search(f". {words}") or _SUSPENDS.search(words) or "not a matter for the Chair" in words
    )


def _chairs(speeches: dict[Element, Keyed]) -> set[str]:
    """Recent files name the chair as any member. Only the chair keeps calling for order, or calling others."""
    turns, calls = Counter[str](), Counter[str]()
    for speech, (key, label) in speeches.items():
        if key and "/lords/" not in speech.get("id", ""):
            turns[key] += 1
            calls[key] += 2 if label.role == "chair" else len(speech) and _presides(opening_of(speech[0], 300))
    return {key for key, times in calls.items() if times >= 2 or times * 2 >= turns[key]}
