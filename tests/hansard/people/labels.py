"""Labels as a reader gives them, without a parser."""

from datetime import date

from hansard.people.roster import Sighting
from hansard.record.sitting import Label


def label(name, title="", role="member", **more):
    return Label(f"{title} {name}".strip() or more["office"], role, name, title=title, **more)


def sightings(days, voters=()):
    """From {date: labels}."""
    return {
        date.fromisoformat(day).toordinal(): [
            Sighting(one, labels.count(one), one in voters) for one in dict.fromkeys(labels)
        ]
        for day, labels in days.items()
    }
