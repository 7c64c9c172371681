"""Each day's stages are gathered into bills. Numbers start again with each session, and titles come round again."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from hansard.job.day_record import Tally
from hansard.record.sitting import Stage
from hansard.record.words import fold, tokens
from hansard.warehouse import schema
from hansard.warehouse.facts import DayFacts

_READINGS = ("first reading", "second reading", "third reading", "royal assent")
_YEAR = re.compile(r" (?:19|20)\d\d$")  # a bill's title takes each new year that it lives to see
_LIKENESS = 0.8
_LONGEST_SILENCE = timedelta(days=3 * 365)
_LONGEST_SILENCE_UNCONFIRMED = timedelta(days=300)  # where no title confirms a number, or no number a title


class Step(NamedTuple):
    day: date
    sitting: int
    stage: Stage


class Bill:
    def __init__(self, parliament: str, first: Step) -> None:
        self.parliament, self.proposition = parliament, first.stage.proposition
        self.steps = [first]
        self.bill_id = ""

    @property
    def title(self) -> str:
        return next((step.stage.title for step in reversed(self.steps) if step.stage.title), "")

    @property
    def long_title(self) -> str:
        return next((step.stage.long_title for step in reversed(self.steps) if step.stage.long_title), "")

    @property
    def moved(self) -> Step | None:
        """The earliest reading whose mover is named."""
        return next((step for step in self.steps if step.stage.mover and step.stage.kind in _READINGS), None)

    def goes_on_with(self, step: Step) -> bool:
        silence, stage = step.day - self.steps[-1].day, step.stage
        if not silence:
            return not (stage.title and self.title) or _alike(stage.title, self.title)
        pairs = [pair for pair in ((stage.title, self.title), (stage.long_title, self.long_title)) if all(pair)]
        if self._is_past(stage.kind) or (pairs and not any(_alike(*pair) for pair in pairs)):
            return False
        is_confirmed = pairs and fold(stage.title) != fold(stage.proposition)
        return silence <= (_LONGEST_SILENCE if is_confirmed else _LONGEST_SILENCE_UNCONFIRMED)

    def _is_past(self, kind: str) -> bool:
        """A bill starts with its first reading, and does not go back to a reading that has been decided."""
        decided = {step.stage.kind for step in self.steps if step.stage.result or step.stage.kind == _READINGS[-1]}
        if kind == _READINGS[0]:
            return kind in decided or any(step.stage.kind not in ("", kind) for step in self.steps)
        next_reading = kind if kind in _READINGS else "third reading"
        return bool(kind) and not decided.isdisjoint(_READINGS[_READINGS.index(next_reading) :])


@lru_cache(maxsize=1 << 10)
def _alike(one: str, other: str) -> bool:
    """Titles are amended on the way, mostly by adding to them."""
    shorter, longer = sorted((set(_YEAR.sub("", fold(title)).split()) for title in (one, other)), key=len)
    return len(shorter & longer) >= _LIKENESS * len(shorter)


class Bills:
    def __init__(self, days: Iterable[tuple[str, date, Tally]]) -> None:
        self.all: list[Bill] = []
        self.on_day: dict[tuple[str, date], list[tuple[Bill, Step]]] = {}
        self._latest: dict[tuple[str, str], Bill] = {}  # by parliament, and by proposition or long title
        for parliament, day, tally in sorted(days, key=lambda one: (one[1], one[0])):
            steps = (Step(day, at, stage) for at, sitting in enumerate(tally.sittings) for stage in sitting.stages)
            placed = ((self._place(parliament, step), step) for step in steps)
            self.on_day[parliament, day] = [(bill, step) for bill, step in placed if bill]
        taken: set[str] = set()
        for bill in self.all:
            plain = _id_of(bill)
            bill.bill_id = f"{plain}-{bill.steps[0].day}" if plain in taken else plain
            taken.add(plain)

    def _place(self, parliament: str, step: Step) -> Bill | None:
        """A long title that is read out alone, as at an assent, belongs only to a bill that is already known."""
        stage = step.stage
        bill = self._latest.get((parliament, fold(stage.proposition or stage.long_title)))
        if bill and bill.goes_on_with(step):
            bill.steps.append(step)
        elif stage.proposition:
            bill = Bill(parliament, step)
            self.all.append(bill)
        else:
            return None
        self._latest[parliament, fold(bill.proposition)] = bill
        if stage.long_title and stage.kind == "third reading":
            self._latest[parliament, fold(stage.long_title)] = bill
        return bill

    def ids_on(self, parliament: str, day: date) -> dict[str, str]:
        """By proposition. One that two bills go by on that day has none."""
        found = {(step.stage.proposition, bill.bill_id) for bill, step in self.on_day[parliament, day]}
        codes = [code for code, _ in found]
        return {code: bill_id for code, bill_id in found if code and codes.count(code) == 1}

    def stage_rows(self, facts: DayFacts) -> Iterator[schema.StageRow]:
        for bill, (day, sitting, stage) in self.on_day[facts.parliament, facts.date]:
            if not stage.kind and stage.division is None:
                continue
            sitting_id = facts.tally.sittings[sitting].sitting_id
            divisions = (row for row in facts.divisions() if row.sitting_id == sitting_id)
            division_id = None if stage.division is None else list(divisions)[stage.division].division_id
            about = (bill.bill_id, day, facts.parliament, sitting_id, stage.paragraph, bill.proposition, bill.title)
            yield schema.StageRow(*about, stage.kind, *_mover(stage, facts), stage.result, division_id)

    def rows(self, days: Iterable[DayFacts]) -> Iterator[schema.BillRow]:
        """Those taken up on these days, with all that became of them. Only these days can tell who the mover is."""
        movers: dict[Bill, tuple[str | None, str | None]] = {}
        taken_up: set[Bill] = set()
        for facts in days:
            for bill, step in self.on_day[facts.parliament, facts.date]:
                taken_up.add(bill)
                if step is bill.moved:
                    movers[bill] = _mover(step.stage, facts)
        for bill in filter(taken_up.__contains__, self.all):
            about = (bill.bill_id, bill.parliament, bill.proposition, bill.title, bill.long_title)
            mover = movers.get(bill) or (bill.moved.stage.mover if bill.moved else None, None)
            last = next((step.stage for step in reversed(bill.steps) if step.stage.kind in _READINGS), None)
            reached = (last.kind, last.result) if last else ("", "")
            yield schema.BillRow(*about, *mover, bill.steps[0].day, bill.steps[-1].day, *reached)


def _id_of(bill: Bill) -> str:
    title = _YEAR.sub("", fold(bill.title or bill.long_title))
    digest = hashlib.sha256(f"{fold(bill.proposition)}\n{title}".encode()).hexdigest()[:6]
    return "-".join([bill.parliament, *tokens(bill.proposition)[:5], digest])


def _mover(stage: Stage, facts: DayFacts) -> tuple[str | None, str | None]:
    """The one member heard or counted that day whose name ends so. Otherwise the name stays as printed."""
    if not stage.mover:
        return None, None
    name = f" {fold(stage.mover)}"
    named = {member for member in facts.members if member.kind == "person" and f" {fold(member.name)}".endswith(name)}
    return next((one.name, one.member_id) for one in named) if len(named) == 1 else (stage.mover, None)
