"""How much of the index is filled. Each depth is added when a question first needs it, and is kept up from then on."""

from enum import IntEnum


class Depth(IntEnum):
    NONE = 0
    FIGURES = 1  # people, sums and votes
    TEXT = 2  # speeches and questions, to read and to search; bills and offices
    WORDS = 3  # how often each voice spoke each word
