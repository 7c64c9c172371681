"""What the readers of both exports share."""

from typing import get_args

from msgspec.structs import replace

from hansard.readers.marked.builder import Builder
from hansard.readers.marked.parsing import Element
from hansard.record.sitting import Kind, Label, Passage, Role, Sitting, Speech
from hansard.record.words import count_words, tokens


class Verbatim(Builder):
    def __init__(self, parliament: str) -> None:
        super().__init__()
        self.parliament, self.number = parliament, ""

    def build(self, root: Element, distrust: str = "") -> Sitting:
        self.read_children(root)
        self.sitting.distrust = distrust or self.sitting.distrust
        return self.sitting

    def start_item(self, number: str) -> None:
        self.number, self.subject, self.proposition, self.time = number, "", "", ""

    def label(self, printed: str, role: str, member_id: str, name: str, kind: str, party: str) -> Label:
        """One that gives the same member again: a person by their id, and anyone else as they are named."""
        known: Role = next((one for one in get_args(Role) if one == role), "member")
        if kind != "person":
            # The id of an office is its name, and then the publisher's id for its holder if there is one.
            _, found, holder = f"{member_id}-".rpartition("-".join(["", *tokens(name)[-1:], ""]))
            label = Label(printed or name, known, office=name, minister=kind == "office", party=party)
            return replace(label, person_id=holder.rstrip("-") if found else "")
        return Label(printed or name, known, name, party=party, person_id=member_id.removeprefix(f"{self.parliament}-"))

    def passages(self, kind: Kind, turn: Element) -> list[Passage]:
        texts = (self.note_line(kind, "exported as such", line) for line in self.markup.lines(turn))
        return [Passage(self.paragraph, text) for text in texts if text]

    def speak(self, label: Label, turn: Element) -> Speech:
        passages = self.passages("speech", turn)
        words = count_words(" ".join(passage.text for passage in passages))
        speech = Speech(label, self.section, self.number, self.subject, self.proposition, self.time, passages, words)
        if words:
            self.sitting.speeches.append(speech)
        return speech


def number_in(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 12 else 0
