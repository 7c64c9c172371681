"""The grammar of labels that give a rank, initials and a seat: `Deputy A.B. Name of Seat (Office)`."""

import re

import regex
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.labels.brackets import split_notes
from hansard.parser.labels.grammar import LONGEST_LABEL, SMALL_WORDS, LabelReader, any_word, tidy_name
from hansard.parser.labels.spelling import Spelling
from hansard.record.sitting import Label, Role
from hansard.record.words import fold

_LOWER_INITIAL = regex.compile(r"(?<=\p{Lu}\.)\p{Ll}(?=\.)|(?<= )\p{Ll}(?=\.\p{Lu}\.)")
_STRAY_SPACE = re.compile(r" (?=[,.’](?: |s\b|[A-Z]|$))|(?<=[a-z]-) (?=[A-Z])|(?<=[a-z]) (?=-[A-Z])")
_OFFICE_TAIL = regex.compile(r" ?[-–—,] ?rapporteur\W*$", regex.I)
_INITIALS_FIRST = regex.compile(r"(?:\p{Lu}\. ?)+\p{L}{2}")
_INITIALS = regex.compile(r" \p{Lu}\.")
# An `of` before initials or before nothing, and a space that has cut a letter or two off a surname.
_SLIP_IN_A_NAME = regex.compile(
    r" of(?= \p{Lu}\.|$)|(?<=\p{Ll}) (?=(?!(?:o[fnr]|to|i[fs]|a[st]?|by|[dl][aeu])\b)\p{Ll}{1,2}(?: of |$))"
)
_BEFORE_AN_OFFICE = re.compile(r"(?:,| [-–—])? (?=[A-Zt])")
_LIKE_ENOUGH = 84  # of 100: about one slip in seven letters


