"""The names on one line of a vote list."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels import label_reader
from hansard.parser.spans import Ballot, split_number
from hansard.record.sitting import Label

_SEPARATOR = re.compile(r",? and |, ?|; ?")
_BETWEEN_NAMES = re.compile(r"(?:,? and |[,;] ?)(?![^()]*\))")
_SURNAME_FIRST = re.compile(r"(?P<surname>[^,()]+), (?P<given>[^,()]+?)(?P<notes> \(.*)?")
_INITIALS_LAST = re.compile(r"(?P<titles>(?:[A-Z][a-z]+\. )*)(?P<surname>[^.]+) (?P<initials>(?:[A-Z]\. ?)*[A-Z]\.?)")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_PLACE_IN_THE_LIST = re.compile(r"\d{1,3}[.)] ?(?=[^\W\d])")
_LONGEST_LINE = 6000
_MOST_WORDS_IN_A_BARE_NAME = 5


class VoterReader:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.labels = label_reader(profile)
        self.small_words = {"of", "and", *profile.particles}
        self.read = lru_cache(maxsize=1 << 12)(self._read)

    def _read(self, text: str, is_run_on: bool = False) -> Ballot | None:
        """None if the list has ended, and no voters for a scrap of a name. A list that runs on parts them by commas."""
        if self.profile.untitled_labels and (place := _PLACE_IN_THE_LIST.match(text)):
            text = text[place.end() :]
        if len(text) > _LONGEST_LINE or ":" in text or split_number(text)[0]:
            return None
        clean = self._without_noise(text)
        words = _IN_BRACKETS.sub("", clean).split()
        if any(word[0].islower() and word not in self.small_words and word[1:].islower() for word in words):
            return None
        if voters := self.ranked(clean):
            return Ballot(voters=voters)
        if self.profile.untitled_labels and (ballot := self._unranked(text, clean, is_run_on)):
            return ballot
        is_sentence = text.endswith((".", "?", "!")) and "," not in text
        return None if is_sentence or text.isupper() or text.startswith("The ") else Ballot()

    def _without_noise(self, text: str) -> str:
        return " ".join(any_of(self.profile.voter_noise).sub("", text).split())

    def ranked(self, text: str) -> list[Label]:
        """`Senator A Deputy B`, or `Councillors A, B and C`, where a title holds until the next."""
        text = self._without_noise(text).rstrip(".")
        starts = [found.start() for found in self.labels.starts_with_rank.finditer(text)]
        if not starts or (starts[0] and not self.labels.read(text.partition(",")[0])):
            return []
        voters = []
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            entry = text[start:end].strip(" ,;").removesuffix(" and")
            whole = self.labels.read(entry)
            if whole and ((whole.seat and " of " in entry) or not _BETWEEN_NAMES.search(entry)):
                voters.append(whole)
                continue
            rank, _, names = entry.partition(" ")
            listed = (self.labels.read(f"{rank} {name}") for name in _SEPARATOR.split(names))
            voters += [voter for voter in listed if voter]
        return voters

    def _unranked(self, printed: str, text: str, is_run_on: bool) -> Ballot | None:
        """Only `Pell, Nora`, a title or a run of commas shows that a line is names. Any other needs the totals."""
        entries = [entry for entry in _BETWEEN_NAMES.split(text) if entry]
        if ";" in text:
            entries = [entry.strip() for entry in text.split(";") if entry.strip()]
        elif len(entries) == 2 and not is_run_on and (voter := self._surname_first(printed, text)):
            return Ballot(voters=[voter])
        voters = [voter for entry in entries if (voter := self._surname_first(entry, entry) or self._name(entry))]
        if not voters or 2 * len(voters) < len(entries):
            return None
        is_bare = len(entries) < 3 and not is_run_on and not voters[0].title
        if is_bare and (printed.startswith("The ") or len(voters[0].name.split()) > _MOST_WORDS_IN_A_BARE_NAME):
            return None
        return Ballot(voters=voters, is_unsure=is_bare)

    def _surname_first(self, printed: str, text: str) -> Label | None:
        found = _SURNAME_FIRST.fullmatch(_without_stop(text)) if self.profile.surname_first else None
        if not found:
            return None
        return self._voter(printed, f"{found['given']} {found['surname']}{found['notes'] or ''}")

    def _name(self, entry: str) -> Label | None:
        found = _INITIALS_LAST.fullmatch(entry)
        name = f"{found['titles']}{found['initials']} {found['surname']}" if found else _without_stop(entry)
        return self._voter(entry, name)

    def _voter(self, printed: str, name: str) -> Label | None:
        voter = self.labels.read(name, True)
        if not voter or not voter.name:  # a surname can be a title too
            return Label(printed, "member", name) if name.isalpha() and name.istitle() else None
        return Label(printed, "member", voter.name, voter.rank, voter.seat, title=voter.title, party=voter.party)


def _without_stop(text: str) -> str:
    """An initial keeps its own."""
    return text if text[-2:-1].isupper() else text.removesuffix(".")
