"""A heading whose wording gives it away is found even where it has been run into another line."""

import re

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.outline.titles import question_time, title_of
from hansard.parser.spans import split_list_mark

_LONGEST_TITLE = 300
_START = re.compile(r" (?=\d\d?\.(?:\d\d?\.?){0,3} [A-Z]|[A-Z]{5}|\[\d)")
_SENTENCE_END = re.compile(r"[.?!…\]][”\"’]?$")
_NUMBERS_A_LAW = re.compile(r"\((?:\w+ )?No\.$")


class RunInTitles:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.section = any_of(profile.sections + profile.interruptions).fullmatch
        self.ends_in_section = re.compile(rf"{either(profile.sections + profile.interruptions)}$").search
        self.time_mark = any_of(profile.time_marks).fullmatch
        code = either([profile.proposition] if profile.proposition else [])
        self.ends_in_code = re.compile(rf"\({code}[^ ]*(?: [^ ]+)?\)$").search

    def is_title(self, text: str) -> bool:
        """A section's, a question time's, or a proposition's with its number."""
        number, rest = split_list_mark(text)
        if len(text) >= _LONGEST_TITLE or text.endswith((".", "?", ":")):
            return False
        title = title_of(rest, self.profile)
        return bool(self.section(title) or question_time(title, self.profile) or (number and self.ends_in_code(rest)))

    def starts(self, text: str) -> list[int]:
        """Where each of the titles and time marks starts that this text ends with, after its first words."""
        starts: list[int] = []
        end, earliest = len(text), max(0, len(text) - 2 * _LONGEST_TITLE)
        for space in reversed([] if text.endswith((".", "?", ":")) else list(_START.finditer(text, earliest))):
            before, last = text[: space.start()], text[space.end() : end]
            if self._may_stand_before(before) and (self.time_mark(last) or self.is_title(last)):
                starts.append(space.end())
                end = space.start()
        return starts[::-1]

    def _may_stand_before(self, text: str) -> bool:
        """A sentence, or a section's title."""
        is_only_a_number = split_list_mark(f"{text[:20]} X")[1] == "X"
        is_sentence = _SENTENCE_END.search(text[-2:]) and not _NUMBERS_A_LAW.search(text[-20:])
        return not is_only_a_number and bool(is_sentence or self.ends_in_section(text[-_LONGEST_TITLE:]))
