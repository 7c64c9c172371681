"""The main job. Its input is one line a day; its keys are `count`, `text`, `tally` and `detail`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

import msgspec

from hansard.job.day_record import Asked, Counted, Detail, Share, SittingTotals, Tally, Turn
from hansard.parliaments.profile import Profile, any_of
from hansard.parser.day import Part, parse_day
from hansard.people.roster import Roster, Sighting
from hansard.readers.fields import text_of
from hansard.record.sitting import Passage, Sitting
from pipeline import Mapper

Fields = tuple[str, ...]
Pair = tuple[Fields, Fields]


class DayMapper(Mapper[Fields, Fields]):
    def setup(self) -> None:
        self.profile = msgspec.convert(self.context.settings["profile"], Profile)
        self.others: dict[str, list[str]] = self.context.settings["others"]

    def map(self, line: str) -> Iterator[Pair]:
        record = json.loads(line, strict=False)
        sources = [part["source"] for part in record["parts"]]
        self.context.status(record["date"])
        try:
            pages = [text_of(part["record"][part["field"]]) for part in record["parts"]]
            day = date.fromisoformat(record["date"])
            parts = parse_day(zip(sources, pages, strict=True), self.profile, day)
        except Exception as error:
            error.add_note(f"In the transcript of {record['date']}, from {' and '.join(sources)}.")
            raise
        for part in parts:
            self.context.count("transcripts")
            self.context.count("paragraphs", part.spans[-1].paragraph.number if part.spans else 0)
            self.context.count("unattributed words", part.sitting.unattributed_words)
        yield from _Day(self.profile, day, parts).pairs([self._resembles(part.sitting) for part in parts])

    def _resembles(self, sitting: Sitting) -> str:
        if any_of(self.profile.identifies).search(sitting.opening_text):
            return ""
        return next(
            (name for name, signs in self.others.items() if any_of(tuple(signs)).search(sitting.opening_text)), ""
        )


def combine(key: Fields, values: Iterable[Fields]) -> Iterator[Pair]:
    """Add up counts. All else passes as it is."""
    if key[0] == "count":
        yield key, (str(sum(int(value[0]) for value in values)),)
    else:
        yield from ((key, value) for value in values)


def reduce(key: Fields, values: Iterable[Fields]) -> Iterator[Pair]:
    """Give a count's sum, or a text's paragraphs in order. Each value is a whole record's, so its location sorts it."""
    if key[0] == "text":
        yield key, tuple(chain.from_iterable(sorted(values)))
    else:
        yield from combine(key, sorted(values))


class _Day:
    """A day's sittings as the job's pairs."""

    def __init__(self, profile: Profile, day: date, parts: list[Part]) -> None:
        self.date, self.parliament, self.parts = str(day), profile.name, parts
        self.sightings = sightings_in([part.sitting for part in parts])
        self.labels = {sighting.label: at for at, sighting in enumerate(self.sightings)}
        roster = Roster(profile, {day.toordinal(): self.sightings})
        self.detail = Detail([roster.member(label, day.toordinal()).name for label in self.labels], [], [], [], [])
        self.shares: dict[tuple[str, str, int], Share] = {}
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        self.texts: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.positions: dict[int, int] = {}  # of each speech and question, by its identity

    def pairs(self, resemblances: list[str]) -> Iterator[Pair]:
        totals = []
        for at, (part, resembles) in enumerate(zip(self.parts, resemblances, strict=True)):
            sitting = part.sitting
            self.add_speeches(at, sitting)
            self.add_questions(at, sitting)
            self.add_divisions(at, sitting)
            self.detail.doubts += [(at, doubt) for doubt in sitting.doubts]
            totals.append(
                SittingTotals(
                    sitting.sitting_id,
                    sitting.source,
                    part.position,
                    sitting.words,
                    sitting.unattributed_words,
                    resembles,
                )
            )
        for (subject, member), count in self.counts.items():
            yield ("count", self.date, subject, member), (str(count),)
        for (subject, member), paragraphs in self.texts.items():
            yield ("text", self.date, subject, member), tuple(paragraphs)
        tally = Tally(totals, self.sightings, list(self.shares.values()))
        for kind, value in (("tally", tally), ("detail", self.detail)):
            yield (kind, self.date, self.parliament), (msgspec.json.encode(value).decode(),)

    def add_speeches(self, at: int, sitting: Sitting) -> None:
        turns = self.detail.turns
        for speech in sitting.speeches:
            label, subject, code, words = self.labels[speech.label], speech.subject, speech.proposition, speech.words
            share = self.share(subject, code, label)
            share.words += words
            share.speeches += 1
            self.count(sitting, subject, label, words, speech.passages)
            self.positions[id(speech)] = len(turns)
            turns.append(
                Turn(at, label, speech.section, speech.item, subject, code, speech.time, words, len(speech.passages))
            )

    def add_questions(self, at: int, sitting: Sitting) -> None:
        for question in sitting.questions:
            asker = self.labels[question.asker]
            self.share(
                question.subject, question.asking[0].proposition if question.asking else "", asker
            ).questions += 1
            if question.type == "written":
                self.count(sitting, question.subject, asker, 1, question.written)
            self.positions[id(question)] = len(self.detail.questions)
            self.detail.questions.append(
                Asked(
                    sitting=at,
                    paragraph=question.paragraph,
                    type=question.type,
                    number=question.number,
                    reference=question.reference,
                    subject=question.subject,
                    asker=asker,
                    addressee=question.addressee,
                    answerer=self.labels[question.answerer] if question.answerer else None,
                    topic=question.topic,
                    parent=self.positions[id(question.parent)] if question.parent else None,
                    asking=[self.positions[id(speech)] for speech in question.asking],
                    answering=[self.positions[id(speech)] for speech in question.answering],
                    paragraphs=len(question.written),
                    written_answer="\n".join(passage.text for passage in question.written_answer),
                )
            )

    def add_divisions(self, at: int, sitting: Sitting) -> None:
        for division in sitting.divisions:
            votes = [(self.labels[voter], vote) for voter, vote in division.votes]
            self.detail.divisions.append(
                Counted(at, division.paragraph, division.subject, division.proposition, division.totals, votes)
            )

    def share(self, subject: str, proposition: str, label: int) -> Share:
        key = (subject, proposition, label)
        return self.shares.get(key) or self.shares.setdefault(key, Share(*key))

    def count(self, sitting: Sitting, subject: str, label: int, amount: int, passages: list[Passage]) -> None:
        key, sitting_id = (subject, self.detail.members[label]), sitting.sitting_id
        self.counts[key] += amount
        texts = self.texts[key]
        for passage in passages:
            texts.append(f"[{sitting_id}:{passage.paragraph}] {passage.text}")


def sightings_in(sittings: list[Sitting]) -> list[Sighting]:
    labels = [speech.label for sitting in sittings for speech in sitting.speeches]
    for question in (question for sitting in sittings for question in sitting.questions):
        spoken = [speech.label for speech in question.asking + question.answering]
        labels += [label for label in (question.asker, question.answerer) if label and label not in spoken]
    voters = Counter(voter for one in sittings for division in one.divisions for voter, _ in division.votes)
    return [Sighting(label, times, label in voters) for label, times in (Counter(labels) + voters).items()]
