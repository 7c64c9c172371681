"""The TranscriptManager walks a day's spans and holds the state: section, subject, proposition, time, speaker."""

import re

from hansard.parliaments.profile import Profile, QuestionTime, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.business.proceedings import Proceedings
from hansard.parser.clock import Clock
from hansard.parser.divisions import DivisionTracker
from hansard.parser.interruptions import count_interruptions
from hansard.parser.spans import SPOKEN, Span, neighbour
from hansard.parser.strategies import strategies_of
from hansard.record.sitting import Doubt, Passage, Sitting, Speech
from hansard.record.words import count_words

_SAYS_I = re.compile(r"\bI(?: [a-z]{2}|[’']\w)|\bMy Lords\b|\b(?:Speaker|Sir),")
_LIKE_A_LABEL = re.compile(
    r"[\d.* ]*(?:[A-ZÉ][\w.’'-]*,? (?:(?:of|de|du|la|and|the|for) )*){1,8}[A-Z][\w.’'-]* ?(?:\(.*\))? ?:(?! ?[a-z\d])"
)
_LONGEST_NOTE = 200  # words under a heading that can be taken for the reporter's, where nothing else says so
_LONGEST_CRY = 100  # characters that unnamed voices go on for


class TranscriptManager:
    """One for each day. Its parts are read in order, since an afternoon can resume a debate with no heading."""

    def __init__(self, profile: Profile, year: int | None = None) -> None:
        self.profile = profile
        strategies = strategies_of(profile)
        self.agenda = strategies.agenda(profile, year)
        self.questions = strategies.questions(profile)
        self.proceedings = Proceedings(profile)
        self.is_heckle = any_of(profile.heckles).match
        self.clock = Clock()
        self.first_person = any_of(profile.first_person)
        self.speaker: Span | None = None
        self.speech: Speech | None = None
        self.speech_item = Item()
        self.has_spoken = False
        self.interrupted: Span | None = None  # the speaker whom unnamed voices broke in on
        self.narrating = False
        self.room_for_a_note = 0
        self.doubt: Doubt | None = None  # about the speech in hand

    def read(self, spans: list[Span], sitting: Sitting) -> None:
        """Fill in the sitting, and settle the kinds of span that depend on who has the floor."""
        self.sitting = sitting
        self.questions.asked = sitting.questions
        self.divisions = DivisionTracker(self.profile, sitting)
        self.proceedings.start_part(sitting)
        self.heading_paragraph = 0
        self.heckles: list[int] = []  # the paragraphs in which they are noted
        for index, span in enumerate(spans):
            match span.kind:
                case "speech":
                    self._words(span)
                case "label":
                    self._label(span)
                case "mark":
                    self.clock.mark(span.text)
                case "narration":
                    self._narration(span)
                case "direction" if self.is_heckle(span.text):
                    self.heckles.append(span.paragraph.number)
                case "section" | "heading":
                    self._heading(span, neighbour(spans, index, -1))
                case "question header":
                    self._header(span, neighbour(spans, index, 1))
                case "vote" if not self.questions.written:
                    self._yield_floor()
                    self.divisions.line(span, self.agenda.item)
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
        self.proceedings.end_item(self.agenda.item, self.heading_paragraph)
        self.proceedings.notes.clear()
        count_interruptions(sitting.speeches, self.heckles)
        self.speaker = None

    def _words(self, span: Span) -> None:
        if self.speech is None and self.questions.written:
            span.becomes("written", "under a written question's header")
            self.questions.write(Passage(span.paragraph.number, span.text))
            return
        if self.narrating and self._is_still_narration(span):
            span.becomes("narration", "narration_blocks")
            self._note(span)
            return
        if self.interrupted and self.speech and len(span.text) > _LONGEST_CRY:
            self._end_speech()
            self.speaker, self.interrupted = self.interrupted, None
        if self.speaker is None or self.speaker.label is None:
            self._without_a_speaker(span)
            return
        if self.speech is None:
            item = self.speech_item = self.agenda.item
            place = (item.section, item.number, item.spoken_subject, item.proposition, self.clock.time)
            anchor = (not self.has_spoken and self.speaker.paragraph.anchor) or span.paragraph.anchor
            self.speech, self.has_spoken = Speech(self.speaker.label, *place, anchor=anchor), True
        if self.doubt or ":" in span.text:
            self._doubt_label(span)
        self.speech.passages.append(Passage(span.paragraph.number, span.text))
        if self.speech.label.role == "officer":
            self.divisions.announcement(span, self.agenda.item)

    def _is_still_narration(self, span: Span) -> bool:
        """No reporter writes in the first person. The chair may be going on; anyone else's label has been missed."""
        self.narrating = not _SAYS_I.search(span.text)
        if not self.narrating:
            self._yield_floor()
        return self.narrating

    def _without_a_speaker(self, span: Span) -> None:
        words = count_words(span.text)
        self.room_for_a_note = 0 if self.first_person.search(span.text) else self.room_for_a_note - words
        if self.room_for_a_note > 0:
            span.becomes("narration", "a note under a heading")
            self._note(span)
        else:
            span.becomes(
                "unattributed", "after a label that cannot be read" if self.speaker else "nobody has the floor"
            )
            self.sitting.unattributed_words += words

    def _doubt_label(self, span: Span) -> None:
        """A line like a label puts the rest of its speech at stake."""
        is_line = span.text == span.paragraph.text and not span.paragraph.cell
        if is_line and _LIKE_A_LABEL.match(span.text, 0, 120):
            self.doubt = Doubt("missed label", span.paragraph.number, 0, span.text[:120])
            self.sitting.doubts.append(self.doubt)
        if self.doubt:
            self.doubt.words += count_words(span.text)

    def _end_speech(self) -> None:
        speech, self.speech, self.doubt = self.speech, None, None
        if speech and self.speaker and (words := count_words(" ".join([one.text for one in speech.passages]))):
            speech.words = words
            self.sitting.speeches.append(speech)
            if self.speech_item.question_time:
                self.questions.turn(speech, self.speaker, self.speech_item)

    def _label(self, span: Span) -> None:
        self.narrating, self.room_for_a_note = False, 0
        self.clock.label(span.text)
        if span.label and (written := self.questions.written):
            if span.paragraph.cell or (self.questions.answer_started and span.text != span.paragraph.text):
                span.becomes("speech", SPOKEN)
                self._words(span)
                return
            if not self.questions.answer_started and span.label.role != "chair" and written.written:
                written.answerer, self.questions.answer_started = span.label, True
                return
            self.questions.close()
        self._end_speech()
        is_voice = span.label is not None and span.label.role == "other" and not span.label.name
        self.interrupted = (self.interrupted or self.speaker) if is_voice and self.has_spoken else None
        self.speaker, self.has_spoken = span, False
        if span.label is None:
            self.sitting.doubts.append(Doubt("missed label", span.paragraph.number, 0, span.text[:120]))
        if span.number:
            self.agenda.hear_number(span.number)
        self.questions.label(span, self.agenda.item)

    def _narration(self, span: Span) -> None:
        if self.questions.written:
            span.becomes("speech", SPOKEN)
            self._words(span)
            return
        self.narrating |= span.cue in ("block", "closing")
        if self.is_heckle(span.text):
            self.heckles.append(span.paragraph.number)
        else:
            self.clock.narration(span.text)
            self._note(span)

    def _note(self, span: Span) -> None:
        self.proceedings.notes.append(span)
        self.questions.note(span)
        self.divisions.announcement(span, self.agenda.item)

    def _heading(self, span: Span, before: Span | None) -> None:
        self._end_speech()
        self.divisions.close()
        self.narrating = False
        held = self.agenda.item
        if not before or before.kind != "heading" or span.kind == "section" or span.paragraph.level:
            self.proceedings.end_item(held, self.heading_paragraph)
            self.heading_paragraph = span.paragraph.number
        if span.kind == "section":
            self.agenda.enter_section(span)
        else:
            self.agenda.enter_item(span, before is not None and before.kind == "heading")
        if self.agenda.item is not held and self.agenda.interrupted is None:
            self.questions.close()
        self.interrupted = None
        if span.floor == "lost" and self.has_spoken:
            self.speaker = None
        elif span.floor != "kept":
            self._yield_floor()
        self.room_for_a_note = _LONGEST_NOTE if span.floor == "lost" else 0

    def _yield_floor(self) -> None:
        if self.speaker and self.speaker.label and self.has_spoken and self.speaker.label.role != "chair":
            self._end_speech()
            self.speaker = None

    def _header(self, span: Span, after: Span | None) -> None:
        self._end_speech()
        self.narrating, self.interrupted = False, None
        self.agenda.hear_number(span.number)
        time = self._question_time_of(span, after)
        if time:
            self.agenda.enter_question_time(time, span.number)
        kind = time.type if time else "oral"
        self.questions.header(span, kind, self.agenda.item)
        self.speaker, self.has_spoken = None if kind == "written" else span, False

    def _question_time_of(self, span: Span, after: Span | None) -> QuestionTime | None:
        """By its reference, else by the word Question under it, else by the heading above."""
        assert span.header
        times, held = self.profile.question_times, self.agenda.item.question_time
        prefix = span.header.reference.partition(".")[0]
        named = next((time for time in times if time.reference and time.reference == prefix), None)
        if named and not (named.type == "oral" and held and held.type == "urgent"):
            return named
        is_written = after is not None and after.kind == "question mark"
        if held and held.type != "without notice" and (held.type == "written" or not is_written):
            return held
        return next((time for time in times if time.type == ("written" if is_written else "oral")), None)
