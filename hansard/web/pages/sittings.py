"""The list of sittings, and each one's transcript under its contents."""

import re
from dataclasses import dataclass, field
from sqlite3 import Connection, Row

from werkzeug.exceptions import NotFound

from hansard.record.words import fold
from hansard.warehouse.asking import browsing, summaries
from hansard.warehouse.asking.evidence import Listing, ParagraphRow, paragraphs_of
from hansard.warehouse.asking.names import served_on
from hansard.web.address import Address
from hansard.web.pages.divisions import Count
from hansard.web.rendering import Moved, Page, Part, table_of

_COLUMNS = ("sitting_id", "parliament", "date", "words", "unattributed_words", "source", "doubtful", "doubt")
_PARAGRAPH = re.compile(r"\.\d+$")


@dataclass
class Item:
    """A run of speeches and divisions under one heading."""

    first: Row
    anchor: str
    entries: list[Row | Count] = field(default_factory=list)


def sittings(index: Connection, address: Address) -> Page:
    rows = summaries.sittings(index, address.selection)
    if member := address.member:
        served = served_on(index, member["member_id"])
        rows = [row for row in rows if served(row["date"])]
    part, days = Part(address, len(rows), 100), len({row["date"] for row in rows})
    values = {"part": part, "rows": rows[part.slice], "days": days}
    table = ({**row, "doubtful": bool(row["doubtful"])} for row in rows)
    return Page("sittings.html", values, {"sittings": lambda: table_of(table, *_COLUMNS)})


def sitting(index: Connection, address: Address) -> Page:
    wanted = _PARAGRAPH.sub("", address.values.get("at", ""))
    found, is_there = _find(index, address, wanted)
    address.filters = {}
    address.narrow(parliament=found["parliament"], sitting=found["sitting_id"])
    selection = browsing.whole_of(found)
    turns = list(Listing(index, "turns", selection).rows())
    counts = [Count(index, row) for row in Listing(index, "divisions", selection).rows()]
    words = re.findall(r"[^\W_]+\*?", address.values.get("q", ""))
    return Page(
        "sitting.html",
        {
            "sitting": found,
            "neighbours": browsing.neighbours(index, found),
            "totals": summaries.totals(index, selection),
            "sections": _sections(turns, counts),
            "wanted": wanted,
            "words": [fold(word) + "*" * word.endswith("*") for word in words],
            "is_revised": bool(wanted) and not is_there,
        },
        {"transcript": lambda: (ParagraphRow._fields, (one for turn in turns for one in paragraphs_of(turn)))},
    )


def _find(index: Connection, address: Address, anchor: str) -> tuple[Row, bool]:
    """A sitting's id holds the time that it starts at, which a revision can change. Its day and its speeches last."""
    sitting_id = address.values["sitting_id"]
    found = browsing.sitting_with_id(index, sitting_id) or browsing.sitting_named_in(index, sitting_id)
    if not found:
        raise NotFound("No sitting has this id.")
    holder = browsing.sitting_holding(index, found, anchor) if anchor else None
    if (holder or found["sitting_id"]) != sitting_id:
        raise Moved("sitting", **(address.values | {"sitting_id": holder or found["sitting_id"]}))
    return found, bool(holder)


def _sections(turns: list[Row], counts: list[Count]) -> list[tuple[str, list[Item]]]:
    """A division stands in the section of the speech before it."""
    placed: list[tuple[int, Row, Row | Count]] = [(int(turn["paragraphs"].split()[0]), turn, turn) for turn in turns]
    placed += ((count.division["paragraph"], count.division, count) for count in counts)
    sections: list[tuple[str, list[Item]]] = []
    for _, row, entry in sorted(placed, key=lambda one: one[0]):
        is_division = isinstance(entry, Count)
        section = (sections[-1][0] if sections else "") if is_division else row["section"]
        if not sections or fold(sections[-1][0]) != fold(section):
            sections.append((section, []))
        items = sections[-1][1]
        if not items or items[-1].first["subject"] != row["subject"]:
            items.append(Item(row, f"item-{row['division_id' if is_division else 'anchor']}"))
        items[-1].entries.append(entry)
    return sections
