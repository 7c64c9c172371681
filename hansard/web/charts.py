"""The shapes of charts over time. A template draws each as SVG, in percentages, so that it fits any width."""

import calendar
import math
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.asking.trend import TrendRow
from hansard.warehouse.periods import period
from hansard.web.wording import MONTHS

_MOST_LINES = 6  # that can be told apart by colour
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
        self.top, self.ticks = _scale(max(sums.values(), default=0))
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


def _scale(highest: float) -> tuple[int, range]:
    step = _round_step(highest / 4)
    top = max(1, math.ceil(highest / step)) * step
    return top, range(0, top + 1, step)


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


class Lines:
    """A trend as a line for each phrase and group, of those with most uses."""

    def __init__(self, rows: Sequence[TrendRow], within: Selection) -> None:
        self._within = within
        series: dict[tuple[str, str], dict[str, TrendRow]] = {}
        for row in rows:
            series.setdefault((row.phrase, row.group), {})[row.period] = row
        most_used = sorted(series, key=lambda key: (not key[1], -sum(row.uses for row in series[key].values())))
        self.series = {key: series[key] for key in most_used[:_MOST_LINES]}
        self.left_out = len(series) - len(self.series)
        self.periods = sorted({row.period for row in rows})
        self._starts = {name: _days_of(name)[0].toordinal() for name in self.periods}
        highest = max((row.per_million for line in self.series.values() for row in line.values()), default=0)
        self.top, self.ticks = _scale(highest)

    def x(self, name: str) -> float:
        first, last = self._starts[self.periods[0]], self._starts[self.periods[-1]]
        return round(4 + 92 * (self._starts[name] - first) / (last - first), 2) if last > first else 50

    def y(self, amount: float) -> float:
        return round(100 - 100 * amount / self.top, 2)

    def labels(self) -> list[str]:
        """The periods that there is room to name."""
        named = self.periods[:1]
        for name in self.periods:
            if self.x(name) - self.x(named[-1]) >= 5 * len(name) - 4:
                named.append(name)
        return named

    def dates(self, name: str) -> dict[str, date]:
        first, last = _days_of(name)
        return {"from": max(first, self._within.since or first), "until": min(last, self._within.until or last)}


def _days_of(name: str) -> tuple[date, date]:
    first, last = period(name, name)
    return first or date.min, last or date.max
