"""The time of day, as a sitting's marks, labels and narration move it."""

import re
from functools import lru_cache

_TIME = re.compile(r"(?<!\d)(\d{1,2}) ?([:.h]?) ?([0-5]\d)(?::\d\d)?(?!\d) ?(?:([ap])\.? ?m|(noon))?", re.I)
_WHOLE_HOUR = re.compile(r"(?<![\d.:])(\d{1,2})(?= ?(?:[ap]\.?m\b|noon))", re.I)
_STARTS_AGAIN = re.compile(
    r"\b(?:(?:met|convened|opened|resumed|resuming|reassembled) at|recessed from \S+ (?:to|until)) ?(?=\d)", re.I
)
_IN_A_LABEL = re.compile(r"(?=\d\d?:\d\d)|.*?[(\[](?=\d\d?[:.]\d\d)")
_DAY = 24 * 60
_SHOWN = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in range(60)]
_LONGEST_SILENCE = 90  # minutes between two marks, past which four figures such as 2009 are a year


@lru_cache(maxsize=1 << 12)
def _time_in(mark: str) -> re.Match[str] | None:
    return _TIME.search(_WHOLE_HOUR.sub(r"\1:00", mark))


class Clock:
    def __init__(self) -> None:
        self.minutes: int | None = None

    @property
    def time(self) -> str:
        """As HH:MM."""
        return "" if self.minutes is None else _SHOWN[self.minutes]

    def mark(self, text: str) -> None:
        found = _time_in(text)
        if not found or int(found[1]) > 24:
            return
        hours, parting, minutes, half, noon = found.groups()
        stated = (int(hours) * 60 + int(minutes)) % _DAY
        if half:
            self.minutes = stated % (_DAY // 2) + (_DAY // 2 if half.lower() == "p" else 0)
        elif not parting and hours in ("19", "20"):
            self.minutes = stated if self._ahead(stated) <= _LONGEST_SILENCE else self.minutes
        elif noon or not parting or hours[0] == "0" or int(hours) > 12:
            self.minutes = stated
        else:
            self.minutes = min(stated, (stated + _DAY // 2) % _DAY, key=self._ahead)

    def narration(self, text: str) -> None:
        if found := _STARTS_AGAIN.search(text):
            self.minutes = None
            self.mark(re.sub(r"^(\d\d)(\d\d)\b", r"\1:\2", text[found.end() :][:20]))

    def label(self, text: str) -> None:
        if mark := _mark_in(text):
            self.mark(mark)

    def _ahead(self, minutes: int) -> int:
        """How far the clock must move on to show this. A mark can be a little out of order, and a day starts at 8."""
        return (minutes - (8 * 60 if self.minutes is None else self.minutes) + 30) % _DAY


@lru_cache(maxsize=1 << 12)
def _mark_in(label: str) -> str:
    found = _IN_A_LABEL.match(label)
    return label[found.end() :] if found else ""


def time_of(mark: str) -> str:
    """A time mark as HH:MM, with nothing else to go by."""
    clock = Clock()
    clock.mark(re.sub(r"^\W*(\d\d)(\d\d)\b", r"\1:\2", mark))
    return clock.time
