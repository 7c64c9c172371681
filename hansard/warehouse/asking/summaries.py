"""Sums over a selection: in all, by day, and by subject or proposition."""

from datetime import date
from sqlite3 import Connection, Row

from hansard.warehouse.asking.selection import SUMMED, SUMS, Selection
from hansard.warehouse.index.ids import DATE_SHIFT

_JULIAN_DAY_0 = 1721424.5  # Python's ordinal 0, as SQLite counts days
_RESUMS = ", ".join(f"sum({measure}) AS {measure}" for measure in SUMMED)


def totals(index: Connection, selection: Selection) -> dict[str, int]:
    query = f"SELECT {SUMS} FROM {selection.totals} f WHERE {selection.where}"
    return dict(index.execute(query, selection.values).fetchone())


def by_day(index: Connection, selection: Selection, measure: str) -> dict[date, int]:
    column = SUMMED[SUMMED.index(measure)]
    query = f"SELECT f.id >> {DATE_SHIFT}, sum(f.{column}) FROM {selection.totals} f WHERE {selection.where} GROUP BY 1"
    return {date.fromordinal(day): amount for day, amount in index.execute(query, selection.values)}


def by_business(index: Connection, selection: Selection, propositions: bool = False) -> list[Row]:
    """Each subject, or each proposition or bill under its shortest heading. The one with most words is first."""
    key = "proposition, bill_id" if propositions else "subject"
    first, last = (f"date(({end} >> {DATE_SHIFT}) + {_JULIAN_DAY_0})" for end in ("min(first_id)", "max(last_id)"))
    heading = ", substr(min(printf('%06d', length(subject)) || subject), 7) AS subject" if propositions else ""
    query = f"""
        SELECT {key}{heading}, {first} AS first_seen, {last} AS last_seen, {_RESUMS}
        FROM (
            SELECT topic, min(f.id) AS first_id, max(f.id) AS last_id, {SUMS}
            FROM shares f WHERE {selection.where} GROUP BY topic
        ) JOIN topics ON topics.id = topic
        WHERE {"proposition != ''" if propositions else "1"} GROUP BY {key} ORDER BY words DESC, {key}"""
    return index.execute(query, selection.values).fetchall()


def sittings(index: Connection, selection: Selection) -> list[Row]:
    """The transcripts of a parliament and period, newest first."""
    query = """
        SELECT sitting_id, parliament, date, words, unattributed_words, source, doubtful, doubt FROM sittings
        WHERE id BETWEEN :low AND :high AND parliament = coalesce(:parliament, parliament)
            AND sitting_id = coalesce(:sitting_id, sitting_id)
        ORDER BY date DESC, id"""
    return index.execute(query, selection.values).fetchall()


def doubtful(index: Connection, selection: Selection) -> list[bool]:
    """For each transcript of the parliament and period, whether its numbers should not be published unread."""
    return [bool(one["doubtful"]) for one in sittings(index, selection)]


def finds_questions(index: Connection, parliament: str) -> bool:
    return bool(
        index.execute("SELECT finds_questions FROM parliaments WHERE parliament = ?", (parliament,)).fetchone()[0]
    )


def sitting_days(index: Connection, selection: Selection) -> list[date]:
    query = """
        SELECT date FROM days
        WHERE id BETWEEN :low AND :high AND parliament = coalesce(:parliament, parliament) ORDER BY id"""
    return [date.fromisoformat(day) for (day,) in index.execute(query, selection.values)]
