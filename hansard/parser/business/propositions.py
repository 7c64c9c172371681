"""The code in a heading, by the profile's `proposition`."""

import re

from hansard.parliaments.profile import Profile, any_of


def proposition_in(title: str, parents: str, profile: Profile, year: int | None) -> str:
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
    return parents if parents in _one_digit_less(code) else code


def _one_digit_less(text: str) -> set[str]:
    return {text[: digit.start()] + text[digit.end() :] for digit in re.finditer(r"\d", text)}
