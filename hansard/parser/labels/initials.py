"""The grammar of labels that give a rank, initials and a seat: `Deputy A.B. Name of Seat (Office)`."""

import re

import regex
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.labels.brackets import split_notes
from hansard.parser.labels.grammar import LONGEST_LABEL, SMALL_WORDS, LabelReader, any_word, tidy_name
from hansard.record.sitting import Label, Role
from hansard.record.words import fold

_GLUED_OF = regex.compile(r"(?<= )of(?=\p{Lu})|(?<=\p{Ll})of(?= St\b)")
_LOWER_INITIAL = regex.compile(r"(?<=\p{Lu}\.)\p{Ll}(?=\.)|(?<= )\p{Ll}(?=\.\p{Lu}\.)")
_STRAY_SPACE = re.compile(r" (?=[,.’](?: |s\b|[A-Z]|$))|(?<=[a-z]-) (?=[A-Z])|(?<=[a-z]) (?=-[A-Z])")
_OFFICE_TAIL = regex.compile(r" ?[-–—,] ?rapporteur\W*$", regex.I)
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
        self.glued_rank = regex.compile(rf"^{ranks}(?=\p{{Lu}}\.)")
        self.bare_presiding = regex.compile(rf",? ((?i:{either(profile.presiding)}))$")
        self.short_form = regex.compile(rf"(?:(?i:the) )?(?P<rank>{ranks}) (?i:of|for) (?P<seat>.+)")

    def _read(self, printed: str, untitled: bool = False) -> Label | None:
        if not printed or len(printed) > LONGEST_LABEL or not printed[0].isalpha() or self.prose.match(printed):
            return None
        text = _GLUED_OF.sub(" of ", self.honours.sub("", _STRAY_SPACE.sub("", printed)))
        (head, *between), notes = split_notes(self.bare_presiding.sub(r" (\1)", text))
        if any(part.strip(" .,)") for part in between):
            return None
        head = _OFFICE_TAIL.sub("", head.strip(" ,"))
        head = self._without_slips(self.recase(head.upper()) if head.isupper() or head.islower() else head)
        label = (
            self._chamber_office(printed, head, notes)
            or self._short_form(printed, head, notes)
            or self._other_office(printed, head, notes)
            or self._person(printed, head, notes, untitled)
        )
        return replace(label, role="chair") if label and any(map(self.is_presiding, notes)) else label

    def _without_slips(self, head: str) -> str:
        """Mend a rank or a seat by its likeness to a known one, and what stands among the initials."""
        head = self.glued_rank.sub(r"\g<0> ", head).replace(".-", ".")
        words = _LOWER_INITIAL.sub(lambda letter: letter[0].upper(), head).split()
        words = self._with_rank_mended(words)
        head = " ".join(words)
        if not self.starts_with_rank.match(head) or _seat_key(head.partition(" of ")[2]) in self.seats:
            return head.replace(" of of ", " of ")
        return self._with_seat_mended(words) or head

    def _with_rank_mended(self, words: list[str]) -> list[str]:
        """`Depty A.B. Name` and `Conn étable of Seat`. Initials or `of` must follow, so that no prose is mended."""
        start = int(words[:1] == ["The"])
        for end in (start + 1, start + 2):
            follows = words[end : end + 1]
            if follows and (follows[0] == "of" or follows[0][1:2] == "."):
                near = process.extractOne(
                    fold("".join(words[start:end])), list(self.ranks), scorer=fuzz.ratio, score_cutoff=80
                )
                if near and not words[end - 1].endswith("s") and fold(words[start]) not in self.ranks:
                    return [*words[:start], self.ranks[near[0]], *words[end:]]
        return words

    def _with_seat_mended(self, words: list[str]) -> str:
        """The label with `of` before its seat, where its last words are like one, whatever stands before them."""
        words = words[:-2] if words[-2:-1] == ["No."] else words[:-1] if re.fullmatch(r"No\.?\d", words[-1]) else words
        named = 2 if words[0] == "The" else 1
        scored = ((self._like_a_seat(" ".join(words[at:])), at) for at in range(max(named, len(words) - 8), len(words)))
        (score, seat), at = max(scored, key=lambda pair: (pair[0][0] * len(pair[0][1]), pair[1]), default=((0, ""), 0))
        holder = words[:at]
        while len(holder) > named and holder[-1].lower() in ("of", "if", "or", "o", "f", "for", "the", "parish", "off"):
            holder.pop()
        is_whole = len(holder) == named or holder[-1].rstrip(",")[-1:].islower()
        is_prose = any(word.islower() and word not in self.profile.particles for word in holder[named:])
        return f"{' '.join(holder).rstrip(',')} of {seat}" if score and is_whole and not is_prose else ""

    def _like_a_seat(self, text: str) -> tuple[float, str]:
        """How like the nearest seat this is, and that seat. A seat with a word of prose after it is none."""
        last = text.rpartition(" ")[2]
        near = process.extractOne(_seat_key(text), list(self.seats), scorer=fuzz.ratio, score_cutoff=_LIKE_ENOUGH)
        is_prose = near and last.islower() and near[1] < 100
        return (near[1], self.seats[near[0]]) if near and not is_prose else (0, "")

    def unreadable(self, printed: str) -> Label | None:
        """A member's label that is too garbled to give a name. It still marks a change of speaker."""
        words = printed.partition("(")[0].split()
        lower = sum(word.islower() and word not in SMALL_WORDS for word in words)
        fits = self.starts_with_rank.match(printed) and len(words) <= 10 and lower <= 1
        return Label(printed, "member", office=printed) if fits else None

    def _is_office(self, text: str) -> bool:
        bare = text[4:] if text[:4].lower() == "the " else text
        return bool(any_of(self.profile.offices).fullmatch(bare)) and _in_title_case(bare)

    def _chamber_office(self, printed: str, head: str, notes: list[str]) -> Label | None:
        if self.is_voice(head):
            return Label(printed, "other", office=head)
        role = self.role_of(head)
        return self._office_holder(printed, role, head, notes) if role else None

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
        if named_office and (whole := self.seats.get(_seat_key(f"{found['seat']} {named_office}"))):
            seat, named_office = whole, ""
        if (found["seat"] and not seat) or (named_office and not self._office_in([named_office])):
            return None
        rank = next((self.ranks[title] for title in reversed(titles) if title in self.ranks), "")
        office = self._office_in([named_office, *notes])
        role: Role = "member" if rank else self.role_of(office) or self.profile.unranked_role
        minister = role == "member" and (bool(office) or not self.minister_titles.isdisjoint(titles))
        title = " ".join(one for one in found.captures("title") if fold(one) not in self.ranks)
        return Label(printed, role, tidy_name(found["name"]), rank, seat, office, minister, title)

    def _office_in(self, notes: list[str]) -> str:
        offices = (_OFFICE_TAIL.sub("", note) for note in notes)
        return next((office for office in offices if self.role_of(office) or self._is_office(office)), "")

    def _seat(self, text: str) -> str:
        """The profile's spelling of a seat; an unlisted one as printed; nothing if it reads as prose."""
        if known := self._like_a_seat(text)[1]:
            return known
        words = text.split()
        plausible = len(words) <= 8 and _in_title_case(text) and "the" not in words and words[-1][0].isupper()
        return text if plausible else ""


def _seat_key(seat: str) -> str:
    return "".join(word for word in fold(seat).replace("saint ", "st ").split() if word != "and")


def _in_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in SMALL_WORDS or len(word) == 1 for word in text.split())
