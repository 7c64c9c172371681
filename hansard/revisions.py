"""When two transcripts are one sitting, and which of them then counts."""

import zlib
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import compress, count, islice

import msgspec

from hansard.words import tokens
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript

_RUN = 4  # words in a row that two texts must share for those words to count as shared
_SAMPLED_ONE_IN = 64
_PROBES = 32
_SHORT_TEXT = 20_000  # characters; so short a text gives too small a sample, and is compared in full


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


class Revisions:
    """Knows the current transcripts by date and by address."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.groups: dict[object, dict[str, Transcript]] = defaultdict(dict)
        self.samples: dict[str, frozenset[int]] = {}
        self.known: dict[str, Transcript] = {}
        self.short_texts: dict[str, Text] = {}
        self.long_text = lru_cache(maxsize=8)(self._text)
        for transcript in workspace.catalog.transcripts:
            self._group(transcript)

    def _group(self, transcript: Transcript) -> None:
        self.known[transcript.digest] = transcript
        for key in _keys(transcript):
            self.groups[key][transcript.digest] = transcript

    def rivals(self, transcript: Transcript) -> list[Transcript]:
        """The current transcripts that share its date or its address."""
        found = {digest: other for key in _keys(transcript) for digest, other in self.groups[key].items()}
        return [other for other in found.values() if other.state == "current" and other is not transcript]

    def admit(self, transcript: Transcript, even_an_extract: bool = False) -> list[Transcript]:
        """Make a transcript count in place of its earlier versions, which are returned.

        If it is only an extract, it does not count, and what it is an extract of is returned.
        """
        self._group(transcript)
        rivals = self.rivals(transcript)
        if len(rivals) > 4:  # as when a scraper gives every record one address
            rivals = [other for other in rivals if self._might_overlap(transcript, other)]
        same = []
        for other in rivals:
            new, old = self.text(transcript.digest), self.text(other.digest)
            if not even_an_extract and _is_extract(new, old, transcript.parliament == other.parliament):
                transcript.state = "extract"
                return [other]
            if _overlap(new, old):
                same.append(other)
        transcript.state = "current"
        for other in same:
            other.state = "replaced"
        return same

    def text(self, digest: str) -> Text:
        text = self.short_texts.get(digest) or self.long_text(digest)
        if len(text.page) < _SHORT_TEXT:
            self.short_texts[digest] = text
        return text

    def _text(self, digest: str) -> Text:
        from hansard.transcript.classify import classify
        from hansard.transcript.paragraphs import read_paragraphs

        transcript = self.known[digest]
        paragraphs = read_paragraphs(self.workspace.packs.html(transcript))
        spans = classify(paragraphs, self.workspace.profile(transcript.parliament))
        margins = {span.paragraph.number for span in spans if span.kind in ("furniture", "contents")}
        words = {paragraph.number: " ".join(tokens(paragraph.text)) for paragraph in paragraphs}
        page = " ".join(filter(None, words.values()))
        report = " ".join(text for number, text in words.items() if text and number not in margins)
        return Text(page, report or page)

    def _might_overlap(self, one: Transcript, other: Transcript) -> bool:
        shorter, longer = sorted((self._sample(one), self._sample(other)), key=len)
        probes = list(islice(shorter, _PROBES))
        return len(probes) < _PROBES // 2 or 8 * len(longer.intersection(probes)) > len(probes)

    def _sample(self, transcript: Transcript) -> frozenset[int]:
        if transcript.digest not in self.samples:
            hashes = self.text(transcript.digest).runs
            self.samples[transcript.digest] = frozenset(one >> 6 for one in hashes if one % _SAMPLED_ONE_IN == 0)
        return self.samples[transcript.digest]


def _keys(transcript: Transcript) -> list[object]:
    return [transcript.date, transcript.source] if transcript.has_address else [transcript.date]


def _is_extract(new: Text, old: Text, same_profile: bool) -> bool:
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


def _overlap(one: Text, other: Text) -> bool:
    """Whether over half of the shorter text is in the longer."""
    shorter, longer = (one, other) if one.words <= other.words else (other, one)
    if shorter.words < _RUN:
        return f" {shorter.report} " in f" {longer.report} "
    shared = covered_to = 0
    for start in compress(count(), map(longer.known_runs.__contains__, shorter.runs)):
        shared += min(_RUN, start + _RUN - covered_to)
        covered_to = start + _RUN
    return 2 * shared > shorter.words
