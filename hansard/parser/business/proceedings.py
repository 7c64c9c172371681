"""What an item came to, worked out when it ends: its bills, their stages, and what each division was on."""

import sys
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.business.bills import Bill, StageReader, bill_in_line, bills_in_heading
from hansard.parser.business.decisions import decide, repeat_votes
from hansard.parser.business.lines import Line, lines_of
from hansard.parser.motions import kind_of
from hansard.parser.spans import Span
from hansard.record.sitting import Division, Sitting, Speech

_OPENING_SPEECHES = 10  # in which the chair or the mover says which bill is before the House
_END = sys.maxsize  # a paragraph after every other

Counted = list[tuple[int, Division]]  # each with its position in the sitting


class Proceedings:
    """One for each day. `notes` is the list that the reporter's notes go to."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.notes: list[Span] = []
        self.bills_under: dict[tuple[str, str], list[Bill]] = {}  # by heading, for a debate that is taken up again

    def start_part(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.speeches_seen = self.divisions_seen = 0

    def end_item(self, item: Item, paragraph: int) -> None:
        """`paragraph` is that of the item's heading."""
        speeches = self.sitting.speeches[self.speeches_seen :]
        counted = list(enumerate(self.sitting.divisions))[self.divisions_seen :]
        self.speeches_seen, self.divisions_seen = len(self.sitting.speeches), len(self.sitting.divisions)
        bills = [] if item.question_time else self._bills(item, speeches)
        if not (bills or speeches or counted):
            return  # a note such as `Second Reading` can stand above the bill's own heading
        notes = self.notes.copy()
        self.notes.clear()
        lines = lines_of(speeches, notes, self.profile) if bills or counted else []
        self._decide(counted, lines, item, is_bill=bool(bills))
        for bill, start, end in bills:
            own_lines = [line for line in lines if start <= line.paragraph < end]
            own_counted = [pair for pair in counted if start <= pair[1].paragraph < end]
            self._follow(bill, item, max(start, paragraph), own_lines, own_counted)
        for bill, start, end in reversed(bills):
            self._name(bill, start, end, speeches, counted)

    def _bills(self, item: Item, speeches: list[Speech]) -> list[tuple[Bill, int, int]]:
        """Each with the paragraphs that are about it. Those that share a heading share them all."""
        headed = bills_in_heading(item.topic or item.subject, self.profile)
        if item.proposition and len(headed) == 1:
            headed = (headed[0]._replace(proposition=item.proposition),)
        named = self._set_down(speeches) if len(headed) < 2 else []
        is_allocation = _allocates_time(item.topic, self.profile)
        key = (item.section if is_allocation else "", item.topic)
        title = headed[0].title if headed else _short_title(item.topic, self.profile)
        if len(named) == 1 or (named and headed):
            bills = [named[0][1]._replace(title=title)]
        elif named:
            starts = [0, *(start for start, _ in named[1:])]
            return list(zip((bill for _, bill in named), starts, [*starts[1:], _END], strict=True))
        else:
            bills = self.bills_under.get(key) or list(headed)
        if bills and (title or is_allocation):
            self.bills_under[key] = bills
        return [(bill, 0, _END) for bill in bills]

    def _set_down(self, speeches: list[Speech]) -> list[tuple[int, Bill]]:
        """The bills that the item's lines set down, each with the paragraph from which it is in hand."""
        if not self.profile.bill_lines:
            return []
        lines = lines_of(speeches[:_OPENING_SPEECHES], self.notes, self.profile)
        bills = [bill_in_line(line.text, line.is_official, self.profile) for line in lines]
        found = [(at, bill) for at, bill in enumerate(bills) if bill]
        recorded = [(at, bill) for at, bill in found if not (by := lines[at].speaker) or by.role == "officer"]
        named: dict[str, tuple[int, Bill]] = {}
        for at, bill in recorded or found:  # a speaker can slip
            start = lines[at - 1 if at and lines[at - 1].text.endswith(":") else at].paragraph
            held = named.setdefault(key := bill.proposition or bill.long_title, (start, bill))
            named[key] = held if held[1].long_title else (held[0], bill)
        return list(named.values())

    def _decide(self, counted: Counted, lines: list[Line], item: Item, is_bill: bool) -> None:
        paragraphs = [line.paragraph for line in lines]
        cuts = [0, *(bisect_left(paragraphs, division.paragraph) for _, division in counted), len(lines)]
        for at, (position, division) in enumerate(counted):
            before, after = lines[cuts[at] : cuts[at + 1]], lines[cuts[at + 1] : cuts[at + 2]]
            decide(division, before, after, self.profile)
            if position:
                repeat_votes(division, self.sitting.divisions[position - 1], before, self.profile)
            if division.kind in ("", "motion"):
                division.kind = self._kind_by_heading(division, item, is_bill, is_first=not at) or division.kind

    def _kind_by_heading(self, division: Division, item: Item, is_bill: bool, is_first: bool) -> str:
        """A motion that is put by its number alone is what its heading says."""
        kind = kind_of((item.topic or item.subject).rpartition(": ")[2], self.profile)
        if kind == "time allocation":
            return kind
        return kind if is_first and not is_bill and not division.kind else ""

    def _follow(self, bill: Bill, item: Item, paragraph: int, lines: Sequence[Line], counted: Counted) -> None:
        reader = StageReader(bill, item.subject, self.profile)
        reader.heading(f"{item.section}: {item.topic}", paragraph)
        stages = reader.read(lines, counted)
        if not stages:
            reader.add("", paragraph)
        last = self.sitting.stages[-1] if self.sitting.stages else None
        if last and (last.proposition, last.kind, last.result) == (bill.proposition, stages[0].kind, ""):
            is_news = stages[0].result or stages[0].mover or stages[0].division is not None
            stages = stages if is_news or not bill.proposition else stages[1:]  # as where each clause has a heading
        self.sitting.stages += stages

    @staticmethod
    def _name(bill: Bill, start: int, end: int, speeches: list[Speech], counted: Counted) -> None:
        if not bill.proposition:
            return
        for speech in speeches:
            if start <= speech.passages[0].paragraph < end:
                speech.proposition = bill.proposition
        for _, division in counted:
            if start <= division.paragraph < end:
                division.proposition = bill.proposition


@lru_cache(maxsize=1024)
def _allocates_time(heading: str, profile: Profile) -> bool:
    return bool(any_of(profile.stage_headings).search(heading)) and kind_of(heading, profile) == "time allocation"


@lru_cache(maxsize=1024)
def _short_title(heading: str, profile: Profile) -> str:
    title = profile.first_language(heading)
    return title if any_of(profile.short_titles).fullmatch(title) else ""
