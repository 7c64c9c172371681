"""A parliament is data: one TOML profile each, read by the same parser."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from hansard.errors import UsageError
from hansard.parliaments.profile import Profile

_SHIPPED = Path(__file__).parent


def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def find_profile(parliament: str | Path) -> Profile:
    """A shipped profile by its name, or a user's by its path."""
    name = str(parliament).lower()
    if name in shipped_names():
        return _checked(_shipped_settings(name), f"{name}.toml")
    if not Path(parliament).is_file():
        raise UsageError(
            f"No parliament or file is called {str(parliament)!r}. "
            f"Choose from {', '.join(shipped_names())}, or give the path of your own .toml profile."
        )
    return read_profile(Path(parliament))


def read_profile(path: Path) -> Profile:
    """A user's own profile. Its name is the file's, unless it gives one."""
    from hansard.sources.text import decode

    text = decode(path.read_bytes())
    try:
        own = {"name": re.sub(r"[^a-z0-9]+", "-", path.stem.lower()).strip("-"), "extends": "generic"}
        own |= tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: {error}. Patterns are easiest to write between single quotes.") from None
    if own["extends"] not in shipped_names():
        raise UsageError(f"{path}: extends must be one of {', '.join(shipped_names())}.")
    if own["name"] in shipped_names():
        raise UsageError(f'{path}: {own["name"]!r} is a shipped profile. Give yours a line such as: name = "mine"')
    return _checked(_extended(own), str(path), text)


def _shipped_settings(name: str) -> dict[str, Any]:
    return _extended({"name": name, **tomllib.loads((_SHIPPED / f"{name}.toml").read_text("utf-8"))})


def _extended(own: dict[str, Any]) -> dict[str, Any]:
    """A profile's lists stand before its parent's, unless `replace` names them. Other values override."""
    parent = own.pop("extends", None)
    replaced = own.pop("replace", [])
    inherited = _shipped_settings(parent) if parent else {}
    for key, value in own.items():
        adds = isinstance(value, list) and isinstance(inherited.get(key), list) and key not in replaced
        inherited[key] = value + inherited[key] if adds else value
    return inherited


def _checked(settings: dict[str, Any], file: str, text: str = "") -> Profile:
    try:
        profile = msgspec.convert(settings, Profile)
        if text:
            profile.check()
    except ValueError as error:
        key = re.search(r"`(?:\$\.)?(\w+)", str(error).rpartition(" - at ")[2])
        line = re.search(rf"^\W*{key[1]}\b", text, re.M) if key else None
        place = f"{file}, line {text.count(chr(10), 0, line.end()) + 1}" if line else file
        raise UsageError(f"{place}: {error}. The settings are listed in docs/parliaments.md.") from None
    return profile
