"""The Python API."""

import datetime
from pathlib import Path

from hansard.parliaments import find_profile
from hansard.transcript.day import parse_day
from hansard.transcript.model import Sitting


def parse(html: str, parliament: str | Path = "jersey", date: datetime.date | None = None) -> Sitting:
    """Parse one transcript, with no workspace."""
    (part,) = parse_day([("", html)], find_profile(parliament), date)
    return part.sitting
