"""Whole answers, as the commands and the Python API give them: rows, what to say beside them, and any chart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, NamedTuple

from hansard.warehouse.asking import captions, summaries
from hansard.warehouse.asking.groups import GroupStanding, compare, group_columns
from hansard.warehouse.asking.parties import find_column
from hansard.warehouse.asking.ranking import Standing, ranking
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.asking.stints import RATES
from hansard.warehouse.asking.trend import TrendRow, trend, trend_columns
from hansard.warehouse.doubts import doubts

if TYPE_CHECKING:
    from hansard.warehouse.asking.charts import Chart


class Report(NamedTuple):
    row_type: type
    columns: dict[str, str]  # the fields of `row_type` that the rows hold, each with the name that it goes by
    rows: Sequence[Any]
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return list(self.columns.values())


def top_report(
    index: Connection,
    selection: Selection,
    by: str,
    rate: bool,
    group: str | None = None,
    limit: int | None = None,
    chart: Path | None = None,
    title: str | None = None,
) -> Report:
    """Members, or else groups, down to the rank `limit`."""
    column = find_column(index, group) if group else None
    if by in ("rebellions", "absences"):  # which only members can have
        selection = replace(selection, role=selection.role or "member")
    standings: Sequence[Any] = (
        compare(index, selection, column, by, rate) if column else ranking(index, selection, by, rate)
    )
    shown = _down_to(limit, standings, "total" if column else by) if limit else list(standings)
    measure = RATES[by].replace("_", " ") if rate else by
    notes = captions.cautions(index, selection, by, column)
    if column:
        if chart:
            _chart(index, selection, chart, title).of_groups(shown, column, by, rate)
        role = selection.role or "member"
        ranked = (
            f"Ranked {len(standings):,} group(s) by {measure}, in the role of {role}, with {column} as on each day."
        )
        return Report(GroupStanding, group_columns(column, by), shown, [ranked, *notes])
    if chart:
        _chart(index, selection, chart, title).of_members(shown, by, rate)
    ranked = (
        f"Ranked {len(standings):,} by {measure}. A member's sittings follow their terms, or first and last appearance."
    )
    return Report(Standing, _as_named(Standing._fields), shown, [ranked, *notes])


def _down_to(limit: int, standings: Sequence[Any], amount: str) -> list[Any]:
    """Equals in the last place are all shown, unless they are equal in having nothing, as most of a house may be."""
    peers = (own for _, own in groupby(standings, lambda one: (one.parliament, one.role)))
    placed = (pair for own in peers for pair in enumerate(own, 1))
    return [one for place, one in placed if (one.rank if getattr(one, amount) else place) <= limit]


def trend_report(
    index: Connection,
    selection: Selection,
    phrases: Sequence[str],
    by: str,
    group: str | None = None,
    chart: Path | None = None,
    title: str | None = None,
) -> Report:
    column = find_column(index, group, also=["member"]) if group else None
    rows, columns = trend(index, selection, phrases, by, column), trend_columns(column)
    if chart:
        _chart(index, selection, chart, title).of_trend(rows, column)
    notes = [
        f"{sum(one.uses for one in rows):,} use(s), which `hansard concord` prints under the same filters.",
        doubts(summaries.doubtful(index, selection)),
    ]
    return Report(TrendRow, columns, [[getattr(one, field) for field in columns] for one in rows], notes)


def keywords_report(index: Connection, selection: Selection, limit: int | None = None) -> Report:
    from hansard.warehouse.asking.keywords import Keyword, keywords, sides

    own, whole = sides(index, selection)
    rest = "everyone else's" if own.is_by_person else "other days'" if own.since or own.until else "other subjects'"
    note = f"Words spoken in the role of {own.role}, against {rest}. A score under 2 may well be chance."
    return Report(Keyword, _as_named(Keyword._fields), keywords(index, own, whole, limit), [note])


def _as_named(fields: Sequence[str]) -> dict[str, str]:
    return {field: field for field in fields}


def _chart(index: Connection, selection: Selection, file: Path, title: str | None) -> "Chart":
    from hansard.warehouse.asking.charts import Chart

    return Chart(index, selection, file, title)
