"""Labels as a reader gives them, without a parser."""

from collections import Counter
from datetime import date

from hansard.people.roster import Sighting
from hansard.record.sitting import Label


def label(name, title="", role="member", **more):
    return Label(f"{title} {name}".strip() or more["office"], role, name, title=title, **more)


def sightings(days, voters=()):
    """From {date: labels}."""
    return {
        date.fromisoformat(day).toordinal(): [
            Sighting(one, times, one in voters) for one, times in Counter(labels).items()
        ]
        for day, labels in days.items()
    }
