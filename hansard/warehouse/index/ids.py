"""A row's id in the index is its date, its parliament's number and its place in that day, as one integer."""

from datetime import date

PLACE_BITS = 24
DATE_SHIFT = PLACE_BITS + 10
IDS_IN_A_DAY = 1 << PLACE_BITS
PARLIAMENTS = 1 << (DATE_SHIFT - PLACE_BITS)


def first_id(day: date, parliament: int = 0) -> int:
    return day.toordinal() << DATE_SHIFT | parliament << PLACE_BITS


def id_range(since: date | None, until: date | None) -> tuple[int, int]:
    """The lowest and highest id of a period."""
    return first_id(since or date.min), first_id(until or date.max) + (1 << DATE_SHIFT) - 1


def ids_of_day(day_id: int) -> tuple[int, int]:
    return day_id, day_id + IDS_IN_A_DAY - 1
