"""A day's speakers. A label is printed in full once, and is short after that."""

from collections.abc import Iterable

from msgspec.structs import replace

from hansard.record.sitting import Label


class Cast:
    """Labels by a key that stands for one person on this day, such as the id of a membership."""

    def __init__(self, keyed: Iterable[tuple[str, Label]]) -> None:
        self._fullest: dict[str, Label] = {}
        for key, label in keyed:
            if key and label.name:
                known = self._fullest.setdefault(key, label)
                if (label.seat and not known.seat) or (label.party and not known.party):
                    self._fullest[key] = replace(known, seat=known.seat or label.seat, party=known.party or label.party)

    def complete(self, key: str, label: Label) -> Label:
        known = self._fullest.get(key)
        if not known or (known.name, known.seat, known.party) == (label.name, label.seat, label.party):
            return label
        seat, party = label.seat or known.seat, label.party or known.party
        return replace(label, name=known.name, title=label.title or known.title, seat=seat, party=party)
