"""The bills that an item is about, and the stages that they go through under it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.decisions import question_before
from hansard.parser.business.lines import Line
from hansard.parser.business.propositions import proposition_in
from hansard.parser.labels import label_reader
from hansard.parser.motions import kind_of, kinds_in, result_of
from hansard.record.sitting import BILL_STAGES, Division, Stage

_PARTS_OF_A_HEADING = re.compile(r"(?<!\d): |(?<=\d{4}): |(?<=Bill \d{4})[,;] ")
_MOVED_BY = re.compile(r"(?P<mover>[^,:]{3,60}?)(?:, on behalf of [^,]+,)? (?:moved|presented)\b")
_LONGEST_NOTE = 300


class Bill(NamedTuple):
    proposition: str
    title: str = ""
    long_title: str = ""


@lru_cache(maxsize=1024)
def bills_in_heading(heading: str, profile: Profile) -> tuple[Bill, ...]:
    """A bill that has no number goes by its title."""
    parts = _PARTS_OF_A_HEADING.split(any_of(profile.stage_headings).sub(": ", heading))
    bills = []
    for part in (part.strip(" :-–—") for part in parts):
        if found := next(filter(None, (any_of((one,)).fullmatch(part) for one in profile.bill_titles)), None):
            bills.append(Bill(proposition_in(part, "", profile, None) or found["title"], found["title"]))
    return tuple(bills)


@lru_cache(maxsize=1 << 12)
def bill_in_line(text: str, is_official: bool, profile: Profile) -> Bill | None:
    """The bill that a line sets down for business. One that is only mentioned is not, nor are several at once."""
    found = next(filter(None, (any_of((one,)).search(text, 0, _LONGEST_NOTE) for one in profile.bill_lines)), None)
    if not found:
        return None
    mentioned = {code[0] for code in any_of((profile.proposition,)).finditer(text, 0, 2 * _LONGEST_NOTE)}
    if len(mentioned) > 1 and not is_official:
        return None
    code = proposition_in(text[found.start() : found.end() + 30], "", profile, None)
    title = profile.first_language(text[found.start("title") :]) if found.groupdict().get("title") else ""
    return Bill(code, long_title=title.rstrip(".")) if code or title else None


class StageList:
    """One bill's stages under one heading, whichever reader finds them."""

    def __init__(self, bill: Bill, subject: str, profile: Profile) -> None:
        self.bill, self.subject, self.profile = bill, subject, profile
        self.stages: list[Stage] = []

    def divided(self, position: int, division: Division) -> None:
        """Closure, an amendment and the like are steps of their own, so that none passes for a vote on the bill."""
        stage = self.stage(division.kind, division.paragraph) if division.kind in BILL_STAGES else None
        if stage is None or stage.division is not None:
            stage = self.add(division.kind, division.paragraph)
        stage.result, stage.division = division.result, position

    def stage(self, kind: str, paragraph: int) -> Stage:
        return next((stage for stage in reversed(self.stages) if stage.kind == kind), None) or self.add(kind, paragraph)

    def add(self, kind: str, paragraph: int) -> Stage:
        self.stages.append(Stage(*self.bill, kind, self.subject, paragraph))
        return self.stages[-1]


class StageReader(StageList):
    """Follows the lines of a printed report."""

    def heading(self, text: str, paragraph: int) -> None:
        for part in any_of(self.profile.stage_headings).findall(text):
            if (kind := kind_of(part, self.profile)) in BILL_STAGES:
                self.stage(kind, paragraph)

    def read(self, lines: Sequence[Line], divisions: Sequence[tuple[int, Division]]) -> list[Stage]:
        """Each division comes with its position in the sitting."""
        left = list(divisions)
        for at, line in enumerate(lines):
            while left and left[0][1].paragraph <= line.paragraph:
                self.divided(*left.pop(0))
            if line.speaker is None and len(line.text) <= _LONGEST_NOTE:
                self._note(line, lines[:at])
            elif line.speaker and not (line.is_official and self.stages):
                self._motion(line)
        for position, division in left:
            self.divided(position, division)
        return self.stages

    def _note(self, line: Line, earlier: Sequence[Line]) -> None:
        kinds, result = kinds_in(line.text, self.profile), result_of(line.text, self.profile)
        if result and not kinds:
            kinds = (kind_of(question_before(earlier, self.profile), self.profile),)
        for kind in takewhile(BILL_STAGES.__contains__, kinds if result else kinds[:1]):
            stage = self.stage(kind, line.paragraph)
            stage.result = stage.result or result
            if moved := _MOVED_BY.match(line.text):
                mover = label_reader(self.profile).read(moved["mover"], True)
                stage.mover = stage.mover or (mover.name if mover else "")

    def _motion(self, line: Line) -> None:
        assert line.speaker
        kind = kind_of(question_before([line], self.profile), self.profile)
        if kind in BILL_STAGES:
            stage = self.stage(kind, line.paragraph)
            stage.mover = stage.mover or ("" if line.is_official else line.speaker.name)
