"""A label's parts in any order: titles, name, office, holder, seat, party and time."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex
from msgspec.structs import replace

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels.brackets import in_one_script, split_notes
from hansard.parser.labels.grammar import LONGEST_LABEL, LabelReader, any_word, tidy_name
from hansard.record.sitting import Label, Role
from hansard.record.words import fold

_MARKS = " *†‡+#•·«»–—-,;"
_PARTING = re.compile(r" ?[,;] ?| [-–—/] |—")
_NOTE_PARTING = re.compile(r" ?(?:[,;—]|--) ?| [-–] ")
_REMARKS = re.compile(r"(?:(?<=[a-z]{3})\. (?:\w+/)?[A-Z]{2,} [-–] |(?<= [A-Z]{2})\. [A-Z][a-z]+ [a-z]).*")  # in a note
_NAME_WORD = regex.compile(r"[\"“‘ʻ'@!/|≠]{0,2}(?:\p{Ll}{1,3}['’-])?[\p{Lu}\p{Lo}][\p{L}\p{M}\p{Cf}'’‘ʻ`\"”./:-]*+|@")
_NEVER_IN_A_NAME = frozenset(
    "for and the in on at to with or is was has had did can may not a an by as so if but who".split()
)
_ACRONYM = regex.compile(r"(?:\p{Lu}\p{Ll}+/)?\p{Lu}(?:[.&]?\p{Lu}){1,5}\.?(?:[-/ ]\p{Lu}{1,5})?")
_MANNER = re.compile(
    r"(?i:in|on|by|via|through|from|en|au nom)\b|[a-z\d]|No\. ?[A-Z/]*\d"
    r"|.*\b(?i:speech|translat\w+|video|virtual\w*|question|cont[’']?d|continued)\b"
)
_TO_OR_FOR_ANOTHER = re.compile(r",? (?:to the|on behalf of(?: the)?|for) [A-Z]|,? (?:replied|continuing|asked|moved)$")
_STANDING_IN = re.compile(r"(?i:for|on behalf of|k\.n\.y\.?) ")
_INITIAL = re.compile(r"[A-Z](?:\.(?: ?[A-Z]\.)?)?")
_BARE_INITIALS = re.compile(r"^(?!NG )[B-DF-HJ-NP-TV-XZ]{2,3}(?= \w)")  # with a vowel, it may be a surname
_TITLE_INSIDE = re.compile(r"(?<= )(?:Mrs?|Ms|Dr)\.? (?=[A-Z])")
_JUNIOR = re.compile(r", ([JS]n?r)\b")
_PRONOUN = re.compile(r"\b(?:I(?=['’]| [a-z])|you|we|me|us)\b")
_IS_A_TITLE = re.compile(r"\d{2}|^\w+['’]s? (?!Office)")  # of an item, such as `Minister's Statement 12`
_LETTERS_AFTER = regex.compile(r"(?: (?:\p{Lu}\.){2,5})+$")
_MISREAD = re.compile(r"(?<=[A-Z])[015](?![\d)])|(?<![\d(])[015](?=[A-Z])")  # by a scanner
_LETTERS_MEANT = {"0": "O", "1": "I", "5": "S"}
_MOST_NAME_WORDS = 10
_MOST_WORDS_OF_A_LINEAGE = 24
_NEVER_FIRST = frozenset(
    """I We You It This That These The In On At As If And But So For From To By With Of My Our Your Dear Now When
    Yes No""".split()
)


class PartsReader(LabelReader):
    def __init__(self, profile: Profile, learned_titles: frozenset[str] = frozenset()) -> None:
        super().__init__(profile)
        # A one-letter title counts only before a forename, or it would swallow an initial.
        titles = any_word({*(title for title in profile.titles if len(title) > 1), *learned_titles})
        letters = any_word(title for title in profile.titles if len(title) == 1)
        self.peerages = {fold(title) for title in profile.peerages}
        title = rf"(?P<title>{self.any_rank}|{any_word(profile.peerages)}|{titles})"
        self.titles = regex.compile(
            rf"""(?:(?i:the)\ )?
            (?: {title} (?:[.,]\ ?|\ |$|\.?-(?={titles}\b)) (?:(?i:the)\ )?
              | ^(?P<title>{letters})\.\ (?=\p{{Lu}}\p{{Ll}}+\ |l[ea]\ ) )*+""",
            regex.VERBOSE,
        )
        self._split_titles = lru_cache(maxsize=1 << 12)(self._titles_and_rest)
        self.misprinted_title = regex.compile(rf"({titles})(?:,|(?<=\p{{Ll}})(?=\p{{Lu}}\p{{Ll}}))")

    def starts_with_title(self, text: str) -> bool:
        return bool(self._split_titles(text)[0])

    def _read(self, printed: str, untitled: bool = False) -> Label | None:
        text = in_one_script(printed.strip(_MARKS)) if len(printed) <= LONGEST_LABEL else ""
        if not text[:1].isalpha() and not text.startswith(("(", "‘", "'")):
            return None
        text = _JUNIOR.sub(r" \1", text)
        if title := self.misprinted_title.match(text):  # with a comma for its stop, or glued to the name
            text = f"{title[1]}{'.' if title[0].endswith(',') else ' '}{text[title.end() :]}"
        text = _MISREAD.sub(lambda figure: _LETTERS_MEANT[figure[0]], text)
        name_starts = len(text) - len(self._split_titles(text)[1])  # where letters such as MP are initials
        outside, notes = split_notes(self.honours.sub("", text, pos=min(name_starts + 1, len(text))))
        # Brackets that come before any name hold more titles, as in `Hon. (Dr.) A. Name`.
        while notes and self._is_only_titles(outside[0]) and (outside[1] or self._is_only_titles(notes[0])):
            outside, notes = [f"{outside[0]} {outside[1]}".strip(), *outside[2:]], notes[1:]
        head = " ".join(filter(None, (part.strip(" ,.") if at else part for at, part in enumerate(outside))))
        is_inside_a_name = self.starts_with_title(outside[0]) and notes and outside[1][:1].isupper()
        notes = notes[1:] if is_inside_a_name else notes  # a nickname
        head, *after = _PARTING.split(head.strip(_MARKS))
        notes = [*filter(self.is_presiding, after), *(_REMARKS.sub("", note) for note in notes if note)]
        after = [part for part in after if part and not self.is_presiding(part)]
        label = (
            self._voice(head, after)
            or self._under_a_party(head, notes)
            or self._office(head, after, notes)
            or self._person(head, after, notes, untitled)
        )
        if label is None and (addressed := _TO_OR_FOR_ANOTHER.search(text)):
            label = self.read(text[: addressed.start()], untitled)
        if label is None:
            return None
        return replace(label, printed=printed, role="chair" if any(map(self.is_presiding, notes)) else label.role)

    def _titles_and_rest(self, text: str) -> tuple[tuple[str, ...], str]:
        found = self.titles.match(text)
        assert found
        return tuple(found.captures("title")), text[found.end() :]

    def _is_only_titles(self, text: str) -> bool:
        titles, rest = self._split_titles(text)
        return bool(titles) and not rest

    def _voice(self, head: str, after: list[str]) -> Label | None:
        return Label("", "other", office=head) if not after and self.is_voice(head.rstrip(".")) else None

    def _under_a_party(self, head: str, notes: list[str]) -> Label | None:
        """A party, with its member in brackets."""
        member = notes and any_of(self.profile.parties, True).fullmatch(head) and self.read(notes[0], True)
        return replace(member, party=head, seat="") if member and " " in member.name else None

    def _chamber_role(self, text: str) -> Role | None:
        rest = self._split_titles(text)[1]
        return self.role_of(text) or (self.role_of(rest) if rest != text else None)

    def _is_office(self, text: str) -> bool:
        bare = self.recase(text).removeprefix("The ").removeprefix("the ")
        prose = sum(word.islower() and len(word) > 3 and word not in self.small_words for word in bare.split())
        offices = any_of(self.profile.offices)
        if bare.partition(" ")[0] in _NEVER_FIRST or _IS_A_TITLE.search(bare) or _PRONOUN.search(bare):
            return False
        return (prose <= 1 or bare[:1].islower()) and bool(offices.fullmatch(bare[:1].upper() + bare[1:]))

    def _office(self, head: str, after: list[str], notes: list[str]) -> Label | None:
        """An office, with its holder if a note or the words after it name one."""
        head = head.rstrip(".")
        titled = (self._holder(part, untitled=False) for part in (*reversed(notes), *after[-1:]))
        holder = next(filter(None, titled), None)
        rest = [part for part in after if not self._holder(part, untitled=False)]
        office, role = ", ".join([head, *rest]), self._chamber_role(head)
        if role and rest:
            if len(rest) == 1 and (named := self._holder(rest[0], untitled=True)) and " " in named.name:
                office, holder = head, holder or named
            elif not holder and not self._is_office(office):
                return None
            else:
                role = None
        elif not role and not holder and (presiding := self._chair_and_name(head)):
            return presiding
        elif not role and not self._names_an_office(head, holder is not None and rest == after):
            return None
        last_note = next((note for note in reversed(notes) if not _MANNER.match(note)), "")
        if not holder and (named := self._holder(last_note, untitled=True)) and " " in named.name:
            holder = named
        office = self.recase(office) if office.isupper() or holder else office
        return replace(holder or Label("", "member"), role=role or "member", office=office, minister=not role)

    def _names_an_office(self, head: str, is_held: bool) -> bool:
        titles, rest = self._split_titles(head)
        is_titled_name = titles and head[:4].lower() != "the "
        may_be_one = head[:1].isalpha() and not head[0].islower() and head.split()[0] not in _NEVER_FIRST - {"The"}
        if is_held and not is_titled_name and may_be_one:
            return True  # whatever it is called, someone holds it
        if titles:
            ends_in_one = self._is_office(head) and not self._is_office(head.rpartition(" ")[0])
            return self._is_office(rest) or ends_in_one or (self._is_office(head) and not self._is_name(rest))
        return self._is_office(head)

    def _holder(self, note: str, untitled: bool) -> Label | None:
        if not note or _MANNER.match(note) or _STANDING_IN.match(note):
            return None
        label = self.read(note, untitled)
        is_person = label and label.name and (label.title or label.rank or not label.office)
        return label if is_person and not any_of(self.profile.parties, True).fullmatch(note) else None

    def _chair_and_name(self, head: str) -> Label | None:
        """`Speaker Name` or `Clerk Name`, with no brackets."""
        words = head.split()
        for end in range(min(len(words) - 1, 4), 0, -1):
            office, name = " ".join(words[:end]), " ".join(words[end:])
            if role := self._chamber_role(office):
                holder = None if words[end].lower() in (*self.small_words, "sir") else self._holder(name, untitled=True)
                return holder and replace(holder, role=role, office=self.recase(office), minister=False)
        return None

    def _person(self, head: str, after: list[str], notes: list[str], untitled: bool) -> Label | None:
        titles, rest = self._split_titles(head)
        if not titles and (not untitled or rest != head):
            return None
        if len(titles) > 1 and not rest and untitled and not notes:  # a surname such as Bishop or Major
            titles, rest = titles[:-1], titles[-1]
        if (
            not titles
            and len(after) == 1
            and " " not in head
            and not self.starts_with_title(after[0])
            and self._is_name(f"{after[0]} {head}")
        ):
            rest, after = f"{after[0]} {head}", []
        if (inner := _TITLE_INSIDE.search(rest)) and self._is_phrase(rest):  # after a heading or an unknown title
            titles, rest = self._split_titles(rest[inner.start() :])
        rest = _BARE_INITIALS.sub(lambda letters: " ".join(letters[0]), rest)
        name, seat = self._name_and_seat(self.recase(_LETTERS_AFTER.sub("", rest)), titles)
        if not (name or seat) or not all(map(self._may_follow_a_name, after)):
            return None
        if notes and " " not in name and _INITIAL.fullmatch(notes[0]):  # which tells namesakes apart
            name = f"{notes[0]} {name}"
        folded = [fold(title) for title in titles]
        rank = next((self.ranks[title] for title in reversed(folded) if title in self.ranks), "")
        title = " ".join(self.recase(title) for title in titles if fold(title) not in self.ranks)
        office, noted_seat, party = self._particulars([*notes, ", ".join(after)])
        held = self.role_of(office) if office else None
        is_a_committees = held == "chair" and office not in notes and "speaker" not in office.lower()
        role: Role = held if held and not is_a_committees else "member" if rank else self.profile.unranked_role
        minister = role == "member" and (bool(office) or not self.minister_titles.isdisjoint(folded))
        return Label("", role, tidy_name(name), rank, seat or noted_seat, office, minister, title, party)

    def _name_and_seat(self, text: str, titles: tuple[str, ...]) -> tuple[str, str]:
        """A peer's `of Somewhere` is part of the name, and anyone else's is the seat. A rank may have only a seat."""
        is_peer = any(fold(title) in self.peerages for title in titles)
        if is_peer and text[:3].lower() == "of ":
            return f"{self.recase(titles[-1])} of {text[3:]}" if self._is_phrase(text[3:]) else "", ""
        if text[:3] == "of " and titles and fold(titles[-1]) in self.ranks:
            return "", text[3:] if self._is_phrase(text[3:]) else ""
        name, _, seat = text.partition(" of ")
        if seat and not (titles and self._is_phrase(seat)):
            return "", ""
        if is_peer:
            return text if self._is_phrase(text) else "", ""
        return (name, seat) if self._is_name(name) else ("", "")

    def _is_name(self, text: str) -> bool:
        return not text.startswith("of ") and self._is_phrase(text) and _NEVER_IN_A_NAME.isdisjoint(text.split())

    def _is_phrase(self, text: str) -> bool:
        """Capitalised words and small ones between them, as in a name or a place."""
        words = text.split()
        most = _MOST_WORDS_OF_A_LINEAGE if " bin" in text else _MOST_NAME_WORDS
        if not 0 < len(words) <= most or words[0] in _NEVER_FIRST or words[-1] in ("I", *self.small_words):
            return False
        links = {*self.small_words, *(word for word in words[1:-1] if len(word) < 3 and word.isalpha())}
        return len(text) > 1 and all(_NAME_WORD.fullmatch(word) or word in links for word in words)

    def _may_follow_a_name(self, part: str) -> bool:
        is_a_place = self._is_phrase(part.rstrip("0123456789 "))
        return is_a_place or self._is_office(part) or part.isupper() or part.lower() == "in reply"

    def _particulars(self, notes: list[str]) -> tuple[str, str, str]:
        """The office, seat and party that a person's notes give."""
        office, party, places = "", "", []
        parties = any_of(self.profile.parties, True)
        for at, part, alone in self._parts_of(notes):
            if parties.fullmatch(part) or (_ACRONYM.fullmatch(part) and not (alone and not at and len(part) > 3)):
                party = party or part
            elif self.role_of(part) or self._is_office(part):
                office = office or part
            elif (
                not office
                and not self.starts_with_title(part)
                and part[:1].isalpha()
                and not part[0].islower()
                and len(part) > 2
            ):
                places.append(self.recase(part))
        return office, ", ".join(places), party

    @staticmethod
    def _parts_of(notes: list[str]) -> Iterator[tuple[int, str, bool]]:
        """Each part of each note that says who the speaker is, with the note's place and whether it has no other."""
        for at, note in enumerate(notes):
            if not _STANDING_IN.match(note) and not (_MANNER.match(note) and not note.startswith("ministre")):
                parts = _NOTE_PARTING.split(note)
                yield from ((at, part, len(parts) == 1) for part in parts if part)


@lru_cache(maxsize=32)
def parts_reader(profile: Profile, learned_titles: frozenset[str]) -> PartsReader:
    return PartsReader(profile, learned_titles)
