"""The line that goes with any figures, to say how many of their sittings may have been misread."""

from collections.abc import Sequence


def doubts(doubtful: Sequence[bool]) -> str:
    """For a period's transcripts, each of which is doubtful or not."""
    advice = " Read `hansard check` before publishing." * any(doubtful)
    return f"{sum(doubtful):,} of {len(doubtful):,} sitting(s) in the period are doubtful.{advice}"
