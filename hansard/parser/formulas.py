"""The stock lines that a profile lists: time marks and the reporter's phrases."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, either
from hansard.parser.spans import Cue
from hansard.record.sitting import Kind

LONGEST_FORMULA = 500

# Each of these settings, in the order tried, with what a line that matches it is. All but the last match whole lines.
FORMULAS: dict[str, tuple[Kind, Cue]] = {
    "time_marks": ("mark", ""),
    "openings": ("narration", "opening"),
    "closings": ("narration", "closing"),
    "narration": ("narration", ""),
    "question_marks": ("question mark", ""),
    "answer_marks": ("answer mark", ""),
    "narration_blocks": ("narration", "block"),
}


@lru_cache(maxsize=16)
def formulas_of(profile: Profile) -> re.Pattern[str]:
    """A pattern whose `lastgroup` is the setting that matched."""
    *whole_lines, start = (f"(?P<{name}>{either(getattr(profile, name))})" for name in FORMULAS)
    return re.compile(f"(?:{'|'.join(whole_lines)})$|{start}")


@lru_cache(maxsize=16)
def blocks_of(profile: Profile) -> re.Pattern[str]:
    """As `formulas_of`, for a paragraph that is too long to be a stock line."""
    return re.compile(f"(?P<narration_blocks>{either(profile.narration_blocks)})")
