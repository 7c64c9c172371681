"""Which transcripts a new one has to be compared with, and the states that follow from the decision."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from hansard.readers.registry import Content
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript
from hansard.workspace.packs import Damaged
from hansard.workspace.revisions.decision import Decision, Version, by_edition, decide, displaced_by
from hansard.workspace.revisions.shortlist import Shortlist
from hansard.workspace.revisions.texts import Text

_FEW = 4  # transcripts of one date or address that are all compared in full
_Key = tuple[str, object]


class Revisions:
    """Knows every transcript by its parliament and its date or address. One that shares neither is never parsed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._known: dict[str, Transcript] = {}
        self._groups: dict[_Key, list[Transcript]] = defaultdict(list)  # only ever added to
        self._shortlists: dict[_Key, Shortlist] = defaultdict(Shortlist)
        self._editions: dict[_Key, list[Transcript]] = defaultdict(list)
        self._by_bytes: dict[str, list[Transcript]] = defaultdict(list)
        self._misdated: dict[str, list[Transcript]] = defaultdict(list)  # by text, from earlier loads
        self._in_hand: dict[str, Content] = {}
        self._text = lru_cache(maxsize=64)(self._read_text)
        for transcript in workspace.catalog.transcripts:
            self.add(transcript)
            if transcript.printed_date not in (None, transcript.date):
                self._misdated[transcript.of_text].append(transcript)

    def add(self, transcript: Transcript) -> None:
        """Take note of one that is new, or that has a new parliament or address."""
        is_new = transcript not in self._by_bytes[transcript.of_bytes]
        self._known[transcript.digest] = transcript
        address = transcript.source
        addresses = [address, (address, transcript.printed_date)] if transcript.has_address else []
        for shared in [transcript.date, *addresses]:
            self._groups[transcript.parliament, shared].append(transcript)
        if transcript.edition:
            self._editions[transcript.parliament, transcript.date].append(transcript)
        if transcript.of_bytes and is_new:
            self._by_bytes[transcript.of_bytes].append(transcript)

    def hold(self, transcript: Transcript, content: Content) -> None:
        """Make one ready for comparing before it is stored."""
        self._known[transcript.digest] = transcript
        self._in_hand = {transcript.digest: content}

    def twins(self, transcript: Transcript) -> list[Transcript]:
        """Itself under other dates: the same bytes, as a renamed file is, or a record before its date was corrected."""
        misdated = self._misdated[transcript.of_text] if transcript.date == transcript.printed_date else []
        alike = dict.fromkeys([*self._by_bytes[transcript.of_bytes], *misdated])
        return [other for other in alike if other.date != transcript.date]

    def read_the_same(self, transcript: Transcript) -> Transcript | None:
        """One that differs from this only in its markup or the site around the report."""
        alike = [
            other
            for other in self.neighbours(transcript)
            if (other.date, other.edition) == (transcript.date, transcript.edition)
            and (text := self._text_if_whole(other))
            and text.reading == self.version(transcript).text.reading
        ]
        return min(alike, key=lambda other: other.state != "current", default=None)

    def decide(self, transcript: Transcript) -> Decision:
        outdated = self._other_selves(transcript)
        if later := [other for other in outdated if by_edition(transcript, other) < 0]:
            return Decision(later, [])
        rivals = self._rivals(transcript, outdated)
        yields_to, replaces = decide(self.version(transcript), rivals) if rivals else ([], [])
        return Decision(yields_to, outdated if yields_to else outdated + replaces)

    def meets_its_debate(self, transcript: Transcript) -> bool:
        """Whether members' speeches in it count already, on its date and in its parliament."""
        day = self._groups[transcript.parliament, transcript.date]
        if not day or not self.version(transcript).text.members:
            return False
        return bool(displaced_by(self.version(transcript), self._rivals(transcript, [])))

    def admit(self, transcript: Transcript, decision: Decision) -> None:
        for other in decision.replaces:
            other.state = "replaced"
        if not decision.yields_to:
            transcript.state = "current"
        else:
            transcript.state = "replaced" if by_edition(transcript, decision.yields_to[0]) else "extract"

    def insist(self, transcript: Transcript) -> list[Transcript]:
        """Make one count, whatever the rules say. Those that it sets aside are returned."""
        others = self._other_selves(transcript)
        others += displaced_by(self.version(transcript), self._rivals(transcript, others))
        self.admit(transcript, Decision([], others))
        return others

    def shares_its_day(self, transcript: Transcript) -> bool:
        return any(
            other.state == "current" and other.parliament == transcript.parliament and other is not transcript
            for other in self._groups[transcript.parliament, transcript.date]
        )

    def neighbours(self, transcript: Transcript, parliament: str = "") -> list[Transcript]:
        """Those, in any state, that it might be a version of: of its own parliament, unless another is named."""
        parliament = parliament or transcript.parliament
        keys = [(parliament, shared) for shared in (transcript.date, *self._addresses(transcript, parliament))]
        found = {one.digest: one for key in keys for one in self._likely(transcript, key)}
        return [one for one in found.values() if one is not transcript and one.parliament == parliament]

    def version(self, transcript: Transcript, parliament: str = "") -> Version:
        return Version(transcript, self._text(transcript.digest, parliament or transcript.parliament))

    def _other_selves(self, transcript: Transcript) -> list[Transcript]:
        """Its other editions and its twins, where they count."""
        editions = _current(self._editions[transcript.parliament, transcript.date], transcript)
        twins = [other for other in self.twins(transcript) if other.state == "current"]
        return [other for other in editions if by_edition(transcript, other)] + twins

    def _rivals(self, transcript: Transcript, but: list[Transcript]) -> list[Version]:
        return [self.version(one) for one in _current(self.neighbours(transcript), transcript) if one not in but]

    def _addresses(self, transcript: Transcript, parliament: str) -> list[object]:
        """Where many have one address, the dates that they print tell them apart without a reading."""
        address, printed = transcript.source, transcript.printed_date
        if not transcript.has_address:
            return []
        if printed and len(self._groups[parliament, address]) > _FEW:
            return [(address, printed), (address, None)]
        return [address]

    def _likely(self, transcript: Transcript, key: _Key) -> list[Transcript]:
        group = self._groups[key]
        if len(group) <= _FEW:
            return group
        # As when a day comes as a page for each item, or all records have one address.
        shortlist = self._shortlists[key]
        for other in group[len(shortlist) :]:
            text = self._text_if_whole(other)
            shortlist.add(text.runs() if text else frozenset())
        return [group[number] for number in shortlist.likely(self.version(transcript).text.runs())]

    def _text_if_whole(self, transcript: Transcript) -> Text | None:
        try:
            return self.version(transcript).text
        except Damaged:
            return None

    def _read_text(self, digest: str, parliament: str) -> Text:
        from hansard.readers.day import read_day

        transcript = self._known[digest]
        content = self._in_hand.get(digest) or self._workspace.packs.content(transcript)
        ((_, sitting),) = read_day([content], self._workspace.profile(parliament), transcript.date)
        return Text(sitting)


def _current(others: Iterable[Transcript], beside: Transcript) -> list[Transcript]:
    return [
        one for one in others if one.state == "current" and one.parliament == beside.parliament and one is not beside
    ]
