"""Who ParlParse's speakers and voters are."""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from hansard.readers.marked.cast import Cast
from hansard.readers.marked.labels import label_of, voter_of
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import text_of
from hansard.record.sitting import Label

_MEMBER = re.compile(r"uk\.org\.publicwhip/(?:person|member|lord|royal)/\d+")
_VOTERS = ("mpname", "lord", "mspname", "msname")
_FROM_THE_CHAIR = re.compile(
    r"""(?:^|[.\]]\ )(?: Order[.!] | Trefn[.!] | I\ (?:now\ )?call\ (?:[A-Z]|the\ (?:Minister|Secretary|shadow|Leader))
    | We\ (?:now|will\ now)\ (?:come|move\ on)\ to\ (?:the\ )?(?:[Qq]uestion|urgent|[Tt]opical|main\ business)
    | The\ [Qq]uestion\ is,?\ (?:That|as\ on\ the) )
    | \bI\ (?:am|will)\ (?:now\ )?suspend(?:ing)?\ the\ (?:House|sitting) | \bnot\ a\ matter\ for\ the\ Chair""",
    re.VERBOSE,
)


def is_named(element: Element) -> bool:
    return bool(element.get("speakername", "").strip() or _key(element))


class Speakers:
    """Older files give the id of a membership, of which a person has many. It ties labels only within the day."""

    def __init__(self, root: Element) -> None:
        speeches = [one for one in root.iter("speech", "ques", "reply") if is_named(one)]
        keyed = [(_key(one), _printed(one)) for one in speeches]
        self._cast = Cast(keyed)
        self._chairs = _chairs(speeches)
        bearers = defaultdict[str, set[str]](set)
        for key, label in [*keyed, *((_key(one), _voter(one)) for one in root.iter(*_VOTERS))]:
            if key and label.name:
                bearers[label.name].add(key)
        self._namesakes = {key for keys in bearers.values() if len(keys) > 1 for key in keys}

    def label(self, element: Element) -> Label:
        key = _key(element)
        label = self._identified(key, _printed(element))
        if key in self._chairs and label.role == "member":
            return replace(label, role="chair", minister=False)
        is_visitor = (
            not key and label.role == "member" and "/spor/" in element.get("id", "") and label.seat and not label.party
        )
        return replace(label, role="other", seat="") if is_visitor else label

    def voter(self, element: Element) -> Label:
        return self._identified(_key(element), _voter(element))

    def _identified(self, key: str, label: Label) -> Label:
        label = self._cast.complete(key, label)
        person_id = key if "/person/" in key or key in self._namesakes else ""
        return label if person_id == label.person_id else replace(label, person_id=person_id)


def _key(element: Element) -> str:
    key = element.get("person_id") or element.get("speakerid") or element.get("id", "")
    return key if _MEMBER.fullmatch(key) else ""


def _printed(element: Element) -> Label:
    key = _key(element)
    return label_of(element.get("speakername", "").strip() or key, key, element.get("speakeroffice", ""))


def _voter(element: Element) -> Label:
    return voter_of(text_of(element), _key(element), peer=element.tag == "lord")


def _chairs(speeches: list[Element]) -> set[str]:
    """Recent files name the chair as any member. Only the chair keeps calling for order, or calling others."""
    turns, calls = Counter[str](), Counter[str]()
    for speech in speeches:
        if (key := _key(speech)) and "/lords/" not in speech.get("id", ""):
            turns[key] += 1
            called = len(speech) and _FROM_THE_CHAIR.search(text_of(speech[0])[:300])
            calls[key] += 2 if _printed(speech).role == "chair" else bool(called)
    return {key for key, times in calls.items() if times >= 2 or times * 2 >= turns[key]}
