"""Whether one transcript's words are a version of another's."""

import zlib
from functools import cached_property
from itertools import compress, count

import msgspec

_RUN = 4  # words in a row that two texts must share for those words to count as shared


class Text(msgspec.Struct, dict=True):
    """A transcript's words: all of them, and those of the report without the site around it."""

    page: str
    report: str

    @cached_property
    def words(self) -> int:
        return self.report.count(" ") + 1

    @cached_property
    def runs(self) -> list[int]:
        """A checksum of the run of words that starts at each word."""
        words = self.report.encode().split()
        return list(map(zlib.crc32, map(b" ".join, zip(*(words[start:] for start in range(_RUN)), strict=False))))

    @cached_property
    def known_runs(self) -> frozenset[int]:
        return frozenset(self.runs)


def is_extract(new: Text, old: Text, same_profile: bool) -> bool:
    """An unbroken stretch of the other. A download can be cut off in the middle of a word or an entity."""
    if new.page == old.page or new.report == old.report:
        return False
    pairs = [(new.page, old.page), (new.report, old.report)] if same_profile else [(new.page, old.page)]
    return any(
        len(part) < len(whole)
        and (part in whole or (part.count(" ") > 20 and whole.startswith(part.rpartition(" ")[0])))
        for part, whole in pairs
        if part
    )


def overlap(one: Text, other: Text) -> bool:
    """Whether over half of the shorter text is in the longer."""
    shorter, longer = (one, other) if one.words <= other.words else (other, one)
    if shorter.words < _RUN:
        return f" {shorter.report} " in f" {longer.report} "
    shared = covered_to = 0
    for start in compress(count(), map(longer.known_runs.__contains__, shorter.runs)):
        shared += min(_RUN, start + _RUN - covered_to)
        covered_to = start + _RUN
    return 2 * shared > shorter.words
