"""When two transcripts are one sitting, and which of them then counts."""

import zlib
from collections import defaultdict
from functools import lru_cache
from itertools import islice

import msgspec

from hansard.words import tokens
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript

_RUN = 4  # words in a row that two texts must share for those words to count as shared
_SAMPLED_ONE_IN = 64
_PROBES = 32


class Text(msgspec.Struct):
    """A transcript's words: all of them, and those of the report without the site around it."""

    page: str
    report: str


class Revisions:
    """Knows the current transcripts by date and by address."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.groups: dict[object, dict[str, Transcript]] = defaultdict(dict)
        self.samples: dict[str, frozenset[int]] = {}
        self.known = {transcript.digest: transcript for transcript in workspace.catalog.transcripts}
        self.text = lru_cache(maxsize=8)(self._text)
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
            if _overlap(new.report.split(), old.report.split()):
                same.append(other)
        transcript.state = "current"
        for other in same:
            other.state = "replaced"
        return same

    def _text(self, digest: str) -> Text:
        from hansard.transcript.classify import classify
        from hansard.transcript.paragraphs import read_paragraphs

        transcript = self.known[digest]
        paragraphs = read_paragraphs(self.workspace.html(transcript))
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
            runs = _runs(self.text(transcript.digest).report.split(), _RUN)
            hashes = (zlib.crc32(" ".join(run).encode()) for run in runs)
            self.samples[transcript.digest] = frozenset(one >> 6 for one in hashes if one % _SAMPLED_ONE_IN == 0)
        return self.samples[transcript.digest]


def _keys(transcript: Transcript) -> list[object]:
    return [transcript.date, transcript.source] if transcript.has_address else [transcript.date]


def _runs(words: list[str], length: int) -> "zip[tuple[str, ...]]":
    return zip(*(words[start:] for start in range(length)), strict=False)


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


def _overlap(one: list[str], other: list[str]) -> bool:
    """Whether over half of the shorter text is in the longer."""
    shorter, longer = sorted((one, other), key=len)
    length = max(1, min(_RUN, len(shorter)))
    runs = set(_runs(longer, length))
    shared = covered_to = 0
    for start, run in enumerate(_runs(shorter, length)):
        if run in runs:
            shared += start + length - max(start, covered_to)
            covered_to = start + length
    return 2 * shared > len(shorter)
