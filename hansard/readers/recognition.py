"""Which parliament a printed report says that it is from."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from hansard.parliaments import profile_named, shipped_names
from hansard.parliaments.profile import Profile, any_of
from hansard.record.paragraph import LINK, Paragraph

_OPENING_PARAGRAPHS = 200
_LONGEST_TITLE = 300
# What parts the phrases of a title such as "Hansard | Legislative Assembly | 3 May".
_BETWEEN_PHRASES = re.compile(r" [|>»·•–—-] |(?<=\d), ")
# All that may follow a chamber's name in its title.
_REST_OF_TITLE = re.compile(
    r"""(?: [\W\d] | (?<=\d)(?:st|nd|rd|th) | official | reports? | hansard | debates? | proceedings | transcript | of
          | (?:mon|tues|wednes|thurs|fri|satur|sun)day | (?:jan|febr)uary | march | april | may | june | july | august
          | (?:septem|octo|novem|decem)ber )*+""",
    re.I | re.X,
)
_SPEECH = re.compile(r"[^:]{3,120}: \D.{40}|(?:\S+ ){30}")
# A label ends in a colon, and a code has figures in it. Neither is how a member mentions another chamber.
_LABEL_OR_CODE = re.compile(r":$|\d/\d")


class Profiles:
    """The choice of profile where there is no workspace: the user's, else the one recognised, else `generic`."""

    def __init__(self, chosen: Profile | None) -> None:
        self.chosen = chosen

    def profile_for(self, recognised: str | None, content: object) -> Profile:
        return self.named(recognised or "generic")

    def named(self, name: str) -> Profile:
        return self.chosen or profile_named(name)


def recognise(paragraphs: Iterable[Paragraph]) -> str | None:
    """The shipped profile whose `identifies` patterns are the first to match in the report's opening.

    A chamber's name counts only as a title, above the first speech.
    A label, a code or the opening formula counts anywhere.
    """
    in_debate, above = False, ""
    for paragraph in islice(paragraphs, _OPENING_PARAGRAPHS):
        text = paragraph.text[:_LONGEST_TITLE]
        may_be_title = not in_debate and not paragraph.style & LINK
        titles = [*_BETWEEN_PHRASES.split(text), text, f"{above} {text}"] if may_be_title else []
        for name, pattern, openings in _patterns():
            if (found := pattern.match(text)) and (_LABEL_OR_CODE.search(found[0]) or any_of(openings).fullmatch(text)):
                return name
            if any(_is_title(pattern, title) for title in titles):
                return name
        in_debate = in_debate or bool(_SPEECH.match(f"{above} {text}" if above.endswith(":") else text))
        above = text
    return None


def _is_title(pattern: re.Pattern[str], text: str) -> bool:
    found = pattern.match(text) or (text.lower().startswith("the ") and pattern.match(text, 4))
    return bool(found and _REST_OF_TITLE.fullmatch(text, found.end()))


@cache
def _patterns() -> list[tuple[str, re.Pattern[str], tuple[str, ...]]]:
    profiles = map(profile_named, shipped_names())
    return [(one.name, any_of(one.identifies), one.openings) for one in profiles if one.identifies]
