"""When two transcripts are one sitting, and which of them then counts."""

from collections import defaultdict
from functools import lru_cache

from hansard.record.words import tokens
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript
from hansard.workspace.revisions.overlaps import LikelyOverlaps
from hansard.workspace.revisions.texts import Text, is_extract, overlap

_FEW = 4  # transcripts of one date or address that are all compared in full


class Revisions:
    """Knows the current transcripts by date and by address."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.known = {transcript.digest: transcript for transcript in workspace.catalog.transcripts}
        self._groups: dict[object, list[Transcript]] = defaultdict(list)  # only ever added to
        self._crowds: dict[object, LikelyOverlaps] = defaultdict(LikelyOverlaps)
        self._text = lru_cache(maxsize=8)(self._read_text)
        for transcript in workspace.catalog.transcripts:
            if transcript.state == "current":
                self._group(transcript)

    def admit(self, transcript: Transcript, even_an_extract: bool = False) -> list[Transcript]:
        """Make a transcript count in place of its earlier versions, which are returned.

        If it is only an extract, it does not count, and what it is an extract of is returned.
        """
        self.known[transcript.digest] = transcript
        rivals = {other.digest: other for key in _keys(transcript) for other in self._rivals(transcript, key)}
        same = []
        for other in rivals.values():
            new, old = self._text(transcript.digest), self._text(other.digest)
            if not even_an_extract and is_extract(new, old, transcript.parliament == other.parliament):
                transcript.state = "extract"
                return [other]
            if overlap(new, old):
                same.append(other)
        transcript.state = "current"
        self._group(transcript)
        for other in same:
            other.state = "replaced"
        return same

    def shares_its_day(self, transcript: Transcript) -> bool:
        return any(
            other.state == "current" and other.parliament == transcript.parliament and other is not transcript
            for other in self._groups[transcript.date]
        )

    def _group(self, transcript: Transcript) -> None:
        for key in _keys(transcript):
            self._groups[key].append(transcript)

    def _rivals(self, transcript: Transcript, key: object) -> list[Transcript]:
        """The current transcripts of this date or address that it might be a version of."""
        group = self._groups[key]
        if len(group) > _FEW:  # as when a scraper gives every record one address
            crowd = self._crowds[key]
            for other in group[len(crowd) :]:
                crowd.add(self._text(other.digest).known_runs)
            group = [group[number] for number in crowd.likely(self._text(transcript.digest).known_runs)]
        return [other for other in group if other.state == "current" and other is not transcript]

    def _read_text(self, digest: str) -> Text:
        from hansard.readers.day import read_day

        transcript = self.known[digest]
        profile = self.workspace.profile(transcript.parliament)
        ((_, sitting),) = read_day([self.workspace.packs.content(transcript)], profile, transcript.date)
        words = [(one.kind, " ".join(tokens(one.text))) for one in sitting.verdicts]
        page = " ".join(text for _, text in words if text)
        report = " ".join(text for kind, text in words if text and kind not in ("furniture", "contents"))
        return Text(page, report or page)


def _keys(transcript: Transcript) -> list[object]:
    return [transcript.date, transcript.source] if transcript.has_address else [transcript.date]
