"""Changing a parliament's register, and saying what came of it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hansard.people.directory import Directory
from hansard.record.errors import NotCurrent
from hansard.warehouse.registers import chosen_parliament, keep_register, remove_register
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace

_NAMES_SHOWN = 10


def set_register(folder: Path, file: Path | None, parliament: str | None, say: Callable[[str], None]) -> None:
    """No file removes it."""
    workspace = Workspace(folder)
    parliament = chosen_parliament(workspace, parliament)
    if file is None:
        aside = remove_register(workspace, parliament, say)
        say(f"Removed the register of {parliament}. To undo that: hansard register {aside} --parliament {parliament}")
        return
    register = keep_register(workspace, file, parliament, say)
    others = f" Its other columns: {', '.join(register.columns)}." if register.columns else ""
    for line in (f"Registered {len(register.entries):,} people for {parliament}.{others}", *register.notes):
        say(line)
    try:
        people = Warehouse(workspace).people
    except NotCurrent:
        say("They will be tied to the speakers after: hansard run")
        return
    for line in _outcome(people, parliament):
        say(line)


def _outcome(people: Directory, parliament: str) -> Iterator[str]:
    speakers, unlisted = people.speaking_members(parliament), people.unlisted(parliament)
    silent = sum(not one.person for member, one in people.careers.items() if people.parliament(member) == parliament)
    tied = len(speakers) - len(unlisted)
    yield f"Tied {tied:,} of the {len(speakers):,} members heard. {silent:,} more are listed, and in no transcript."
    unclear = people.rolls[parliament].unclear
    for title, is_unclear in (("Left untied, since the fit is not clear", True), ("In no row", False)):
        if names := sorted(member.name for member in unlisted if (member in unclear) == is_unclear):
            more = f", and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
            yield f"{title}: {', '.join(names[:_NAMES_SHOWN])}{more}. See: hansard check"
