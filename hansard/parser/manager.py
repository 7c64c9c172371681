"""The TranscriptManager walks a day's spans and holds the state: section, subject, proposition, time, speaker."""

import re
from itertools import takewhile

from hansard.parliaments.profile import Profile, QuestionTime
from hansard.parser.business import Business, Item
from hansard.parser.divisions import DivisionTracker
from hansard.parser.questions import QuestionTracker
from hansard.parser.spans import INCIDENTAL, SPOKEN, Span, neighbour
from hansard.record.sitting import Doubt, Passage, Sitting, Speech
from hansard.record.words import count_words

_TIME = re.compile(r"(\d{1,2}) ?[:.]? ?(\d\d)(?::\d\d)? ?(?:([ap])\.? ?m)?", re.I)
_FIRST_PERSON = re.compile(r"\bI(?: (?:am|have|beg|would|will|shall|move|want|think|was)|[’']\w)")
_ADDRESSES_HOUSE = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|Sir,|Speaker,) ")
_LIKE_A_LABEL = re.compile(
    r"[\d. ]*(?:[A-ZÉ][\w.’'-]*,? (?:(?:of|de|du|la|and|the|for) )*){1,8}[A-Z][\w.’'-]* ?(?:\(.*\))?:"
)


def time_of(mark: str) -> str:
    """A time mark as HH:MM."""
    found = _TIME.search(mark)
    if not found:
        return ""
    hour = int(found[1])
    if found[3]:
        hour = hour % 12 + (12 if found[3].lower() == "p" else 0)
    return f"{hour:02}:{found[2]}"


