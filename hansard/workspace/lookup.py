"""Finding transcripts by what users call them: a date, a sitting_id, or the id that `load` and `status` print."""

import re

from hansard.readers.day import read_day
from hansard.record.errors import HansardError, UsageError
from hansard.record.sitting import Sitting
from hansard.workspace import Workspace
from hansard.workspace.catalog import Day, Transcript

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def parse_loaded_day(workspace: Workspace, day: Day) -> list[tuple[Transcript, Sitting]]:
    contents = [workspace.packs.content(transcript) for transcript in day.transcripts]
    sittings = read_day(contents, workspace.profile(day.parliament), day.date)
    return [(day.transcripts[position], sitting) for position, sitting in sittings]


def find_sittings(workspace: Workspace, name: str) -> list[tuple[Transcript, Sitting]]:
    """The current transcripts that go by this name, parsed."""
    by_id = [one for one in workspace.catalog.transcripts if one.id == name]
    dated = _DATE.search(name)
    if not by_id and not dated:
        raise UsageError(f"{name!r} is no date (YYYY-MM-DD), sitting_id or id from: hansard status --all")
    wanted = dated[0] if dated else str(by_id[0].date)
    parts = [part for day in workspace.days() if str(day.date) == wanted for part in parse_loaded_day(workspace, day)]
    found = [(one, part) for one, part in parts if name in (wanted, one.id, part.sitting_id)]
    if not found:
        raise HansardError(f"No sitting that counts goes by {name}. See what is loaded with: hansard status --all")
    return found
