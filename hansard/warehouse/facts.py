"""One day's rows."""

import hashlib
from collections.abc import Iterator
from datetime import date
from functools import cached_property

from hansard.job.day_record import Business, DayRecord, Tally
from hansard.job.results import read_business, read_record
from hansard.people.directory import Directory, Voice
from hansard.people.offices import Offices
from hansard.people.roster import Member
from hansard.record.sitting import Passage
from hansard.warehouse import schema
from hansard.warehouse.links import link_to
from hansard.warehouse.subjects import respell_business, respell_record
from hansard.workspace.output import Output


class DayFacts:
    """Made for a day when it is wanted, and then dropped, since it holds that day's text."""

    def __init__(self, output: Output, parliament: str, day: date, tally: Tally, people: Directory) -> None:
        self._output, self._people = output, people
        self.finds_questions = any(sitting.finds_questions for sitting in tally.sittings)
        self.parliament, self.date, self.tally = parliament, day, tally
        self.key = f"{parliament}/{day}"
        self.spellings: dict[str, str] = {}  # of subjects that other days print differently
        self.bill_ids: dict[str, str] = {}  # by proposition

    @cached_property
    def voices(self) -> list[Voice]:
        """For each of the day's labels."""
        return self._people.voices(self.parliament, self.date, self.tally.sightings)

    @cached_property
    def members(self) -> list[Member]:
        return [voice.member for voice in self.voices]

    @cached_property
    def record(self) -> DayRecord:
        return respell_record(read_record(self._output, self.key), self.spellings)

    @cached_property
    def business(self) -> Business:
        if "record" in vars(self):
            return Business(self.record.questions, self.record.divisions)
        return respell_business(read_business(self._output, self.key), self.spellings)

    @cached_property
    def speech_texts(self) -> list[str]:
        return [text_of(turn.passages) for turn in self.record.speeches]

    @cached_property
    def speech_ids(self) -> list[str]:
        ids, sightings = _Ids(self.parliament, self.date, "s"), self.tally.sightings
        said = zip(self.record.speeches, self.speech_texts, strict=True)
        return [ids.of(sightings[turn.label].label.printed, text) for turn, text in said]

    def sittings(self) -> Iterator[schema.SittingRow]:
        for one in self.tally.sittings:
            yield schema.SittingRow(
                one.sitting_id,
                self.date,
                self.parliament,
                one.source,
                one.words,
                one.unattributed_words,
                bool(one.distrust),
                one.distrust,
            )

    def contributions(self) -> Iterator[schema.ContributionRow]:
        sums: dict[tuple[str, str, str, str, str | None, str], list[int]] = {}
        for share in self.tally.subtotals:
            member, role, party = self.voices[share.label]
            key = (share.subject, share.proposition, member.name, member.member_id, party, role)
            held = sums.get(key) or (0, 0, 0)
            sums[key] = [held[0] + share.words, held[1] + share.speeches, held[2] + share.questions]
        for about, (words, speeches, questions) in sums.items():
            counts = (words, speeches, questions if self.finds_questions else None)
            yield schema.ContributionRow(self.date, self.parliament, *about, *counts, self.bill_ids.get(about[1]))

    def speeches(self) -> list[schema.SpeechRow]:
        rows = []
        for turn, speech_id, text in zip(self.record.speeches, self.speech_ids, self.speech_texts, strict=True):
            label, (member, role, party) = self.tally.sightings[turn.label].label, self.voices[turn.label]
            rows.append(
                schema.SpeechRow(
                    speech_id=speech_id,
                    date=self.date,
                    parliament=self.parliament,
                    sitting_id=self.tally.sittings[turn.sitting].sitting_id,
                    paragraph=turn.passages[0].paragraph,
                    time=turn.time,
                    section=turn.section,
                    item=turn.item,
                    subject=turn.subject,
                    proposition=turn.proposition,
                    label=label.printed,
                    member=member.name,
                    member_id=member.member_id,
                    party=party,
                    role=role,
                    words=turn.words,
                    text=text,
                    interruptions=turn.interruptions,
                    bill_id=self.bill_ids.get(turn.proposition),
                    link=link_to(self.tally.sittings[turn.sitting].source, turn.anchor),
                )
            )
        return rows

    def questions(self, offices: Offices | None = None) -> list[schema.QuestionRow]:
        """Without `offices`, which take every day's questions to work out, `office` is left empty."""
        rows: list[schema.QuestionRow] = []
        ids, spoken = _Ids(self.parliament, self.date, "q"), self.speech_texts
        put_to = self.offices_asked(offices) if offices else [""] * len(self.record.questions)
        for asked, office in zip(self.record.questions, put_to, strict=True):
            asker = self.members[asked.asker]
            answerer = None if asked.answerer is None else self.members[asked.answerer]
            text = "\n".join([*(passage.text for passage in asked.written), *(spoken[at] for at in asked.asking)])
            parent = None if asked.parent is None else rows[asked.parent]
            rows.append(
                schema.QuestionRow(
                    question_id=ids.of(self.tally.sightings[asked.asker].label.printed, text or asked.topic),
                    date=self.date,
                    parliament=self.parliament,
                    sitting_id=self.tally.sittings[asked.sitting].sitting_id,
                    paragraph=asked.paragraph,
                    subject=asked.subject,
                    type=asked.type,
                    number=asked.number,
                    reference=asked.reference,
                    asker=asker.name,
                    asker_id=asker.member_id,
                    asker_party=self.voices[asked.asker].party,
                    addressee=asked.addressee,
                    office=office,
                    answerer=answerer.name if answerer else None,
                    answerer_id=answerer.member_id if answerer else None,
                    answerer_party=None if asked.answerer is None else self.voices[asked.answerer].party,
                    topic=asked.topic,
                    parent_id=parent.question_id if parent else None,
                    speech_id=self.speech_ids[asked.asking[0]] if asked.asking else None,
                    text=text,
                    answer=text_of(asked.written_answer) or "\n".join(spoken[at] for at in asked.answering),
                )
            )
        return rows

    def offices_asked(self, offices: Offices) -> list[str]:
        """For each question. A supplementary to the same addressee has its parent's."""
        found: list[str] = []
        for asked in self.business.questions:
            if asked.parent is not None and self.business.questions[asked.parent].addressee == asked.addressee:
                found.append(found[asked.parent])
            else:
                answerer = None if asked.answerer is None else self.members[asked.answerer]
                found.append(offices.asked(asked.addressee, answerer, self.date.toordinal()))
        return found

    def divisions(self) -> Iterator[schema.DivisionRow]:
        ids = _Ids(self.parliament, self.date, "d")
        printed = {usual: text for text, usual in self.spellings.items()}  # so that other days change no id
        for counted in self.business.divisions:
            totals, about = counted.totals, counted.proposition or counted.subject
            yield schema.DivisionRow(
                division_id=ids.of(printed.get(about, about), str(sorted(totals.items()))),
                date=self.date,
                parliament=self.parliament,
                sitting_id=self.tally.sittings[counted.sitting].sitting_id,
                paragraph=counted.paragraph,
                subject=counted.subject,
                proposition=counted.proposition,
                kind=counted.kind,
                motion=counted.motion,
                result=counted.result,
                votes_for=totals.get("for"),
                votes_against=totals.get("against"),
                abstentions=totals.get("abstain"),
                listed=bool(counted.votes),
                bill_id=self.bill_ids.get(counted.proposition),
            )

    def votes(self) -> Iterator[schema.VoteRow]:
        for division, counted in zip(self.divisions(), self.business.divisions, strict=True):
            about = (self.date, self.parliament, division.division_id, division.subject, division.proposition)
            for label, vote in counted.votes:
                member, _, party = self.voices[label]
                put = (division.kind, division.motion, division.bill_id)
                yield schema.VoteRow(*about, member.name, member.member_id, party, vote, *put)


def text_of(passages: list[Passage]) -> str:
    return "\n".join([passage.text for passage in passages])


class _Ids:
    """An id comes from what was said and by whom, so it survives a revision elsewhere in the day."""

    def __init__(self, parliament: str, day: date, kind: str) -> None:
        self.prefix = f"{parliament}-{day}-{kind}"
        self.seen: dict[str, int] = {}

    def of(self, who: str, what: str) -> str:
        digest = hashlib.sha256(f"{who}\n{what}".encode()).hexdigest()[:8]
        times = self.seen[digest] = self.seen.get(digest, 0) + 1
        return f"{self.prefix}{digest}-{times}" if times > 1 else self.prefix + digest
