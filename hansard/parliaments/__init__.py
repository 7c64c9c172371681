"""A parliament is data: one TOML profile each, read by the same parser."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from hansard.parliaments.profile import Profile
from hansard.record.errors import UsageError
from hansard.record.words import tokens

_SHIPPED = Path(__file__).parent


class _Heading(msgspec.Struct):
    name: str
    extends: str = "generic"
    replace: list[str] = []


def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def find_profile(parliament: str | Path) -> Profile:
    """A shipped profile by its name, or a user's by its path."""
    name = str(parliament).lower()
    if name in shipped_names():
        return msgspec.convert(_shipped_settings(name), Profile)
    if not Path(parliament).is_file():
        raise UsageError(
            f"No parliament or file is called {str(parliament)!r}. "
            f"Choose from {', '.join(shipped_names())}, or give the path of your own .toml profile."
        )
    return read_profile(Path(parliament))


def read_profile(path: Path) -> Profile:
    """A user's own profile. Its name is the file's, unless it gives one."""
    from hansard.parliaments.toml_files import line_of, read_toml

    try:
        settings, lines = read_toml(path)
    except ValueError as error:
        raise UsageError(str(error)) from None
    try:
        own = msgspec.convert({"name": "-".join(tokens(path.stem)), **settings}, _Heading)
        if own.extends.lower() not in shipped_names():
            raise ValueError(f"`extends` must be one of {', '.join(shipped_names())}")
        if own.name in shipped_names():
            raise ValueError(f'`name` cannot be {own.name!r}, which is taken. Add a line such as: name = "mine"')
        profile = msgspec.convert(_extended({**settings, "name": own.name, "extends": own.extends.lower()}), Profile)
        profile.check()
    except ValueError as error:
        key = re.search(r"`(?:\$\.)?(\w+)", str(error).rpartition(" - at ")[2])
        line = line_of(key[1], lines) if key else 1
        raise UsageError(f"{path}, line {line}: {error}. The settings are listed in docs/parliaments.md.") from None
    return profile


@cache
def _shipped_settings(name: str) -> dict[str, Any]:
    return _extended({"name": name, **tomllib.loads((_SHIPPED / f"{name}.toml").read_text("utf-8"))})


def _extended(own: dict[str, Any]) -> dict[str, Any]:
    """A profile's lists stand before its parent's, unless `replace` names them. Other values override."""
    parent = own.pop("extends", None)
    replaced = own.pop("replace", [])
    inherited = dict(_shipped_settings(parent)) if parent else {}
    for key, value in own.items():
        adds = isinstance(value, list) and isinstance(inherited.get(key), list) and key not in replaced
        inherited[key] = value + inherited[key] if adds else value
    return inherited
