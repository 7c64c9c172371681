"""Taking a sitting out, and bringing one back. Nothing is ever deleted."""

from collections.abc import Callable

from hansard.record.errors import HansardError, UsageError
from hansard.workspace import Workspace
from hansard.workspace.catalog import Day, Transcript
from hansard.workspace.lookup import find_sittings, parse_loaded_day
from hansard.workspace.revisions import Revisions


def remove(workspace: Workspace, name: str, say: Callable[[str], None] = lambda _: None) -> list[Transcript]:
    """A date takes out every part of that day, of one parliament."""
    _counting(workspace, name)  # before the lock, which would create a workspace where there is none
    with workspace.changing(say):
        found = _counting(workspace, name)
        if len({transcript.parliament for transcript in found}) > 1:
            raise UsageError(f"More than one parliament sat on {name}. Give one id:{_listed(found)}")
        for transcript in found:
            transcript.state = "removed"
    return found


def restore(
    workspace: Workspace, name: str, say: Callable[[str], None] = lambda _: None
) -> tuple[list[Transcript], list[Transcript]]:
    """Return the transcripts that count again, and the ones that they replace."""
    named = {one.digest for one in _set_aside(workspace, name)}
    with workspace.changing(say):
        again = [one for one in workspace.catalog.transcripts if one.digest in named]
        revisions = Revisions(workspace)  # an upgrade may have brought some back just now
        replaced = [other for one in again if one.state != "current" for other in revisions.insist(one)]
        if any(one.state != "current" for one in again):
            raise UsageError(f"{name} has several versions. Give the id of one:{_listed(again)}")
    return again, replaced


def _counting(workspace: Workspace, name: str) -> list[Transcript]:
    """Only a sitting_id needs the transcripts read, so a damaged one can be removed."""
    current = [one for one in workspace.catalog.transcripts if one.state == "current"]
    found = [one for one in current if name in (one.id, str(one.date))]
    return found or [transcript for transcript, _ in find_sittings(workspace, name)]


def _set_aside(workspace: Workspace, name: str) -> list[Transcript]:
    """What a name stands for among the transcripts that do not count: removed ones before replaced ones."""
    aside = [transcript for transcript in workspace.catalog.transcripts if transcript.state != "current"]
    found = [one for one in aside if name in (one.id, str(one.date)) or _is_sitting_id(workspace, one, name)]
    if not found:
        raise HansardError(f"No removed or replaced transcript goes by {name}. See: hansard status --all")
    return [one for one in found if one.state == "removed"] or found


def _is_sitting_id(workspace: Workspace, transcript: Transcript, name: str) -> bool:
    if not name.startswith(f"{transcript.parliament}-{transcript.date}"):
        return False
    ((_, sitting),) = parse_loaded_day(workspace, Day(transcript.parliament, transcript.date, [transcript], ""))
    return sitting.sitting_id == name.partition(".")[0]


def _listed(transcripts: list[Transcript]) -> str:
    return "".join(f"\n  {transcript}, {transcript.parliament}" for transcript in transcripts)
