"""Looking things up for the site's pages: sittings, places in them, bills and divisions."""

from dataclasses import replace
from datetime import date
from sqlite3 import Connection, Row

from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.index.ids import id_range

_IN_PERIOD = "id BETWEEN :low AND :high AND parliament = :parliament"


def doubtful_sittings(index: Connection, selection: Selection) -> list[Row]:
    query = f"SELECT * FROM sittings WHERE doubtful AND {_IN_PERIOD} AND sitting_id = coalesce(:sitting_id, sitting_id)"
    return index.execute(f"{query} ORDER BY id DESC", selection.values).fetchall()


def sitting_with_id(index: Connection, sitting_id: str) -> Row | None:
    return _one(index, "SELECT * FROM sittings WHERE sitting_id = ?", sitting_id)


def sitting_named_in(index: Connection, name: str) -> Row | None:
    """The first sitting of the parliament and day that the id of a sitting, speech or division begins with."""
    return _one(index, "SELECT * FROM sittings WHERE instr(?, parliament || '-' || date) = 1 ORDER BY id", name)


def neighbours(index: Connection, sitting: Row) -> tuple[Row | None, Row | None]:
    query, own = "SELECT * FROM sittings WHERE parliament = ? AND id", (sitting["parliament"], sitting["id"])
    return _one(index, f"{query} < ? ORDER BY id DESC", *own), _one(index, f"{query} > ? ORDER BY id", *own)


def whole_of(sitting: Row) -> Selection:
    """With its date, which spares a look at every other day."""
    day = date.fromisoformat(sitting["date"])
    return Selection(sitting["parliament"], day, day, sitting_id=sitting["sitting_id"])


def sitting_holding(index: Connection, day: Row, anchor: str) -> str | None:
    """Which sitting of the same day as this one has a speech, question or division with that id."""
    selection = replace(whole_of(day), sitting_id=None)
    query = f"""
        SELECT sitting_id FROM sittings WHERE id IN (
            SELECT sitting FROM turns f WHERE {selection.where} AND anchor = :anchor
            UNION SELECT sitting FROM divisions WHERE division_id = :anchor)"""
    found = index.execute(query, selection.values | {"anchor": anchor}).fetchone()
    return found[0] if found else None


def anchor_near(index: Connection, sitting_id: str, paragraph: int, division: bool = False) -> str | None:
    """The nearest division if one is asked for. Else the speech that holds a paragraph, or what comes next."""
    sitting = sitting_with_id(index, sitting_id)
    if not sitting:
        return None
    selection = whole_of(sitting)
    own = f"WHERE {selection.where}"
    places = list(map(tuple, index.execute(f"SELECT paragraph, division_id FROM divisions f {own}", selection.values)))
    if division and places:
        return str(min(places, key=lambda place: abs(place[0] - paragraph))[1])
    turns = index.execute(f"SELECT paragraphs, anchor FROM turns f JOIN texts USING (id) {own}", selection.values)
    for numbers, anchor in turns:
        places += ((int(number), paragraph_anchor(anchor, at)) for at, number in enumerate(numbers.split(), 1))
    nearest = min((place for place in places if place[0] >= paragraph), default=max(places, default=None))
    return nearest[1] if nearest else None


def anchor_in(index: Connection, day: date, speech_id: str, paragraph: int) -> str:
    """The anchor of a speech's paragraph, from its number in the sitting."""
    query = "SELECT paragraphs FROM turns JOIN texts USING (id) WHERE id BETWEEN ? AND ? AND anchor = ?"
    (numbers,) = index.execute(query, (*id_range(day, day), speech_id)).fetchone()
    return paragraph_anchor(speech_id, numbers.split().index(str(paragraph)) + 1)


def paragraph_anchor(speech_id: str, place: int) -> str:
    """A speech's id comes from its words, so this never leads to other words, as a paragraph's number can."""
    return speech_id if place == 1 else f"{speech_id}.{place}"


def has_bills(index: Connection, parliament: str) -> bool:
    return bool(_one(index, "SELECT 1 FROM bills WHERE parliament = ?", parliament))


def has_propositions(index: Connection, parliament: str) -> bool:
    return bool(_one(index, "SELECT 1 FROM topics WHERE parliament = ? AND proposition != ''", parliament))


def bill_with_id(index: Connection, bill_id: str) -> Row | None:
    return _one(index, "SELECT * FROM bills WHERE bill_id = ?", bill_id)


def bills(index: Connection, selection: Selection) -> list[Row]:
    """Those before the house in the period, the latest first. A member selects those that they moved."""
    query = """
        SELECT * FROM bills
        WHERE parliament = :parliament AND first_seen <= :until AND last_seen >= :since
            AND proposition = coalesce(:proposition, proposition) COLLATE NOCASE
            AND (:member_id IS NULL OR mover_id = :member_id)
        ORDER BY last_seen DESC, bill_id"""
    return index.execute(query, selection.values).fetchall()


def stages(index: Connection, bill_id: str) -> list[Row]:
    return index.execute("SELECT * FROM stages WHERE bill_id = ? ORDER BY date, rowid", (bill_id,)).fetchall()


def lists_voters(index: Connection, parliament: str) -> bool:
    query = "SELECT 1 FROM divisions JOIN sittings ON sittings.id = sitting WHERE listed AND parliament = ?"
    return bool(_one(index, query, parliament))


def division_with_id(index: Connection, division_id: str) -> Row | None:
    found = _one(index, "SELECT id FROM divisions WHERE division_id = ?", division_id)
    return found and next(Listing(index, "divisions", Selection(), f"f.id = {found['id']:d}").rows())


def _one(index: Connection, query: str, *values: object) -> Row | None:
    found: Row | None = index.execute(f"{query} LIMIT 1", values).fetchone()
    return found