class InitialsReader(LabelReader):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.seats = {_seat_key(seat): seat for seat in profile.seats}
        ranks, titles = self.any_rank, any_word(title for title in profile.titles if len(title) > 1)
        word = r"(?:\p{Ll}{1,2}['’])?\p{Lu}[\p{L}'’-]*+(?:(?<=\b\p{L}{1,4})\.)?"
        honours = r"(?:,\ ?(?:\p{Lu}\p{L}{0,3}\.\ ?){1,5})*"
        self.person = regex.compile(
            rf"""(?:(?i:the)\ )?
            (?: (?P<title>{ranks}|{titles}) (?:\.\ ?|\ ) )*+
            (?P<name> (?:(?:\p{{Lu}}[.,]+\ ?|{word}\ ?|{any_word(profile.particles)}\ )){{0,8}} {word} )
            {honours} (?: ,?\ ?of\ (?P<seat>.+?) )? (?: (?:,\ ?|\ [-–—]\ )(?P<office>(?!St\b).+) )?""",
            regex.VERBOSE,
        )
        small = either(map(re.escape, sorted(self.small_words | {"hon", "honourable"})))
        # Most text before a colon is prose, and three lower-case words outside brackets show it at little cost.
        self.prose = re.compile(rf"[A-Z](?>[^(\[]*? (?!{small}\b)[a-z]{{2}}){{3}}")
        self.spelling = Spelling(profile)
        offices = either(profile.offices + profile.officers)
        self.starts_with_office = re.compile(rf"(?:the )?{offices}(?!\w)", re.I).match
        self.bare_presiding = regex.compile(rf",? ((?i:{either(profile.presiding)}))$")
        self.short_form = regex.compile(rf"(?:(?i:the) )?(?P<rank>{ranks}) (?i:of|for) (?P<seat>.+)")

    def _read(self, printed: str, untitled: bool = False) -> Label | None:
        if not printed or len(printed) > LONGEST_LABEL or not printed[0].isalpha() or self.prose.match(printed):
            return None
        text = self.honours.sub("", _STRAY_SPACE.sub("", printed))
        (head, *between), notes = split_notes(self.bare_presiding.sub(r" (\1)", text))
        after_notes = " ".join(between).strip(" .,)")
        if after_notes and not after_notes.startswith("of "):
            return None
        head = self.spelling.mended(_OFFICE_TAIL.sub("", f"{head} {after_notes}".strip(" ,")))
        if head.isupper() or head.islower():
            head = self.spelling.mended(self.recase(head.upper()))
        label = self._with_notes(printed, head, [self.spelling.mended(note) for note in notes], untitled)
        return replace(label, role="chair") if label and any(map(self.is_presiding, notes)) else label

    def _with_notes(self, printed: str, head: str, notes: list[str], untitled: bool) -> Label | None:
        if office := self._chamber_office(printed, head, notes) or self._other_office(printed, head, notes):
            return office
        head, own_office = self._without_office(head)
        head, notes = self._without_slips(head), [*own_office, *notes]
        return self._short_form(printed, head, notes) or self._person(printed, head, notes, untitled)

    def _without_office(self, head: str) -> tuple[str, list[str]]:
        """An office after a comma, or one that has lost its bracket, is a note like any other."""
        for gap in _BEFORE_AN_OFFICE.finditer(head):
            holder, office = head[: gap.start()], head[gap.end() :]
            is_whole = " " in holder.removeprefix("The ") and holder.rpartition(" ")[2] not in SMALL_WORDS
            is_set_off = gap[0] != " " or (self._is_office(office) and not holder.endswith("."))
            if is_whole and is_set_off and self._office_in([office]):
                return holder, [office]
        return head, []

    def _without_slips(self, head: str) -> str:
        """Mend a seat by its likeness to a known one, and what stands among the initials."""
        words = _LOWER_INITIAL.sub(lambda letter: letter[0].upper(), head.replace(".-", ".")).split()
        words = _SLIP_IN_A_NAME.sub("", " ".join(words)).split() if _INITIALS.search(head) else words
        head = " ".join(words)
        if not self.starts_with_rank.match(head) or _seat_key(head.partition(" of ")[2]) in self.seats:
            return head.replace(" of of ", " of ")
        return self._with_seat_mended(words) or head

    def _with_seat_mended(self, words: list[str]) -> str:
        """The label with `of` before its seat, where its last words are like one, whatever stands before them."""
        words = words[:-2] if words[-2:-1] == ["No."] else words[:-1] if re.fullmatch(r"No\.?\d", words[-1]) else words
        named = 2 if words[0] == "The" else 1
        scored = ((self._like_a_seat(" ".join(words[at:])), at) for at in range(max(named, len(words) - 8), len(words)))
        (score, seat), at = max(scored, key=lambda pair: (pair[0][0] * len(pair[0][1]), pair[1]), default=((0, ""), 0))
        if not score:
            return ""
        holder = words[:at]
        while len(holder) > named and holder[-1].lower() in ("of", "if", "or", "o", "f", "for", "the", "parish", "off"):
            holder.pop()
        is_whole = len(holder) == named or holder[-1].rstrip(",")[-1:].islower()
        is_prose = any(word.islower() and word not in self.profile.particles for word in holder[named:])
        is_a_surname = len(holder) == at and _seat_key(seat) == "st" + _seat_key(" ".join(words[at:]))
        return f"{' '.join(holder).rstrip(',')} of {seat}" if is_whole and not (is_prose or is_a_surname) else ""

    def _like_a_seat(self, text: str) -> tuple[float, str]:
        """How like the nearest seat this is, and that seat. A seat with a word of prose after it is none."""
        last = text.rpartition(" ")[2]
        near = process.extractOne(_seat_key(text), list(self.seats), scorer=fuzz.ratio, score_cutoff=_LIKE_ENOUGH)
        is_prose = near and last.islower() and near[1] < 100
        return (near[1], self.seats[near[0]]) if near and not is_prose else (0, "")

    def may_be_label(self, printed: str) -> bool:
        """It starts as a member's label does and is no prose, though it may be too garbled to give a name."""
        words = self.spelling.mended(printed.partition("(")[0]).split()
        after_rank = " ".join(words[1:])
        starts = self.starts_with_rank.match(" ".join(words)) or _INITIALS_FIRST.match(after_rank)
        prose = [word for word in words if word.islower() and word not in self.small_words]
        return bool(starts) and len(words) <= 14 and len(prose) <= 1

    def _is_office(self, text: str) -> bool:
        bare = text[4:] if text[:4].lower() == "the " else text
        return bool(any_of(self.profile.offices).fullmatch(bare)) and _in_title_case(bare)

    def _chamber_office(self, printed: str, head: str, notes: list[str]) -> Label | None:
        if self.is_voice(head):
            return Label(printed, "other", office=head)
        role = self.role_of(head)
        return self._office_holder(printed, role, head, notes) if role else None

    def _other_office(self, printed: str, head: str, notes: list[str]) -> Label | None:
        is_whole = head.endswith("Minister") or "," in head or not SMALL_WORDS.isdisjoint(head.split())
        if (
            not is_whole
            or not self._is_office(head)
            or (self._person(head, head, [], False) and not head.endswith("Minister"))
        ):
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
        office, has_initials = self._office_in(notes), _INITIALS_FIRST.match(head)
        lacks_only_rank = not titles and has_initials and (untitled or self._is_listed(found["seat"]))
        is_vouched = (untitled and fold(head).split()[0] not in ("the", "in")) or (has_initials and office)
        if not (titles or lacks_only_rank or is_vouched):
            return None
        rank = next((self.ranks[title] for title in reversed(titles) if title in self.ranks), "")
        name, seat, named_office = tidy_name(found["name"]), self._seat(found["seat"] or ""), found["office"] or ""
        if named_office and (whole := self.seats.get(_seat_key(f"{found['seat']} {named_office}"))):
            seat, named_office = whole, ""
        is_a_visitors = not rank and " " in name and _in_title_case(named_office)
        if (found["seat"] and not seat) or (named_office and not is_a_visitors) or self._holds_a_rank(name):
            return None
        is_member = lacks_only_rank or (not titles and has_initials)
        role: Role = (
            "member" if rank else self.role_of(office) or ("member" if is_member else self.profile.unranked_role)
        )
        if role == "other" and seat and "." not in name:
            name, seat = f"{name} of {seat}", ""  # a peer's or a prince's place is part of the name
        minister = role == "member" and (bool(office) or not self.minister_titles.isdisjoint(titles))
        title = " ".join(one for one in found.captures("title") if fold(one) not in self.ranks)
        return Label(printed, role, name, rank, seat, office, minister, title)

    def _is_listed(self, seat: str | None) -> bool:
        return bool(seat and self._like_a_seat(seat)[1])

    def _holds_a_rank(self, name: str) -> bool:
        """Then it is two people, or a sentence and a label."""
        return any(word in self.ranks for word in fold(name).split()[:-1])

    def _office_in(self, notes: list[str]) -> str:
        offices = (_OFFICE_TAIL.sub("", note) for note in notes)
        return next((office for office in offices if self.role_of(office) or self._is_office(office)), "")

    def _seat(self, text: str) -> str:
        """The profile's spelling of a seat; an unlisted one as printed; nothing if it reads as prose."""
        if known := self._like_a_seat(text)[1] or self.seats.get(_seat_key(f"St. {text}")):
            return known
        words = text.split()
        plausible = 0 < len(words) <= 8 and _in_title_case(text) and "the" not in words and words[-1][0].isupper()
        return text if plausible else ""


def _seat_key(seat: str) -> str:
    return "".join(word for word in fold(seat).replace("saint ", "st ").split() if word != "and")


def _in_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in SMALL_WORDS or len(word) == 1 for word in text.split())
