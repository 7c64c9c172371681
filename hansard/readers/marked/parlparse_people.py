"""Who ParlParse's speakers and voters are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from hansard.readers.marked.cast import Cast
from hansard.readers.marked.labels import label_of, voter_of
from hansard.readers.marked.parsing import Element, child_of
from hansard.readers.marked.text import Line, Markup, text_of
from hansard.record.sitting import Label
from hansard.record.words import fold

_MEMBER = re.compile(r"uk\.org\.publicwhip/(?:person|member|lord|royal)/\d+")
_VOTERS = ("mpname", "lord", "mspname", "msname")
_FROM_THE_CHAIR = re.compile(
    r"""\.\ (?: Order[.!] | Trefn[.!] | I\ (?:now\ )?call\ (?:[A-Z]|the\ (?:Minister|Secretary|shadow|Leader))
    | We\ (?:now|will\ now)\ (?:come|move\ on)\ to\ (?:the\ )?(?:[Qq]uestion|urgent|[Tt]opical|main\ business)
    | Before\ I\ call\ (?:[A-Z]|the\ ) | With\ this\ it\ will\ be\ convenient\ to
    | I\ (?:thank|am\ grateful\ to)\ the\ (?:right\ )?hon\.[^.]{1,80}\ for\ (?:that|his|her|the)\ point\ of\ order
    | The\ [Qq]uestion\ is,?\ (?:That|as\ on\ the) )""",
    re.VERBOSE,
)
_SUSPENDS = re.compile(r"I (?:am|will) (?:now )?suspend(?:ing)? the (?:House|sitting)")

_NUMBERED = re.compile(r"(\d{1,2})\. ")
_TAKES_CHAIR = re.compile(r"(?P<who>.+) (?:in|took|resumed) the Chair\b", re.I)

Keyed = tuple[str, Label]  # the id that ties labels within the day, and a label as it is printed


class Turn(msgspec.Struct):
    """A speech, question or reply that names its speaker."""

    key: str  # the id that ties labels within the day
    label: Label  # as it is printed
    number: str  # Holyrood prints a question's number as part of its asker's name
    anchor: str
    first: Element | None  # its first paragraph
    lines: list[Line]  # of that paragraph
    opening: str  # their text


def is_named(element: Element) -> bool:
    return bool(element.get("speakername", "").strip() or _key(element))


class Speakers:
    """Older files give the id of a membership, of which a person has many. It ties labels only within the day."""

    def __init__(self, root: Element, markup: Markup) -> None:
        self.turns = {one: turn for one in root.iter("speech", "ques", "reply") if (turn := _turn(one, markup))}
        voters = {one: _voter(one) for one in root.iter(*_VOTERS)}
        keyed = [(turn.key, turn.label) for turn in self.turns.values()]
        self._cast = Cast(keyed)
        listed = filter(None, map(_key, root.iterfind("committee/chairmen/mpname")))
        self._chairs = _chairs(self.turns.values()).union(listed)
        self._names = {key: label.name for key, label in keyed if key and label.name}
        self._presiding = ""
        self._witnesses = fold(" ".join(map(text_of, root.iterfind("witnesses/witness"))))
        bearers = defaultdict[str, set[str]](set)
        for key, label in (everyone := {*keyed, *voters.values()}):
            if key and label.name:
                bearers[label.name].add(key)
        self._namesakes = {key for keys in bearers.values() if len(keys) > 1 for key in keys}
        self._known = {one: self._identified(*one) for one in everyone}
        self._voters = {element: self._known[one] for element, one in voters.items()}

    def take_chair(self, note: str) -> None:
        """The one speaker that a note such as `[Ms Pell in the Chair]` names presides, until the next such note."""
        if not (found := _TAKES_CHAIR.match(note)):
            return
        who = f" {fold(found['who'])} "
        whole = [key for key, name in self._names.items() if f" {fold(name)} " in who]
        named = whole or [key for key, name in self._names.items() if who.endswith(f" {fold(name.split()[-1])} ")]
        self._presiding = named[0] if len(named) == 1 else ""

    def label(self, turn: Turn) -> Label:
        key, label = turn.key, self._known[turn.key, turn.label]
        if key and (key in self._chairs or key == self._presiding) and label.role == "member":
            return replace(label, role="chair", minister=False)
        if not key and label.role == "member" and self._is_visitor(label, turn.anchor):
            return replace(label, role="other", seat="", minister=False)
        return label

    def _is_visitor(self, label: Label, anchor: str) -> bool:
        """A committee's witness, or Holyrood's guest, whose name is followed by a place or a post and no party."""
        name, _, about = label.printed.partition("(")
        if "/spor/" in anchor:
            return bool(about and not label.party and (label.seat or (label.name and label.name in name)))
        return bool(label.name) and fold(label.name) in self._witnesses

    def voter(self, element: Element) -> Label:
        return self._voters.get(element) or self._identified(*_voter(element))

    def _identified(self, key: str, label: Label) -> Label:
        label = self._cast.complete(key, label)
        person_id = key if "/person/" in key or key in self._namesakes else ""
        return label if person_id == label.person_id else replace(label, person_id=person_id)


def _key(element: Element) -> str:
    key = element.get("person_id") or element.get("speakerid") or element.get("id", "")
    return key if _MEMBER.fullmatch(key) else ""


def _turn(element: Element, markup: Markup) -> Turn | None:
    key, name = _key(element), element.get("speakername", "").lstrip()
    if not (key or name):
        return None
    number = found[1] if (found := _NUMBERED.match(name)) else ""
    name = name.rstrip().removeprefix(f"{number}. ") if number else name.rstrip()
    label, first = label_of(name or key, key, element.get("speakeroffice", "")), child_of(element, "p")
    lines = [] if first is None else markup.lines(first)
    return Turn(key, label, number, element.get("id", ""), first, lines, " ".join([line.text for line in lines]))


def _voter(element: Element) -> Keyed:
    key = _key(element)
    return key, voter_of(text_of(element), key, peer=element.tag == "lord")


def _presides(words: str) -> bool:
    if "]" in words and _presides(words.replace("]", ".")):  # a direction ends a sentence too
        return True
    return bool(
        _FROM_THE_CHAIR.search(f". {words}") or _SUSPENDS.search(words) or "not a matter for the Chair" in words
    )


def _chairs(turns: Iterable[Turn]) -> set[str]:
    """Recent files name the chair as any member. Only the chair keeps calling for order, or calling others."""
    turns = [turn for turn in turns if turn.key and "/lords/" not in turn.anchor]
    taken = Counter([turn.key for turn in turns])
    calls = Counter([turn.key for turn in turns if _presides(turn.opening[:300])])
    named = {turn.key for turn in turns if turn.label.role == "chair"}
    return named.union(key for key, times in calls.items() if times >= 2 or times * 2 >= taken[key])
