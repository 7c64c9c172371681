"""Looking people up for the site's pages: by name, by their terms, and by the offices that they were asked about."""

from sqlite3 import Connection, Row

from hansard.people.lookup import Lookup
from hansard.people.roster import Member
from hansard.warehouse.asking.names import everyone
from hansard.warehouse.asking.selection import Selection


def people_called(index: Connection, name: str, parliament: str) -> list[Row]:
    persons = (one for one in everyone(index, parliament) if one["kind"] == "person")
    rows = {Member(one["member_id"], one["member"], one["kind"]): one for one in persons}
    labels = "SELECT DISTINCT label FROM voices WHERE member_id = ?"
    lookup = Lookup(rows, lambda member: (label for (label,) in index.execute(labels, (member.member_id,))))
    return [rows[member] for member in lookup.fitting(name)]


def terms(index: Connection, member_id: str) -> list[Row]:
    return index.execute("SELECT * FROM terms WHERE member_id = ? ORDER BY first_day", (member_id,)).fetchall()


def seats(index: Connection, selection: Selection) -> dict[str, str]:
    """Each member's last seat in the period."""
    query = """
        SELECT member_id, seat FROM terms
        WHERE seat != '' AND coalesce(first_day, '') <= :until AND coalesce(last_day, :since) >= :since
        ORDER BY first_day"""
    return dict(map(tuple, index.execute(query, selection.values)))


def grouping_columns(index: Connection, parliament: str) -> list[str]:
    """The register's columns that part this parliament's people into groups, and not into ones and twos."""
    query = """
        SELECT name FROM members JOIN details ON details.id = members.details WHERE parliament = ?
        GROUP BY name HAVING count(DISTINCT value) BETWEEN 2 AND max(2, count(*) / 3) ORDER BY name"""
    return [name for (name,) in index.execute(query, (parliament,))]


def ministers(index: Connection, selection: Selection) -> list[Row]:
    query = """
        SELECT * FROM ministers
        WHERE parliament = :parliament AND first_day <= :until AND last_day >= :since
            AND office = coalesce(:office, office) AND member_id = coalesce(:member_id, member_id)
        ORDER BY first_day, office"""
    return index.execute(query, selection.values).fetchall()


def offices_asked(index: Connection, selection: Selection) -> list[Row]:
    query = f"""
        SELECT office, count(*) AS questions FROM questions f WHERE {selection.where} AND office != ''
        GROUP BY office ORDER BY questions DESC, office"""
    return index.execute(query, selection.values).fetchall()


def questioners(index: Connection, selection: Selection, answering: bool = False) -> list[Row]:
    """Who asked the selected questions, or who answered them."""
    query = f"""
        SELECT member, members.member_id, voices.party, count(*) AS questions, max(f.id) AS latest
        FROM {"answers" if answering else "questions"} f
            JOIN voices ON voices.id = f.voice JOIN members USING (member_id)
        WHERE {selection.where} GROUP BY members.member_id ORDER BY questions DESC, member"""
    return index.execute(query, selection.values).fetchall()
