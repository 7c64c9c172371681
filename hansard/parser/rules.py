"""A profile's patterns, compiled once for all the transcripts that it reads."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.ballots import BallotReader
from hansard.parser.headers import HeaderReader
from hansard.parser.labels import label_reader
from hansard.parser.spans import split_number
from hansard.record.sitting import Kind, Label

LONGEST_FORMULA = 500  # marks, furniture and the reporter's stock phrases are shorter than this


class Rules:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.labels = label_reader(profile)
        self.headers = HeaderReader(profile)
        self.ballots = BallotReader(profile)
        self.furniture = any_of(profile.furniture)
        self.directions = any_of(profile.directions)
        self.formulas: dict[str, tuple[Kind, tuple[str, ...]]] = {
            "time_marks": ("mark", profile.time_marks),
            "furniture": ("furniture", profile.furniture),
            "openings": ("narration", profile.openings),
            "closings": ("narration", profile.closings),
            "narration": ("narration", profile.narration),
            "question_marks": ("question mark", profile.question_marks),
            "answer_marks": ("answer mark", profile.answer_marks),
        }
        whole_lines = "|".join(f"(?P<{name}>{either(patterns)})" for name, (_, patterns) in self.formulas.items())
        self.formula = re.compile(f"(?:{whole_lines})$|(?P<narration_blocks>{either(profile.narration_blocks)})")
        self.formulas["narration_blocks"] = ("narration", profile.narration_blocks)
        self.numbered_label = lru_cache(maxsize=1 << 12)(self._numbered_label)

    def _numbered_label(self, to_colon: str, bold_characters: int) -> tuple[str, Label | None]:
        number, printed = split_number(to_colon[:-1].rstrip())
        named_in_bold = bold_characters >= len(printed.partition("(")[0].rstrip())
        return number, self.labels.read(printed, named_in_bold and self.profile.untitled_labels)


@lru_cache(maxsize=16)
def rules_of(profile: Profile) -> Rules:
    return Rules(profile)
