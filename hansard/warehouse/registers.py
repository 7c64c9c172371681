"""The workspace's registers: one for each parliament, kept as it came."""

from collections.abc import Callable
from pathlib import Path

from hansard.people.register import read_register
from hansard.people.register.entries import Register
from hansard.readers.limits import MIB, RECORD_BYTES
from hansard.record.errors import HansardError, Refused, UsageError
from hansard.warehouse.schema import TAKEN_COLUMNS
from hansard.workspace import Workspace
from hansard.workspace.files import replacing


def register_of(workspace: Workspace, parliament: str) -> Register:
    members, parties = _files(workspace, parliament)
    if not members.exists():
        return Register([])
    try:
        return _read(workspace, parliament, members.read_bytes(), parties.read_bytes() if parties.exists() else b"")
    except Refused as refusal:
        raise HansardError(f"{members}: {refusal}. Give it again with: hansard register FILE") from None


def keep_register(workspace: Workspace, file: Path, parliament: str, say: Callable[[str], None]) -> Register:
    """Takes the place of the one before, unless it cannot be read."""
    beside = file.with_name(file.name.replace("listPerson", "listOrg"))
    try:
        members, parties = _content(file), _content(beside) if beside != file and beside.is_file() else b""
        register = _read(workspace, parliament, members, parties)
    except Refused as refusal:
        raise HansardError(f"{file}: {refusal}.") from None
    with workspace.locked(say):
        for target, content in reversed(list(zip(_files(workspace, parliament), (members, parties), strict=True))):
            _write(target, content)
    return register


def remove_register(workspace: Workspace, parliament: str, say: Callable[[str], None]) -> Path:
    """Returns where it was set aside."""
    members, parties = _files(workspace, parliament)
    if not members.exists():
        raise UsageError(f"{parliament} has no register. Add one with: hansard register FILE")
    with workspace.locked(say):
        _write(members, b"")
        _write(parties, b"")
    return _aside(members)


def register_files(workspace: Workspace, parliament: str) -> list[Path]:
    """The list of members as it was given, and any list of parties that came with it."""
    return [file for file in _files(workspace, parliament) if file.exists()]


def chosen_parliament(workspace: Workspace, name: str | None) -> str:
    loaded = sorted({day.parliament for day in workspace.days()})
    if not loaded:
        raise UsageError(f"No transcripts are loaded in {workspace.path}. First: hansard load FILE")
    if name is None and len(loaded) > 1:
        raise UsageError(f"Several parliaments are loaded. Say whose it is, with --parliament {' or '.join(loaded)}.")
    if name is not None and name.lower() not in loaded:
        raise UsageError(f"No sitting of {name!r} is loaded. Choose from {', '.join(loaded)}.")
    return name.lower() if name else loaded[0]


def _files(workspace: Workspace, parliament: str) -> tuple[Path, Path]:
    folder = workspace.path / "registers"
    return folder / f"{parliament}.list", folder / f"{parliament}.orgs"


def _aside(file: Path) -> Path:
    return file.with_name(f"{file.name}.old")


def _read(workspace: Workspace, parliament: str, members: bytes, parties: bytes) -> Register:
    return read_register(members, workspace.profile(parliament), TAKEN_COLUMNS, parties)


def _content(file: Path) -> bytes:
    with file.open("rb") as stream:
        content = stream.read(RECORD_BYTES + 1)
    if len(content) > RECORD_BYTES:
        raise Refused(f"it is over the limit of {RECORD_BYTES // MIB} MiB. Keep one house's members in it")
    return content


def _write(target: Path, content: bytes) -> None:
    """No content removes the file. What it held is set aside."""
    held = target.read_bytes() if target.exists() else b""
    target.parent.mkdir(exist_ok=True)
    for file, wanted in ((_aside(target), held), (target, content)) if held != content else ():
        if wanted:
            with replacing(file) as aside:
                aside.write_bytes(wanted)
    if not content:
        target.unlink(missing_ok=True)