class TranscriptManager:
    """One for each day. Its parts are read in order, since an afternoon can resume a debate with no heading."""

    def __init__(self, profile: Profile, year: int | None = None) -> None:
        self.profile = profile
        self.business = Business(profile, year)
        self.questions = QuestionTracker(profile)
        self.time = ""
        self.speaker: Span | None = None
        self.speech: Speech | None = None
        self.speech_item = Item()
        self.has_spoken = False
        self.narrating = False

    def read(self, spans: list[Span], sitting: Sitting) -> None:
        """Fill in the sitting, and settle the kinds of span that depend on who has the floor."""
        self.sitting = sitting
        self.questions.asked = sitting.questions
        self.divisions = DivisionTracker(self.profile, sitting)
        for index, span in enumerate(spans):
            match span.kind:
                case "speech":
                    self._words(span)
                case "label":
                    self._label(span)
                case "mark":
                    self.time = time_of(span.text) or self.time
                case "narration":
                    self._narration(span)
                case "section" | "heading":
                    self._heading(span, neighbour(spans, index, -1), spans[index + 1 : index + 8])
                case "question header":
                    self._header(span, neighbour(spans, index, 1))
                case "vote" if not self.questions.written:
                    self._yield_floor()
                    self.divisions.line(span, self.business.item)
                case "question mark" | "answer mark" if self.questions.written:
                    self.questions.answer_started |= span.kind == "answer mark"
                case "vote" | "question mark" | "answer mark":
                    span.becomes("speech", SPOKEN)
                    self._words(span)
                case "unattributed":
                    sitting.unattributed_words += count_words(span.text)
        self._end_speech()
        self.questions.end_part()
        self.divisions.close()
        self.speaker = None

    def _words(self, span: Span) -> None:
        speech = self.speech
        if self.narrating:
            if not _FIRST_PERSON.search(span.text):
                span.becomes("narration", "narration_blocks")
                return
            # No reporter writes so. The chair may be going on; anyone else's label has been missed.
            self.narrating = False
            self._yield_floor()
            speech = self.speech
        if speech is None and self.questions.written:
            span.becomes("written", "under a written question's header")
            self.questions.write(Passage(span.paragraph.number, span.text))
            return
        if ":" in span.text:
            self._doubt_label(span)
        if speech is None:
            if self.speaker is None or self.speaker.label is None:
                span.becomes("unattributed", "nobody has the floor")
                self.sitting.unattributed_words += count_words(span.text)
                return
            item = self.speech_item = self.business.item
            speech = Speech(
                self.speaker.label, item.section, item.number, item.spoken_subject, item.proposition, self.time
            )
            self.speech, self.has_spoken = speech, True
        speech.passages.append(Passage(span.paragraph.number, span.text))
        if speech.label.role == "officer":
            self.divisions.announcement(span, self.business.item)

    def _doubt_label(self, span: Span) -> None:
        stands_out = span.text == span.paragraph.text and (span.paragraph.lead or span.text.endswith(":"))
        if stands_out and not span.paragraph.cell and _LIKE_A_LABEL.match(span.text, 0, 120):
            words = count_words(span.text)
            self.sitting.doubts.append(Doubt("missed label", span.paragraph.number, words, span.text[:120]))

    def _end_speech(self) -> None:
        speech, self.speech = self.speech, None
        if speech and self.speaker and (words := count_words(" ".join([one.text for one in speech.passages]))):
            speech.words = words
            self.sitting.speeches.append(speech)
            if self.speech_item.question_time:
                self.questions.turn(speech, self.speaker, self.speech_item)

    def _label(self, span: Span) -> None:
        assert span.label
        self.narrating = False
        if written := self.questions.written:
            if span.paragraph.cell or (self.questions.answer_started and span.text != span.paragraph.text):
                span.becomes("speech", SPOKEN)
                self._words(span)
                return
            if not self.questions.answer_started and span.label.role != "chair" and written.written:
                written.answerer, self.questions.answer_started = span.label, True
                return
            self.questions.close()
        self._end_speech()
        self.speaker, self.has_spoken = span, False
        if self.profile.numbered_items and span.numbered:
            self.business.hear_number(span.number)
            self.questions.numbered_label(span, self.business.item)

    def _narration(self, span: Span) -> None:
        if self.questions.written:
            span.becomes("speech", SPOKEN)
            self._words(span)
            return
        self.narrating |= span.rule == "narration_blocks"
        self.divisions.announcement(span, self.business.item)

    def _heading(self, span: Span, before: Span | None, after: list[Span]) -> None:
        self._end_speech()
        self.divisions.close()
        self.narrating = False
        held = self.business.item
        if span.kind == "section":
            self.business.enter_section(span)
        else:
            self.business.enter_item(span, before is not None and before.kind == "heading")
        if self.business.item is not held and self.business.interrupted is None:
            self.questions.close()
        # The chair goes on from item to item, and a heading can stand between anyone's label and their words.
        # Where headings have no numbers, a long speech can have its own.
        unlabelled = takewhile(lambda one: one.kind in ("speech", *INCIDENTAL), after)
        goes_on = any(_ADDRESSES_HOUSE.search(one.text) for one in unlabelled)
        if self.profile.numbered_items or span.kind == "section" or not goes_on:
            self._yield_floor()

    def _yield_floor(self) -> None:
        if self.speaker and self.speaker.label and self.has_spoken and self.speaker.label.role != "chair":
            self._end_speech()
            self.speaker = None

    def _header(self, span: Span, after: Span | None) -> None:
        self._end_speech()
        self.narrating = False
        self.business.hear_number(span.number)
        time = self._question_time_of(span, after)
        if time:
            self.business.enter_question_time(time, span.number)
        kind = time.type if time else "oral"
        self.questions.header(span, kind, self.business.item)
        self.speaker, self.has_spoken = None if kind == "written" else span, False

    def _question_time_of(self, span: Span, after: Span | None) -> QuestionTime | None:
        """By its reference, else by the word Question under it, else by the heading above."""
        assert span.header
        times, held = self.profile.question_times, self.business.item.question_time
        prefix = span.header.reference.partition(".")[0]
        named = next((time for time in times if time.reference and time.reference == prefix), None)
        if named and not (named.type == "oral" and held and held.type == "urgent"):
            return named
        is_written = after is not None and after.kind == "question mark"
        if held and held.type != "without notice" and (held.type == "written" or not is_written):
            return held
        return next((time for time in times if time.type == ("written" if is_written else "oral")), None)
