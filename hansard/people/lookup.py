"""Finding the member whom a typed name means, for `--member` and for corrections alike."""

from collections.abc import Callable, Iterable, Iterator

from hansard.people.names import Name, name_key, name_parts
from hansard.people.roster import Member, office_key

_NEAR_ENOUGH = 85  # of 100: about one slip in seven letters
_WORTH_SUGGESTING = 60


class Lookup:
    def __init__(self, members: Iterable[Member], labels: Callable[[Member], Iterable[str]]) -> None:
        """A member's labels have the titles and seats that the name lacks."""
        self._names = [(member, name_parts(member.name)) for member in members]
        self._labels = labels

    def fitting(self, name: str, guessing: bool = True) -> list[Member]:
        """Who fits the strictest reading that anyone does. A guess takes a name that is cut short or misspelt."""
        if not name_parts(name):
            return []
        return next(filter(None, self._readings(name)), None) or (self._guesses(name) if guessing else [])

    def suggestions(self, name: str) -> list[Member]:
        return self._near(name, _WORTH_SUGGESTING)[:5]

    def _readings(self, name: str) -> Iterator[list[Member]]:
        typed, names = name_parts(name), self._names
        # A bare surname is never taken for exact: it would pass over everyone else who bears it.
        if len(typed) > 1 and not any(len(parts) > len(typed) and parts[-len(typed) :] == typed for _, parts in names):
            yield [member for member, parts in names if name_key(parts) == name_key(typed)]
        yield [one for one, _ in names if one.kind == "office" and office_key(one.name) == office_key(name)]
        yield [member for member, parts in names if _holds(parts, typed)]
        words = {part for part in typed if len(part) > 2}
        yield [
            member
            for member, parts in names
            if words.intersection(parts) and any(_holds(name_parts(one) + parts, typed) for one in self._labels(member))
        ]

    def _guesses(self, name: str) -> list[Member]:
        typed = name_parts(name)
        begun = [one for one, parts in self._names if any(end.startswith("".join(typed)) for end in _endings(parts))]
        # Only a surname may be misspelt: one letter in an initial or a first name can make another person.
        return begun or (self._near(name, _NEAR_ENOUGH, start=1) if all(len(part) > 1 for part in typed) else [])

    def _near(self, name: str, least: int, start: int = 0) -> list[Member]:
        """Those whose name, from its part `start` or a later one, is spelt like this. The nearest is first."""
        from rapidfuzz.fuzz import ratio

        typed = "".join(name_parts(name))
        scores = {
            member: max((ratio(typed, end) for end in _endings(parts)[start:]), default=0)
            for member, parts in self._names
        }
        return sorted((member for member, score in scores.items() if score >= least), key=lambda one: -scores[one])


def _holds(parts: Name, typed: Name) -> bool:
    """Every typed word is there, and every typed initial starts one of the others."""
    initials = {part[0] for part in parts if len(part) == 1 or part not in typed}
    return all(word in (initials if len(word) == 1 else parts) for word in typed)


def _endings(parts: Name) -> list[str]:
    return ["".join(parts[at:]) for at in range(len(parts))]
