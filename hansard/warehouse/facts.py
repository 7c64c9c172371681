"""One day's rows."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import islice

from hansard.job.day_record import Detail, Tally
from hansard.job.results import read_detail, read_texts
from hansard.people.roster import Member
from hansard.record.sitting import Passage
from hansard.warehouse import schema
from hansard.workspace.output import Output


class DayFacts:
    """Made for a day when it is wanted, and then dropped, since it holds that day's text."""

    def __init__(
        self, output: Output, parliament: str, day: date, tally: Tally, members: list[Member], finds_questions: bool
    ) -> None:
        self._output = output
        self.finds_questions = finds_questions
        self.parliament, self.date, self.tally = parliament, day, tally
        self.key = f"{parliament}/{day}"
        self.members = members  # for each of the day's labels

    @cached_property
    def detail(self) -> Detail:
        return read_detail(self._output, self.key)

    @cached_property
    def passages(self) -> tuple[list[list[Passage]], list[list[Passage]]]:
        """The numbered paragraphs of each speech, and of each question that is a written one."""
        texts, names = read_texts(self._output, self.key), self.detail.members
        return (
            [list(islice(texts[turn.subject, names[turn.label]], turn.paragraphs)) for turn in self.detail.turns],
            [list(islice(texts[one.subject, names[one.asker]], one.paragraphs)) for one in self.detail.questions],
        )

    def sittings(self) -> Iterator[schema.Sitting]:
        for one in self.tally.sittings:
            yield schema.Sitting(
                one.sitting_id, self.date, self.parliament, one.source, one.words, one.unattributed_words
            )

    def contributions(self) -> Iterator[schema.Contribution]:
        sums: dict[tuple[str, str, str, str, str], list[int]] = {}
        for share in self.tally.shares:
            member, role = self.members[share.label], self.tally.sightings[share.label].label.role
            key = (share.subject, share.proposition, member.name, member.member_id, role)
            held = sums.get(key) or (0, 0, 0)
            sums[key] = [held[0] + share.words, held[1] + share.speeches, held[2] + share.questions]
        for about, (words, speeches, questions) in sums.items():
            yield schema.Contribution(
                self.date, self.parliament, *about, words, speeches, questions if self.finds_questions else None
            )

    def speeches(self) -> list[schema.Speech]:
        rows, ids = [], _Ids(self.parliament, self.date, "s")
        for turn, passages in zip(self.detail.turns, self.passages[0], strict=True):
            label, member = self.tally.sightings[turn.label].label, self.members[turn.label]
            text = "\n".join(passage.text for passage in passages)
            rows.append(
                schema.Speech(
                    speech_id=ids.of(label.printed, text),
                    date=self.date,
                    parliament=self.parliament,
                    sitting_id=self.tally.sittings[turn.sitting].sitting_id,
                    paragraph=passages[0].paragraph,
                    time=turn.time,
                    section=turn.section,
                    item=turn.item,
                    subject=turn.subject,
                    proposition=turn.proposition,
                    label=label.printed,
                    member=member.name,
                    member_id=member.member_id,
                    role=label.role,
                    words=turn.words,
                    text=text,
                )
            )
        return rows

    def questions(self) -> list[schema.Question]:
        rows: list[schema.Question] = []
        ids, speeches = _Ids(self.parliament, self.date, "q"), self.speeches()
        for asked, written in zip(self.detail.questions, self.passages[1], strict=True):
            asker = self.members[asked.asker]
            answerer = None if asked.answerer is None else self.members[asked.answerer]
            text = "\n".join([*(passage.text for passage in written), *(speeches[at].text for at in asked.asking)])
            rows.append(
                schema.Question(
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
                    addressee=asked.addressee,
                    answerer=answerer.name if answerer else None,
                    answerer_id=answerer.member_id if answerer else None,
                    topic=asked.topic,
                    parent_id=None if asked.parent is None else rows[asked.parent].question_id,
                    speech_id=speeches[asked.asking[0]].speech_id if asked.asking else None,
                    text=text,
                    answer=asked.written_answer or "\n".join(speeches[at].text for at in asked.answering),
                )
            )
        return rows

    def divisions(self) -> Iterator[schema.Division]:
        ids = _Ids(self.parliament, self.date, "d")
        for counted in self.detail.divisions:
            totals = counted.totals
            yield schema.Division(
                division_id=ids.of(counted.proposition or counted.subject, str(sorted(totals.items()))),
                date=self.date,
                parliament=self.parliament,
                sitting_id=self.tally.sittings[counted.sitting].sitting_id,
                paragraph=counted.paragraph,
                subject=counted.subject,
                proposition=counted.proposition,
                votes_for=totals.get("for"),
                votes_against=totals.get("against"),
                abstentions=totals.get("abstain"),
                listed=bool(counted.votes),
            )

    def votes(self) -> Iterator[schema.Vote]:
        for division, counted in zip(self.divisions(), self.detail.divisions, strict=True):
            about = (self.date, self.parliament, division.division_id, division.subject, division.proposition)
            for label, vote in counted.votes:
                yield schema.Vote(*about, self.members[label].name, self.members[label].member_id, vote)


class _Ids:
    """An id comes from what was said and by whom, so it survives a revision elsewhere in the day."""

    def __init__(self, parliament: str, day: date, kind: str) -> None:
        self.prefix = f"{parliament}-{day}-{kind}"
        self.seen = Counter[str]()

    def of(self, who: str, what: str) -> str:
        digest = hashlib.sha256(f"{who}\n{what}".encode()).hexdigest()[:8]
        self.seen[digest] += 1
        return f"{self.prefix}{digest}" + (f"-{self.seen[digest]}" if self.seen[digest] > 1 else "")
