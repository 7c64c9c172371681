"""A ranking or a trend as a chart that can stand alone. Importing this module imports matplotlib."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from hansard.record.errors import UsageError
from hansard.warehouse.asking import captions, drawing
from hansard.warehouse.asking.groups import GroupStanding
from hansard.warehouse.asking.ranking import CAUTIONS, Standing
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.asking.stints import RATES
from hansard.warehouse.asking.trend import TrendRow

Row = TypeVar("Row", Standing, GroupStanding, TrendRow)
MOST_BARS = 25
_TITLES = {
    "words": "Words spoken",
    "speeches": "Speeches made",
    "questions": "Questions asked",
    "votes": "Votes cast",
    "answers": "Questions answered",
    "rebellions": "Votes against own party",
    "absences": "Absences from divisions",
}
_RATE_TITLES = {"rebellions": "as a share of votes cast", "absences": "as a share of those held"}


class Chart:
    def __init__(self, index: Connection, selection: Selection, file: Path, title: str | None = None) -> None:
        self._index, self._selection, self._file, self._title = index, selection, file, title

    def of_members(self, standings: Sequence[Standing], by: str, rate: bool) -> None:
        """Roles are not compared, so only the first is drawn."""
        peers = [one for one in _of_one_parliament(standings) if one.role == standings[0].role]
        names = [one.member + f" ({one.party})" * bool(one.party) for one in peers]
        amounts = [getattr(one, RATES[by] if rate else by) for one in peers]
        self._bars(names, amounts, by, _measure(by, rate, "for each sitting"), rate)

    def of_groups(self, standings: Sequence[GroupStanding], column: str, by: str, rate: bool) -> None:
        groups = _of_one_parliament(standings)
        names = [f"{one.group or 'Not known'} ({one.members:,} member{'s' * (one.members != 1)})" for one in groups]
        measure = f"{_measure(by, rate, 'for each member and sitting')}, by {column}"
        self._bars(names, [one.rate if rate else one.total for one in groups], by, measure, rate)

    def of_trend(self, rows: Sequence[TrendRow], group: str | None) -> None:
        phrases = list(dict.fromkeys(one.phrase for one in _of_one_parliament(rows)))
        series: dict[tuple[str, str, str], list[TrendRow]] = defaultdict(list)
        known = [one for one in rows if one.group] or rows  # clerks and visitors are no group
        for one in known:
            series[one.phrase, one.group, one.member_id].append(one)
        drawn = sorted(series.values(), key=lambda own: -sum(one.uses for one in own))[: len(drawing.COLOURS)]

        def name(one: TrendRow) -> str:
            parts = [one.phrase] * (len(phrases) > 1 or not group) + [one.group or "Not known"] * bool(group)
            return ", ".join(parts)

        quoted = ", ".join(f"“{phrase}”" for phrase in phrases)
        measure = f"Uses of {quoted} in each million words spoken" + f", by {group}" * bool(group)
        cut = f"The {len(drawn)} lines with most uses, of {len(series):,}." * (len(drawn) < len(series))
        left_out = f"Speakers of no known {group} are left out." * (len(known) < len(rows))
        lines = [(name(own[0]), {one.period: one.per_million for one in own}) for own in drawn]
        drawing.save_lines(self._file, self._caption(measure, cut, left_out), lines)

    def _bars(self, names: list[str], amounts: list[float | None], by: str, measure: str, rate: bool) -> None:
        known = [(name, amount) for name, amount in zip(names, amounts, strict=True) if amount is not None]
        if not known:
            raise UsageError(f"Nobody's {by} can be told, so there is nothing to draw.")
        form = "{:.1%}" if rate and by in _RATE_TITLES else "{:,.2f}" if rate and by != "words" else "{:,.0f}"
        drawn, cut = known[:MOST_BARS], f"The first {MOST_BARS} of {len(known):,}." * (len(known) > MOST_BARS)
        if cut and drawn[0][1] and not drawn[-1][1]:  # to name only some of those with none would single them out
            drawn = [bar for bar in drawn if bar[1]]
            cut = f"The other {len(known) - len(drawn):,} have none."
        drawing.save_bars(self._file, self._caption(measure, cut, CAUTIONS.get(by, "")), drawn, form)

    def _caption(self, measure: str, *notes: str) -> drawing.Caption:
        """Under a title of the user's own, the chart still says what it counts."""
        scope = captions.scope(self._index, self._selection)
        footnote = " ".join(filter(None, (*notes, captions.source(self._index, self._selection))))
        return drawing.Caption(self._title or measure, f"{measure}\n{scope}" if self._title else scope, footnote)


def _measure(by: str, rate: bool, usual_rate: str) -> str:
    return _TITLES[by] + f" {_RATE_TITLES.get(by, usual_rate)}" * rate


def _of_one_parliament(rows: Sequence[Row]) -> Sequence[Row]:
    found = sorted({one.parliament for one in rows})
    if not found:
        raise UsageError("Nothing was found under these filters, so there is nothing to draw. Widen them.")
    if len(found) > 1:
        raise UsageError(f"A chart shows one parliament. Choose from {', '.join(found)}.")
    return rows
