"""Finding the party, or the group of a register's, that a user means."""

from collections.abc import Callable, Iterator, Sequence
from sqlite3 import Connection

from hansard.record.errors import UsageError
from hansard.record.words import fold

NO_PARTIES = "No member's party is known. Add a list of members with: hansard register FILE"
_NEAR_ENOUGH = 82  # of 100: one slip in six letters
_CHOICES_SHOWN = 30
_FILLERS = frozenset({"the", "of", "and", "for"})
_SERVED = "FROM service f JOIN members USING (member_id) WHERE parliament = coalesce(:parliament, parliament)"


def parties(index: Connection, parliament: str | None = None) -> list[str]:
    query = f"SELECT DISTINCT f.party {_SERVED} AND f.party != '' ORDER BY 1"
    return [party for (party,) in index.execute(query, {"parliament": parliament})]


def columns(index: Connection) -> list[str]:
    """What members can be grouped by: their party, and the other columns of the registers and corrections."""
    return ["party", *(name for (name,) in index.execute("SELECT DISTINCT name FROM details ORDER BY 1"))]


def find_party(index: Connection, typed: str, parliament: str | None = None) -> str:
    """An empty name stands for those who have no party."""
    known = parties(index, parliament)
    if not known:
        raise UsageError(NO_PARTIES)
    return typed.strip() and _the_one(typed, known, "party", _readings)


def find_column(index: Connection, typed: str, also: Sequence[str] = ()) -> str:
    known = columns(index)
    remedy = " A register adds its own columns: hansard register FILE" * (len(known) == 1)
    return _the_one(typed, [*also, *known], "column", _strict_readings, remedy)


def find_value(index: Connection, column: str, typed: str) -> str:
    """Values are not guessed at, since `male` is only a slip away from `female`."""
    query = "SELECT DISTINCT value FROM details WHERE name = ? ORDER BY 1"
    known = [value for (value,) in index.execute(query, (column,))]
    return typed.strip() and _the_one(typed, known, column, _strict_readings)


def _the_one(
    typed: str, known: list[str], what: str, readings: Callable[[str, list[str]], Iterator[list[str]]], remedy: str = ""
) -> str:
    fits = next(filter(None, readings(typed.strip(), known)), [])
    if len(fits) == 1:
        return fits[0]
    problem = f"{typed!r} could be more than one {what}." if fits else f"There is no {what} called {typed!r}."
    choices = fits or known
    more = f" and {len(choices) - _CHOICES_SHOWN:,} more" * (len(choices) > _CHOICES_SHOWN)
    raise UsageError(f"{problem} Choose from {', '.join(choices[:_CHOICES_SHOWN])}{more}.{remedy}")


def _strict_readings(typed: str, known: list[str]) -> Iterator[list[str]]:
    yield [name for name in known if name == typed]
    yield [name for name in known if fold(typed) and _joined(name) == _joined(typed)]


def _readings(typed: str, known: list[str]) -> Iterator[list[str]]:
    """Who fits, from the strictest reading to the loosest."""
    yield from _strict_readings(typed, known)
    if not (words := _stems(typed)):
        return
    yield [name for name in known if _stems(name) == words]
    yield [name for name in known if _joined(typed) in _initials(name) or _joined(name) in _initials(typed)]
    yield [name for name in known if all(any(own.startswith(word) for own in _stems(name)) for word in words)]
    from rapidfuzz.fuzz import ratio

    yield [name for name in known if ratio(" ".join(words), " ".join(_stems(name))) >= _NEAR_ENOUGH]


def _joined(name: str) -> str:
    return fold(name).replace(" ", "")


def _stems(name: str) -> list[str]:
    return [word.removesuffix("s") or word for word in fold(name).split() if word not in {*_FILLERS, "party"}]


def _initials(name: str) -> set[str]:
    """With and without the P of Party, which people leave out of a name more often than out of its initials."""
    letters = "".join(word[0] for word in _stems(name))
    spelt = "".join(word[0] for word in fold(name).split() if word not in _FILLERS)
    return {spelt, letters, f"{letters}p"} if len(letters) > 1 else {spelt} - {letters}
