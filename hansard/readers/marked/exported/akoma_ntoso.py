"""A day of our own Akoma Ntoso export."""

from typing import get_args

from lxml import etree
from msgspec.structs import replace

from hansard.readers.marked.exported import OWN
from hansard.readers.marked.exported.verbatim import Verbatim, number_in
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import Markup, clock, text_of
from hansard.readers.marked.votes import side_of
from hansard.record.sitting import Label, Passage, Question, QuestionType, Result, Sitting, Speech


class ExportedDebate(Verbatim):
    structure = ("speech", "question", "answer", "debateSection")

    def __init__(self, root: Element, markup: Markup) -> None:
        self.markup = markup
        self.entries = {f"#{one.get('eId')}": one for one in root.iterfind("debate/meta/references/*")}
        self.votings = {one.get("href"): one for one in root.iter("voting")}
        author = root.find("debate/meta/identification/FRBRWork/FRBRauthor")
        super().__init__("" if author is None else self._shown(author.get("href")))
        self.spoken: dict[str, Speech] = {}
        self.written: dict[str, list[Passage]] = {}

    def build(self, root: Element, distrust: str = "") -> Sitting:
        for day in root.iterfind("debate/meta/proprietary/day"):
            self.sitting.distrust, self.sitting.finds_questions = day.get("doubt", ""), day.get("questions") == "true"
            self.sitting.unattributed_words = number_in(day.get("unattributed"))
        sitting = super().build(root, distrust)
        known: dict[str | None, Question] = {}
        for asked in root.iterfind("debate/meta/proprietary/asked[asker]"):
            sitting.questions.append(self._question(asked, known.get(asked.get("follows", ""))))
            known[asked.get("name")] = sitting.questions[-1]
        return sitting

    def read(self, element: Element) -> None:
        match element.tag:
            case "debate" | "debateBody":
                self.read_children(element)
            case "debateSection":
                self._section(element)
            case "heading" if (outer := element.getparent()) is not None and outer.get("name") == "section":
                self.section = self.note("section", element)
            case "heading":
                self.subject = self.note("heading", element)
            case "subheading":
                self.proposition = self.note("heading", element)
            case "num":
                self.number = self.note("crosshead", element)
            case "speech" | "question" | "answer":
                self._turn(element)
            case "meta":
                self.note("furniture", element)
            case _:
                self.read_unknown(element)

    def _shown(self, reference: str | None) -> str:
        return self.entries[reference].get("showAs", "") if reference in self.entries else ""

    def _voice(self, element: Element, printed: str) -> Label:
        person = self.entries.get(element.get("by", ""))
        if person is None:
            return Label(printed or "Unknown", "other", office=printed)
        who = (person.get(f"{OWN}id", ""), person.get("showAs", ""), person.get(f"{OWN}kind", "person"))
        label = self.label(printed, self._shown(element.get("as")), *who, self._shown(person.get(f"{OWN}party")))
        office, is_minister = element.get(f"{OWN}office", ""), element.get(f"{OWN}minister") == "true"
        return replace(label, office=office, minister=is_minister) if label.name else label

    def _section(self, element: Element) -> None:
        if element.get("name") == "division":
            self._division(element)
            return
        self.section = "" if element.get("name") == "section" else self.section
        self.start_item("")
        self.read_children(element)

    def _turn(self, element: Element) -> None:
        printed = " ".join(self.note("label", lead) for lead in element.iterchildren("from"))
        etree.strip_elements(element, "from", with_tail=False)
        name = element.get("eId", "")
        if self._shown(element.get("refersTo")) == "written":
            self.written[name] = self.passages("written", element)
            return
        self.time = ""
        self.mark_time(clock(element.get("startTime")))
        if (speech := self.speak(self._voice(element, printed), element)).words:
            self.spoken[name] = speech

    def _division(self, element: Element) -> None:
        count, voting = self.start_division(), self.votings.get(f"#{element.get('eId')}")
        division = count.division
        division.kind = self._shown(element.get("refersTo"))
        division.motion = " ".join(self.note("narration", put) for put in element.iterchildren("summary"))
        if voting is not None:
            division.result = next((one for one in get_args(Result) if one == self._shown(voting.get("outcome"))), "")
            for total in (total for total in voting if total.get(f"{OWN}printed") != "false"):
                count.total(side_of(total.get("refersTo")), total.get("value"))
        for vote in element.iter("vote"):
            count.vote(self._voice(vote, self.note("vote", vote)), side_of(vote.get("choice")))
        self.end_division()

    def _question(self, asked: Element, parent: Question | None) -> Question:
        labels = {str(one.tag): self._voice(one, text_of(one)) for one in asked}
        type: QuestionType = next((one for one in get_args(QuestionType) if one == asked.get("type")), "oral")
        subject, *about = (asked.get(name, "") for name in ("subject", "number", "reference", "addressee", "topic"))
        question = Question(type, labels["asker"], subject, 1, parent=parent, answerer=labels.get("answerer"))
        question.number, question.reference, question.addressee, question.topic = about
        question.asking, question.written = self._parts(asked.get("asking", ""))
        question.answering, question.written_answer = self._parts(asked.get("answering", ""))
        passages = question.written or [one.passages[0] for one in question.asking] or question.written_answer
        question.paragraph = passages[0].paragraph if passages else 1
        return question

    def _parts(self, names: str) -> tuple[list[Speech], list[Passage]]:
        spoken = [self.spoken[name] for name in names.split() if name in self.spoken]
        return spoken, [passage for name in names.split() for passage in self.written.get(name, ())]
