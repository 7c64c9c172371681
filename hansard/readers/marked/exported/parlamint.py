"""A day of our own ParlaMint export."""

from hansard.readers.marked.exported import SPEAKER_TYPES
from hansard.readers.marked.exported.verbatim import Verbatim, number_in
from hansard.readers.marked.parlamint_people import People
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import Markup, clock, text_of


class ExportedTei(Verbatim):
    structure = ("u", "div")

    def __init__(self, root: Element, markup: Markup) -> None:
        super().__init__(text_of(root.find("teiHeader//setting/name[@type='parliament']")))
        self.markup, self.people, self.printed = markup, People(root), ""

    def read(self, element: Element) -> None:
        match element.tag, element.get("type"):
            case "text" | "body", _:
                self.read_children(element)
            case "div", _:
                self.section = ""
                self.start_item(element.get("n", ""))
                self.read_children(element)
            case "head", "section":
                self.section = self.note("section", element)
            case "head", "proposition":
                self.proposition = self.note("heading", element)
            case "head", _:
                self.subject = self.note("heading", element)
            case "note", "speaker":
                self.printed = self.note("label", element)
            case "note", "time":
                self.mark_time(clock(self.note("mark", element)))
            case "note", "doubt":
                self.sitting.distrust = self.note("furniture", element)
            case "gap", _:
                self.sitting.unattributed_words += number_in(element.get("n"))
                self.note("furniture", element)
            case "teiHeader", _:
                self.note("furniture", element)
            case "u", _ if element.get("who"):
                self._utterance(element)
            case tag, _ if tag in self.markup.asides:
                self.note("narration", element)
            case _:
                self.read_unknown(element)

    def _utterance(self, element: Element) -> None:
        key, marks = element.get("who", "").lstrip("#"), set(element.get("ana", "").replace("#", "").split())
        listed = self.people.person(key)
        role = next((role for role, types in SPEAKER_TYPES.items() if marks.issuperset(types)), "member")
        kind = next((kind for kind in ("office", "unresolved") if kind in marks), "person")
        label = self.label(self.printed, role, self.people.code(key), listed.name, kind, listed.party)
        self.speak(label, element)
        self.printed = ""
