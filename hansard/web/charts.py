"""The shape of a bar chart over time. A template draws it as SVG, in percentages, so that it fits any width."""

import calendar
import math
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from hansard.warehouse.asking.selection import Selection
from hansard.web.wording import MONTHS

_MOST_LABELS = {"year": 6, "month": 4, "day": 5}  # that fit a phone


class Bar(NamedTuple):
    since: date
    until: date
    amount: int
    label: str


class Chart:
    """A bar for each year, month or day that these sitting days span, whichever gives a readable number of them."""

    def __init__(self, amounts: Mapping[date, int], days: Collection[date], within: Selection) -> None:
        first, last = min([*days, *amounts], default=date.max), max([*days, *amounts], default=date.min)
        span = (last - first).days
        self.unit = "year" if span > 3 * 366 else "month" if span > 62 else "day"
        sums = dict.fromkeys(self._starts(first, last), 0)
        for day, amount in amounts.items():
            sums[self._start(day)] += amount
        self.bars = [
            Bar(
                max(start, within.since or start),
                min(self._end(start), within.until or date.max),
                amount,
                self._label(start),
            )
            for start, amount in sums.items()
        ]
        highest = max(sums.values(), default=0)
        step = _round_step(highest / 4)
        self.top = max(1, math.ceil(highest / step)) * step
        self.ticks = range(0, self.top + 1, step)
        self.label_every = max(1, math.ceil(len(self.bars) / _MOST_LABELS[self.unit]))

    def rows(self, measure: str) -> tuple[tuple[str, ...], list[tuple[date, date, int]]]:
        return ("from", "until", measure), [bar[:3] for bar in self.bars]

    def _starts(self, first: date, last: date) -> list[date]:
        starts = [self._start(first)] if first <= last else []
        while starts and self._end(starts[-1]) < last:
            starts.append(self._end(starts[-1]) + timedelta(1))
        return starts

    def _start(self, day: date) -> date:
        return {"year": day.replace(day=1, month=1), "month": day.replace(day=1), "day": day}[self.unit]

    def _end(self, start: date) -> date:
        months_end = start.replace(day=calendar.monthrange(start.year, start.month)[1])
        return {"year": date(start.year, 12, 31), "month": months_end, "day": start}[self.unit]

    def _label(self, start: date) -> str:
        month = MONTHS[start.month - 1]
        return {"year": str(start.year), "month": f"{month} {start.year}", "day": f"{start.day} {month}"}[self.unit]


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
