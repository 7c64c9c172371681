"""What each division was on, and how it ended, from the words that stand around its lists."""

from hansard.record.sitting import Sitting


def add_outcomes(sitting: Sitting) -> None:
    pass
