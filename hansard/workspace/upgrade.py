"""From workspace format 1 to 2. The packs stay as they are."""

from collections.abc import Callable
from contextlib import suppress

from hansard.readers.documents import lost_accents
from hansard.record.errors import HansardError
from hansard.workspace import Workspace
from hansard.workspace.catalog import FORMAT, Transcript, digests
from hansard.workspace.revisions import Revisions
from hansard.workspace.revisions.decision import Decision, decide


def upgrade(workspace: Workspace, say: Callable[[str], None]) -> None:
    """In memory: the caller saves it."""
    for transcript in workspace.catalog.transcripts:
        with suppress(HansardError):  # `run` names what is damaged, and loading it again mends it
            raw = workspace.packs.raw(transcript)
            if transcript.format == "html" and lost_accents(raw, workspace.packs.content(transcript)):
                transcript.charset = "windows-1252"  # as format 1 read whatever was not UTF-8
            transcript.of_bytes = digests(raw, transcript.date)[1]
            transcript.of_text = workspace.packs.content(transcript).digest
    bring_back(workspace, say)
    workspace.catalog.format = FORMAT


def bring_back(workspace: Workspace, say: Callable[[str], None]) -> None:
    """Format 1 let an extract replace its day, and any like words replace each other. The latest is tried first."""
    transcripts = workspace.catalog.transcripts
    aside = [one for one in reversed(transcripts) if one.state in ("replaced", "extract")]
    if not aside:
        return
    revisions = Revisions(workspace)
    for transcript in aside:
        with suppress(HansardError):
            if _was_superseded(transcript, revisions, workspace.parliaments()):
                continue
            decision = revisions.decide(transcript)
            if not decision.yields_to:
                revisions.admit(transcript, decision)
                _tell(transcript, decision, say)


def _was_superseded(transcript: Transcript, revisions: Revisions, parliaments: list[str]) -> bool:
    """By one that counts or was loaded later, even under another parliament: that is how a revision was moved."""
    if any(twin.state == "current" or _is_later(twin, transcript) for twin in revisions.twins(transcript)):
        return True
    for other in (other for name in parliaments for other in revisions.neighbours(transcript, name)):
        if other.state == "current" or _is_later(other, transcript):
            old, new = revisions.version(transcript), revisions.version(other)
            if other.parliament != transcript.parliament:
                old = revisions.version(transcript, other.parliament)
            if decide(new, [old]).replaces:
                return True
    return False


def _is_later(one: Transcript, other: Transcript) -> bool:
    return (one.pack, one.offset) > (other.pack, other.offset)


def _tell(transcript: Transcript, decision: Decision, say: Callable[[str], None]) -> None:
    in_place_of = f", in place of {' and '.join(map(str, decision.replaces))}" if decision.replaces else ""
    say(
        f"Brought back {transcript}{in_place_of}: an earlier release set it aside, though nothing loaded holds its "
        f"speeches. To undo that: hansard remove {transcript.id}"
    )
