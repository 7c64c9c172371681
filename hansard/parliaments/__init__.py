"""A parliament is data: one TOML profile each, read by the same parser."""

import re
import tomllib
from collections.abc import Collection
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


def find_profile(parliament: str | Path, known: Collection[str] = ()) -> Profile:
    """What a user means by a name or a path. `known` are the names in use beside the shipped ones."""
    if is_a_path(parliament):
        return read_profile(Path(parliament))
    typed, names = str(parliament), [*shipped_names(), *known]
    name = "-".join(tokens(typed))
    if re.search(r"[./\\]", typed) or not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise UsageError(
            f"No parliament or file is called {typed!r}. Choose from {', '.join(dict.fromkeys(names))}, "
            "or give a new name of letters, digits and hyphens, or the path of your own .toml profile."
        )
    if name not in names and (meant := next((other for other in names if _is_slip_for(name, other)), None)):
        raise UsageError(
            f"No parliament is called {typed!r}. Did you mean {meant}? "
            f"To start one with so like a name, give the path of an empty file called {name}.toml."
        )
    return profile_named(name)


def is_a_path(parliament: str | Path) -> bool:
    return str(parliament).lower() not in shipped_names() and Path(parliament).is_file()


def profile_named(name: str) -> Profile:
    """A parliament that has no profile is read as `generic` is."""
    settings = _shipped_settings(name) if name in shipped_names() else {**_shipped_settings("generic"), "name": name}
    return msgspec.convert(settings, Profile)


def _is_slip_for(name: str, known: str) -> bool:
    """A letter or two of a long word. `senate-2` is no slip for `senate-1`, nor `wa-lc` for `wa-la`."""
    from rapidfuzz.distance import OSA

    if name.replace("-", "") == known.replace("-", ""):
        return True
    words, known_words = name.split("-"), known.split("-")
    differing = [pair for pair in zip(words, known_words, strict=False) if pair[0] != pair[1]]
    if len(words) != len(known_words) or len(differing) != 1:
        return False
    word, meant = differing[0]
    return (
        (word + meant).isalpha()
        and len(meant) > 4
        and OSA.distance(word, meant) <= 1 + (min(map(len, differing[0])) > 7)
    )


def read_profile(path: Path, known_as: str = "") -> Profile:
    """A user's own profile. Its name is the file's, unless it gives one or a workspace knows it by another."""
    from hansard.parliaments.toml_files import line_of, read_toml

    try:
        settings, lines = read_toml(path)
    except ValueError as error:
        raise UsageError(str(error)) from None
    if known_as:
        settings["name"] = known_as
    try:
        own = msgspec.convert({"name": "-".join(tokens(path.stem)), **settings}, _Heading)
        if own.extends.lower() not in shipped_names():
            raise ValueError(f"`extends` must be one of {', '.join(shipped_names())}")
        if own.name in shipped_names() and not known_as:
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
