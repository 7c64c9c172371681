"""How much of the index is filled. Each depth is added when a question first needs it, and is kept up from then on."""

from enum import IntEnum


class Depth(IntEnum):
    NONE = 0
    TOTALS = 1  # people, divisions, and each voice's sums for the day
    FIGURES = 2  # those sums by topic, and each vote
    TEXT = 3  # speeches and questions, to read and to search; bills and offices
    WORDS = 4  # how often each voice spoke each word


def depth_to_rank(subject: str | None, proposition: str | None) -> Depth:
    return Depth.TOTALS if subject is None and proposition is None else Depth.FIGURES
