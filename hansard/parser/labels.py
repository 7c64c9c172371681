"""The grammar of a speaker's label: `Deputy A.B. Name of Seat (Office)`, `The Speaker (Hon. A Name)` and their kin."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

import regex

from hansard.parliaments.profile import Profile, any_of, either
from hansard.record.sitting import Label, Role
from hansard.record.words import fold

LONGEST_LABEL = 400

_NOTE = regex.compile(r"\((?P<note>(?:[^()]++|\([^()]*+\))*+)(?:\)|$)")
_ARTICLE = regex.compile(r"(?:(?:the|mr|madame?|mdm|hon)\.? )+", regex.I)
_INITIALS = regex.compile(r"(?:\p{Lu}(?:[.,]+ ?| ))+")
_GLUED_OF = regex.compile(r"(?<= )of(?=\p{Lu})|(?<=\p{Ll})of(?= St\b)")
_LOWER_INITIAL = regex.compile(r"(?<=\p{Lu}\.)\p{Ll}(?=\.)|(?<= )\p{Ll}(?=\.\p{Lu}\.)")
_SMALL_WORDS = frozenset(("of", "for", "and", "the", "to", "in", "on", "at", "des", "de", "du", "la", "et", "with"))
_OFFICE_TAIL = regex.compile(r" ?[-–—] ?rapporteur\W*$", regex.I)


class LabelReader:
    """Reads labels by one profile. Most labels recur, so each is worked out once."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.ranks = {fold(spelling): spellings[0] for spellings in profile.ranks for spelling in spellings}
        self.seats = {_seat_key(seat): seat for seat in profile.seats}
        self.minister_titles = {fold(title) for title in profile.minister_titles}
        ranks = _any_word(spelling for spellings in profile.ranks for spelling in spellings)
        # A one-letter title counts only with its stop and before a forename, or it would swallow an initial.
        titles = _any_word(title for title in profile.titles if len(title) > 1)
        letters = _any_word(title for title in profile.titles if len(title) == 1)
        word = r"(?:\p{Ll}{1,2}['’])?\p{Lu}[\p{L}'’-]*+(?:(?<=\b\p{L}{1,4})\.)?"
        particle = _any_word(profile.particles)
        self.starts_with_rank = regex.compile(rf"(?:(?i:the) )?{ranks}\b")
        self.person = regex.compile(
            rf"""(?:(?i:the)\ )?
            (?: (?P<title>{ranks}|{titles}) (?:\.\ ?|\ ) | ^(?P<title>{letters})\.\ (?=\p{{Lu}}\p{{Ll}}+\ ) )*+
            (?P<name> (?:(?:\p{{Lu}}[.,]+\ ?|{word}\ ?|{particle}\ )){{0,8}} {word} )
            (?: (?:,\ ?(?:\p{{Lu}}\p{{L}}{{0,3}}\.\ ?){{1,5}})* ,?\ ?of\ (?P<seat>.+)   # honours, then the seat
              | (?:,\ ?(?:\p{{Lu}}\p{{L}}{{0,3}}\.\ ?){{1,5}})* (?:(?:,\ ?|\ [-–—]\ )(?P<office>.+))? )""",
            regex.VERBOSE,
        )
        self.titled = regex.compile(rf"(?:{titles}\.? )++(?P<name>(?:[\w.'’\"“”-]+ ){{0,4}}\p{{Lu}}[\w'’-]+)")
        small = either(map(re.escape, sorted(_SMALL_WORDS | {"hon", "honourable", *profile.particles})))
        # Most text before a colon is prose, and three lower-case words outside brackets show it at little cost.
        self.prose = re.compile(rf"[A-Z](?>[^(\[]*? (?!{small}\b)[a-z]{{2}}){{3}}")
        self.glued_rank = regex.compile(rf"^{ranks}(?=\p{{Lu}}\.)")
        self.bare_presiding = regex.compile(rf",? ((?i:{either(profile.presiding)}))$")
        seats = either(regex.escape(seat).replace(r"\.\ ", r"\.? ?") for seat in profile.seats)
        self.before_seat = regex.compile(
            rf"(?P<holder>{ranks} .+?\p{{Ll}})(?<! of|and),?(?: (?:of|if|or|o|for|the|[Pp]arish))* "
            rf"(?P<seat>{seats})(?: No\.? ?\d)?"
        )
        self.short_form = regex.compile(rf"(?:(?i:the) )?(?P<rank>{ranks}) (?i:of|for) (?P<seat>.+)")
        self.honours = regex.compile(rf"(?<=\w\.?)(?:,? ?(?<![\w.]){either(profile.honours)})(?=$|[ ,(])")
        self.read = lru_cache(maxsize=1 << 14)(self._read)

    def _read(self, printed: str, untitled: bool = False) -> Label | None:
        """The label that this text is, if any. `untitled` admits a bare name, which only bold can vouch for."""
        if not printed or len(printed) > LONGEST_LABEL or not printed[0].isalpha() or self.prose.match(printed):
            return None
        text = _GLUED_OF.sub(" of ", self.honours.sub("", printed)).replace("[", "(").replace("]", ")")
        text = self.bare_presiding.sub(r" (\1)", text)
        notes = [note["note"].strip() for note in _NOTE.finditer(text)]
        head, *between = (" ".join(part.split()) for part in _NOTE.sub("\n", text).split("\n"))
        if any(part.strip(" .,)") for part in between):
            return None
        head = _OFFICE_TAIL.sub("", head.replace(" ,", ",").strip(" ,"))
        head = self._without_slips(self._recase(head) if head.isupper() or head.islower() else head)
        label = (
            self._chamber_office(printed, head, notes)
            or self._short_form(printed, head, notes)
            or self._other_office(printed, head, notes)
            or (self._chair_by_surname(printed, head) if untitled else None)
            or self._person(printed, head, notes, untitled)
            or (self._unusual_name(printed, head) if untitled else None)
        )
        if label and any(any_of(self.profile.presiding, True).fullmatch(note) for note in notes):
            return Label(printed, "chair", label.name, label.rank, label.seat, label.office)
        return label

    def _without_slips(self, head: str) -> str:
        """Mend what stands between a title and its initials, among the initials, and before a known seat."""
        if not self.profile.initials:
            return head
        head = self.glued_rank.sub(r"\g<0> ", head).replace(".-", ".")
        head = _LOWER_INITIAL.sub(lambda letter: letter[0].upper(), head)
        found = None if self._seat_is_known(head) else self.before_seat.fullmatch(head)
        return f"{found['holder']} of {found['seat']}" if found else head

    def _seat_is_known(self, head: str) -> bool:
        return _seat_key(head.partition(" of ")[2]) in self.seats and " of of " not in head

    def unreadable(self, printed: str) -> Label | None:
        """A member's label that is too garbled to give a name. It still marks a change of speaker."""
        words = printed.partition("(")[0].split()
        lower = sum(word.islower() and word not in _SMALL_WORDS for word in words)
        fits = self.starts_with_rank.match(printed) and len(words) <= 10 and lower <= 1
        return Label(printed, "member", office=printed) if fits else None

    def _role_of(self, office: str) -> Role | None:
        bare = _ARTICLE.sub("", office, count=1) if _ARTICLE.match(office) else office
        if any_of(self.profile.chairs, True).fullmatch(bare):
            return "chair"
        return "officer" if any_of(self.profile.officers, True).fullmatch(bare) else None

    def _is_office(self, text: str) -> bool:
        bare = text[4:] if text[:4].lower() == "the " else text
        return bool(any_of(self.profile.offices).fullmatch(bare)) and _in_title_case(bare)

    def _chamber_office(self, printed: str, head: str, notes: list[str]) -> Label | None:
        if any_of(self.profile.voices, True).fullmatch(head):
            return Label(printed, "other", office=head)
        role = self._role_of(head)
        return self._office_holder(printed, role, head, notes) if role else None

    def _chair_by_surname(self, printed: str, head: str) -> Label | None:
        office, _, surname = head.rpartition(" ")
        fits = surname.istitle() and self._role_of(office) == "chair"
        return Label(printed, "chair", surname, office=office) if fits else None

    def _other_office(self, printed: str, head: str, notes: list[str]) -> Label | None:
        if not self._is_office(head) or (self._person(head, head, [], False) and not head.endswith("Minister")):
            return None
        return self._office_holder(printed, "member", head, notes)

    def _office_holder(self, printed: str, role: Role, office: str, notes: list[str]) -> Label:
        minister = role == "member"
        for untitled in (False, True) if role != "member" else (False,):
            for note in notes:
                holder = self.read(note, untitled)
                if holder and holder.name and (not untitled or " " in holder.name):
                    return Label(printed, role, holder.name, holder.rank, holder.seat, office, minister)
        return Label(printed, role, office=office, minister=minister)

    def _short_form(self, printed: str, head: str, notes: list[str]) -> Label | None:
        found = self.short_form.fullmatch(head)
        if not found or not (seat := self._seat(found["seat"])):
            return None
        office = self._office_in(notes)
        return Label(printed, "member", "", self.ranks[fold(found["rank"])], seat, office, bool(office))

    def _person(self, printed: str, head: str, notes: list[str], untitled: bool) -> Label | None:
        found = self.person.fullmatch(head)
        if not found:
            return None
        titles = [fold(title) for title in found.captures("title")]
        if not titles and (not untitled or fold(head).split()[0] in ("the", "in")):
            return None
        seat = self._seat(found["seat"]) if found["seat"] else ""
        named_office = found["office"] or ""
        if (found["seat"] and not seat) or (named_office and not self._office_in([named_office])):
            return None
        rank = next((self.ranks[title] for title in reversed(titles) if title in self.ranks), "")
        office = self._office_in([named_office, *notes])
        role: Role = "member" if rank else self._role_of(office) or self.profile.unranked_role
        minister = role == "member" and (bool(office) or not self.minister_titles.isdisjoint(titles))
        return Label(printed, role, _tidy_name(found["name"]), rank, seat, office, minister)

    def _unusual_name(self, printed: str, head: str) -> Label | None:
        """A title and then a short name that the grammar does not know, such as one with an unlisted particle."""
        found = self.titled.fullmatch(head)
        return Label(printed, self.profile.unranked_role, found["name"]) if found else None

    def _office_in(self, notes: list[str]) -> str:
        offices = (_OFFICE_TAIL.sub("", note) for note in notes)
        return next((office for office in offices if self._role_of(office) or self._is_office(office)), "")

    def _seat(self, text: str) -> str:
        """The profile's spelling of a seat; an unlisted one as printed; nothing if it reads as prose."""
        if known := self.seats.get(_seat_key(text)):
            return known
        if near := get_close_matches(_seat_key(text), self.seats, 1, 0.87):
            return self.seats[near[0]] if len(text.split()) == len(self.seats[near[0]].split()) else ""
        words = text.split()
        plausible = len(words) <= 8 and _in_title_case(text) and "the" not in words and words[-1][0].isupper()
        return text if plausible else ""

    def _recase(self, shouted: str) -> str:
        small = _SMALL_WORDS | set(self.profile.particles) - {"le"}
        first, *rest = shouted.title().split()
        recased = " ".join([first, *(word.lower() if word.lower() in small else word for word in rest)])
        return regex.sub(r"(?<=\bMc)\p{Ll}", lambda letter: letter[0].upper(), recased)


@lru_cache(maxsize=16)
def label_reader(profile: Profile) -> LabelReader:
    return LabelReader(profile)


def _any_word(words: Iterable[str]) -> str:
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    spelt = (regex.escape(word).replace("’", "['’]") for word in longest_first)
    return f"(?i:{either(spelt)})"


def _seat_key(seat: str) -> str:
    return "".join(word for word in fold(seat).replace("saint ", "st ").split() if word != "and")


def _in_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS or len(word) == 1 for word in text.split())


def _tidy_name(name: str) -> str:
    """`R, T.Name`, `R. T Name` and `R.T. Name.` are all `R.T. Name`."""
    initials = _INITIALS.match(name)
    if initials and initials.end() < len(name):
        name = "".join(f"{letter}." for letter in initials[0] if letter.isalpha()) + " " + name[initials.end() :]
    return name.rstrip(". ")
