"""What became of each bill: its stages, from the headings, the reporter's formulas, the motions and the divisions."""

import re
import sys
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hansard.parser.business.bills import Bill, StageList
from hansard.parser.motions import kind_of, result_of
from hansard.readers.marked.bills import Item, bill_listed, is_only_about, stages_named
from hansard.readers.marked.labels import label_of
from hansard.readers.marked.outcomes import english
from hansard.record.sitting import Division, Sitting, Speech, Verdict

_READ = re.compile(
    r"""(?P<asked>\bbe\ (?:now\ )?|\bnow\ |\bsoit\ (?:maintenant\ )?)?
    \b(?:read\ (?:(?:a|the)\ (?P<time>first|second|third)\ time|(?P<number>[123])[aª°o]\b)
       | lu\ (?:pour\ la|une)\ (?P<fois>première|deuxième|troisième)\ fois)""",
    re.VERBOSE | re.I,
)
_READINGS = {
    word: f"{words[0]} reading"
    for words in (("first", "1", "première"), ("second", "2", "deuxième"), ("third", "3", "troisième"))
    for word in words
}
# A clause is read too, and an amendment or a timetable can mention any reading.
_NOT_OF_THE_BILL = re.compile(r"(?i:\b(?:clause|schedule|brought up|not (?:be )?now|six months|shall|leave out)\b)")
_PASSED = re.compile(r"\W*(?:On Question, )?Bill passed\b")
_PASSING = re.compile(r"\bBill do now pass\b")
_REPORTED = re.compile(r"(?:House resumed\W+)?Bills? reported\b")
_MOVES = re.compile(r"\bI (?:now |beg to )?move\b|^\W*(?:moved|propose|demande à)\b")
_INTRODUCES = re.compile(r"for leave to introduce|demande à présenter")
_NAME = r"(?:[A-Z][\w'’-]*+\.? ?|of |de ){2,6}"
_MOVER = re.compile(rf"(?:presented|on motion) by (?:the )?({_NAME})|—[(\[] ?(?:The )?({_NAME})[)\]]\.?$")
_HEADINGS = ("section", "heading", "crosshead")
_LONGEST_NOTE = 600


def add_stages(sitting: Sitting, items: list[Item]) -> None:
    for item, following in pairwise([*items, Item(sys.maxsize, "", ())]):
        if not item.bills:
            continue
        start, end = item.paragraph, following.paragraph
        events: list[tuple[int, int, Verdict | Speech | Division]] = []
        events += ((one.paragraph, 1, one) for one in _notes(sitting.verdicts, start, end))
        events += ((one.passages[0].paragraph, 2, one) for one in _speeches(sitting.speeches, start, end))
        events += ((one.paragraph, 0, one) for one in sitting.divisions if start <= one.paragraph < end)
        course = _Course(item, sitting)
        for *_, event in sorted(events, key=lambda event: event[:2]):
            course.follow(event)
        questions = (question for question in sitting.questions if start <= question.paragraph < end)
        if not course.stages and is_only_about(item) and not any(questions):
            course.stage("", start)
        course.close()


def _notes(verdicts: list[Verdict], start: int, end: int) -> list[Verdict]:
    first, last = (bisect_left(verdicts, at, key=lambda one: one.paragraph) for at in (start, end))
    return [one for one in verdicts[first:last] if one.kind == "narration" or one.kind in _HEADINGS]


def _speeches(speeches: list[Speech], start: int, end: int) -> Sequence[Speech]:
    first, last = (bisect_left(speeches, at, key=lambda one: one.passages[0].paragraph) for at in (start, end))
    return speeches[first:last]


class _Course(StageList):
    """The stages under one item. They are found for its first bill, and are the same for any taken with it."""

    def __init__(self, item: Item, sitting: Sitting) -> None:
        super().__init__(item.bills[0], item.subject, english())
        self.item, self.sitting = item, sitting
        if item.stage:
            self.stage(item.stage, item.paragraph)

    def follow(self, event: Verdict | Speech | Division) -> None:
        if isinstance(event, Division):
            self.divided(next(at for at, one in enumerate(self.sitting.divisions) if one is event), event)
        elif isinstance(event, Speech):
            self._motion(event)
        elif event.kind == "narration" and (bill := bill_listed(event.text)):
            self._list(bill, event.paragraph)
        elif event.kind in _HEADINGS or not self._is_timetable():
            for kind in stages_named(event.text, self.item.bills):
                self.stage(kind, event.paragraph)
            if event.kind == "narration":
                self._note(event.text[:_LONGEST_NOTE], event.paragraph)

    def close(self) -> None:
        """A debate that is taken up again is one stage, unless there is news of it."""
        earlier = self.sitting.stages
        for bill in self.item.bills:
            known = {one.kind for one in earlier if one.proposition == bill.proposition}
            for one in self.stages:
                if one.result or one.mover or one.division is not None or not known or one.kind not in ("", *known):
                    earlier.append(replace(one, **bill._asdict()))

    def _list(self, bill: Bill, paragraph: int) -> None:
        """Titles that follow each other share the next note. One that follows a note starts again."""
        if bill in self.item.bills:
            return
        if self.stages:
            self.close()
            self.item = Item(paragraph, bill.title, (bill,))
            self.bill, self.subject, self.stages = bill, bill.title, []
        else:
            self.item = self.item._replace(bills=(*self.item.bills, bill))

    def _is_timetable(self) -> bool:
        return bool(self.stages) and self.stages[-1].kind == "time allocation"

    def _note(self, text: str, paragraph: int) -> None:
        if _REPORTED.match(text):
            self.stage("committee stage", paragraph)
        elif _PASSED.match(text):
            self.stage("third reading", paragraph).result = "carried"
        elif _PASSING.search(text):
            stage = self.stage("third reading", paragraph)
            stage.result = stage.result or result_of(text, self.profile)
        for found in _READ.finditer(text) if "ead " in text or "lu " in text else ():
            if text[: found.start()].endswith("to ") or _NOT_OF_THE_BILL.search(text, 0, found.end() + 25):
                break
            stage = self.stage(_reading(found), paragraph)
            stage.result = stage.result or ("" if found["asked"] else "carried")
            if not stage.mover and (mover := _MOVER.search(text)):
                stage.mover = label_of(mover[1] or mover[2]).name
        if "passed through its remaining stages" in text:
            self.stage("third reading", paragraph).result = "carried"

    def _motion(self, speech: Speech) -> None:
        opening = speech.passages[:3] if speech.label.role == "member" else []
        for at, passage in enumerate(opening[:2]):
            start = passage.text[:200]
            if ("move" in start or "propose" in start or "demande" in start) and (moves := _MOVES.search(start)):
                text = " ".join(one.text for one in opening[at : at + 2])[moves.start() :][:_LONGEST_NOTE]
                read = _READ.search(text)
                kind = "first reading" if _INTRODUCES.search(text, 0, 60) else _reading(read) if read else ""
                is_plain = not _NOT_OF_THE_BILL.search(text, 0, read.end() if read else 0)
                if kind and is_plain and kind_of(text[:60], self.profile) != "amendment":
                    stage = self.stage(kind, passage.paragraph)
                    stage.mover = stage.mover or speech.label.name
                return


def _reading(found: re.Match[str]) -> str:
    return _READINGS[(found["time"] or found["number"] or found["fois"]).lower()]
