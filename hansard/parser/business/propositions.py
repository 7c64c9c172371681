"""The code in a heading, by the profile's `proposition`."""

import re

from hansard.parliaments.profile import Profile, any_of


def proposition_in(title: str, parents: str, profile: Profile, year: int | None, parents_title: str = "") -> str:
    if not profile.proposition:
        return ""
    codes = list(any_of((profile.proposition,)).finditer(title))
    # A heading can mention other propositions. Its own is the last that has brackets to itself.
    own = [code for code in codes if title[: code.start()].endswith("(") and title[code.end() :].startswith(")")]
    if not codes:
        return parents if any_of(profile.stages, True).search(title) else ""
    parts = (own[-1] if own else codes[0]).groupdict()
    if len(parts.get("year") or "") == 5 and year:
        near = {meant for meant in _one_digit_less(parts["year"]) if 0 <= year - int(meant) <= 2}
        parts["year"] = near.pop() if len(near) == 1 else parts["year"]
    code = profile.proposition_format.format_map(parts)
    # A digit too many is a slip only where the heading is about its parent: P.12 can be a sub-item of P.1.
    name = title[: codes[0].start()]
    is_parents = parents_title.startswith(name) or any_of(profile.stages, True).search(name)
    is_impossible = len(parts.get("year") or "") == 5 or len(parts.get("number") or "") > 3
    return parents if parents in _one_digit_less(code) and (is_parents or is_impossible) else code


def _one_digit_less(text: str) -> set[str]:
    return {text[: digit.start()] + text[digit.end() :] for digit in re.finditer(r"\d", text)}
