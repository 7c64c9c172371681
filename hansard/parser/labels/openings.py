"""The ways in which a paragraph might open with a label. Which of them are labels is for the conventions to say."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

import msgspec

from hansard.parser.labels.grammar import LONGEST_LABEL
from hansard.record.paragraph import BOLD, HEADING, ITALIC, Paragraph
from hansard.record.tidying import tidy

# What ends a label: a mark, its line, a change of type, or a verb as in `LORD NAME rose to move`.
Ending = Literal["colon", "dash", "stop", "line", "type", "verb"]

_BEFORE = r"""[*†‡+#•<\ –—-]{0,4}+
    (?: \d[\dA-Z/._-]{9,24}(?<=\d{3})\ ?(?=[A-Z][A-Za-z])  # a typesetter's code, which only print hides
      | [\[(]?\d\d?[:.]\d\d(?::\d\d)?(?:\ ?[ap]\.?m\.?)?[\])]?\ (?:[-–—]\ )?
      | (?P<number>[A-Z]{0,2}\d{1,5}(?:\.\d{1,3}){0,3})(?:[.)]\ ?|\ ) )?+ [*†‡+\ ]{0,3}+"""
_NOTE = r"(?:\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\])"
_LOWER = "a-zß-öø-ÿ"
_LINKING = (  # the longer words that labels print in lower case
    "with|from|behalf|responsible|without|tempore|reply|señora?|heer|binti|binte|anak|arap|ministre|présidente?|voorzitter"
    "|honou?rable|members?|voices?|voix|senators?|diputad[oa]|senadora?|secretari[oa]"
    "|adjointe?|générale?|suppléante?|intérim|merangkap"
)
_WORD = rf"""(?: [^\s()\[\]:：;—–“"?!{_LOWER}] | (?:[{_LOWER}]{{1,3}}|{_LINKING})(?![{_LOWER}]) )
    (?: [^\s()\[\]:：;—–?!]++ | :(?=[{_LOWER}]) )*+"""
_AS_A_LETTER = r"(?<=\ )!(?=[A-Z])|(?<=\w)!(?=[^:!?]{0,60}:)"  # in the Khoisan languages, or to a scanner
_BETWEEN_OFFICES = r"(?<=[A-Z]{3});(?=\ (?:AND\ )?[A-Z]{5,}\ (?:OF|IN)\ )|(?<=\ )[—–](?=\ [A-Z][^:.?!]{3,150}:)"
_FRENCH_OFFICE = r"(?<=,\ )(?:ministre|secrétaire|rapporteur|président)[^.:]*+\.?"
_BEFORE_LABEL = re.compile(_BEFORE, re.X)
_NAME_LIKE = re.compile(
    rf"""{_BEFORE}(?P<head>(?![{_LOWER}\d`']|‘(?![AEIOU][a-z]))
    (?:(?:{_FRENCH_OFFICE}|{_WORD}|{_NOTE}|{_AS_A_LETTER}|{_BETWEEN_OFFICES})\ ?+){{1,90}}+)""",
    re.X,
)
_SHOUTED_AND_UNMARKED = re.compile(
    rf"[A-Z]{{2,}}\.?(?: [A-Z][A-Z.'’-]*+){{1,7}}(?: {_NOTE})?(?<!\.)(?= [A-Z][a-z]++[ ,.])"
)
_COLON = re.compile(r"[:：]++(?:[-–—]++(?![a-z\d])| [-–—] (?=[A-Z]))?[ :]*+|; ")
_DASH = re.compile(r"\.? ?(?:[—–]|--)[-–—]* ?|\. ?- ?| - ?|(?<=\))- ?|(?<=[A-Z]{3})- ?(?=[A-Z][a-z]|I )")
_TO_COLON = re.compile(rf"(?:[^:：(\[\d]++|{_NOTE}|\d:\d|(?<=\w):(?=[{_LOWER}]\S* [A-Z])|[^:：])*+")
_TO_DASH = re.compile(rf"(?:\w++|{_NOTE}|(?!{_DASH.pattern})[^(])*+")
_STOP = re.compile(rf"{_NOTE}|(?P<stop>(?<=[\w)\]])\. )")
# An ending, after anything but a short word in lower case or one of the commonest titles.
_MAY_END = re.compile(
    r"[:：;—–(.-](?<! [a-z]{2}[.—])(?<! [a-z]{3}[.—])(?<!Mr\.)(?<!Ms\.)(?<!\w-(?=\w))|-(?<=[A-Z]{3}-)"
)
_MANNER_AND_COLON = re.compile(r", [a-z][a-z ]{2,25}: ?")
_MARK = re.compile(r" ?([.:]) ?")
_NOTES = re.compile(rf"(?: ?{_NOTE})*+")
_NAME_AND_MORE = re.compile(r", | [-–](?: |$)")
_LINKS_ON = (" of", " and", " for", " OF", " AND", " FOR")
_LONGEST_PIECE, _MOST_PIECES = 45, 12
_LAST_WORD = re.compile(r"[^\W\d]*$")
_SHOUTED = re.compile(r"(?<![^\W\d])(?:Ma?c)?[A-ZÀ-Þ]{3,}(?![^\W\d])")
_PROSE = re.compile(rf"[{_LOWER}]{{2}}\W* (?:I )?[{_LOWER}]|[.?!:—…।。][”\"’)]?$")


class Opening(msgspec.Struct, gc=False):
    head: str  # without its number or its ending
    ending: Ending
    type: str  # what sets it apart from the body, such as bold or a class; empty for nothing
    number: str
    shown: str  # all of the text that it takes
    words: str  # the rest of the paragraph
    used: int = 1  # paragraphs

    @property
    def is_misprinted(self) -> bool:
        return ";" in self.shown[-2:]

    @property
    def is_a_word_and_a_figure(self) -> bool:
        """As `Page: 12` is, which recurs as a label does."""
        return self.words[:1].isdigit() and " " not in self.head

    @property
    def is_an_entry(self) -> bool:
        """Whether it has the look of a name in a list, with at most a post after it."""
        if not self.words or (self.is_misprinted and self.words[0].islower()):
            return self.is_misprinted
        is_post = len(self.words) < 60 and self.words.endswith((";", "; and")) and " I " not in f" {self.words}"
        return is_post and self.type != "bold"


class OpeningFinder:
    def __init__(self, paragraphs: list[Paragraph], is_title: Callable[[str], bool], verbs: re.Pattern[str]) -> None:
        self.paragraphs, self.is_title, self.verbs = paragraphs, is_title, verbs
        self._ends = _endings(is_title, verbs).of
        faces = Counter([one.face for one in paragraphs if len(one.text) > 300])
        self.body_face = max(faces, key=faces.__getitem__, default="")

    def all(self) -> dict[int, list[Opening]]:
        """By the paragraph's index, the likeliest ending first."""
        found: dict[int, list[Opening]] = {}
        taken = 0
        for index, paragraph in enumerate(self.paragraphs):
            may_open = index >= taken and (paragraph.lead or self._may_open(paragraph.text))
            if may_open and (openings := self._in_bold_to_a_colon(paragraph) or self._at(index, paragraph)):
                found[index], taken = openings, index + openings[0].used
        for index in [index for index, openings in found.items() if openings[-1].ending == "line"]:
            if not self._has_words_under(found[index][-1], index + found[index][-1].used, found):
                found[index].pop()
        return found

    def _may_open(self, text: str) -> bool:
        """A quick refusal of prose, which is nearly every paragraph."""
        name_like = _NAME_LIKE.match(text, 0, LONGEST_LABEL)
        if not name_like:
            return False
        end = name_like.end()
        may_end = end == len(text) or _MAY_END.search(text, 0, end + 1) or self.verbs.match(text, end)
        return bool(may_end or _SHOUTED_AND_UNMARKED.match(text))

    def _in_bold_to_a_colon(self, paragraph: Paragraph) -> list[Opening]:
        """Bold that stops at its first colon leaves no other ending to try."""
        lead, text = paragraph.lead, paragraph.text
        cut = lead[-1:] == ":" and text[len(lead) : len(lead) + 1] == " " and _number_and_head(lead)
        if not cut or paragraph.style & BOLD or text[len(lead) + 1] in "-–—:":
            return []
        return [Opening(cut[1], "colon", "bold", cut[0], lead, text[len(lead) + 1 :])]

    def _at(self, index: int, paragraph: Paragraph) -> list[Opening]:
        text = paragraph.text
        joined, used = self._with_next_lines(index, text) if ":" not in text and len(text) < 200 else (text, 1)
        openings = self._of_text(joined, paragraph) if used > 1 else []
        for opening in openings:
            opening.used = used
        return openings or self._of_text(text, paragraph)

    def _of_text(self, text: str, paragraph: Paragraph) -> list[Opening]:
        before = _BEFORE_LABEL.match(text)
        assert before
        start, number = before.end(), before["number"] or ""
        openings = []
        for ending, end, words_start in self._ends(text, start, len(paragraph.lead)):
            if head := text[start:end].strip():
                type = self._type(paragraph, head, start)
                openings.append(Opening(head, ending, type, number, text[:words_start].rstrip(), text[words_start:]))
        return [*openings, *_with_a_post_in_italics(paragraph)] if paragraph.lead[-1:] == "," else openings

    def _with_next_lines(self, index: int, text: str) -> tuple[str, int]:
        """A label can wrap, and its notes can have lines of their own."""
        if pieces := self._in_pieces(index, text):
            return " ".join(pieces), len(pieces)
        used = 1
        for following in self.paragraphs[index + 1 : index + 4]:
            unfinished = text.count("(") > text.count(")") or text.endswith(_LINKS_ON)
            notes = _NOTES.match(following.text)
            after = following.text[notes.end() :].lstrip() if notes and notes.end() else "."
            only_notes = after[:1] in ("", ":") or (self.verbs.match(after) and ":" in after[:12])
            unfinished = unfinished or self._ends_an_office(text, following.text)
            is_direction = following.style & ITALIC and following.text.endswith(")")
            if ":" in text or not (unfinished or (only_notes and not is_direction) or following.text[0] == ":"):
                break
            text, used = f"{text} {following.text}", used + 1
        return text, used

    def _in_pieces(self, index: int, text: str) -> list[str]:
        """Text from a narrow, justified column can have a line for each word of a label, up to its last bracket."""
        if len(text) > _LONGEST_PIECE or not (text.startswith("THE") or self.is_title(text)):
            return []
        pieces = [text]
        for following in self.paragraphs[index + 1 : index + _MOST_PIECES]:
            piece, colon, _ = following.text[: 2 * _LONGEST_PIECE].partition(":")
            before = " ".join(pieces)
            if len(piece) > _LONGEST_PIECE or (self.is_title(piece) and before.count("(") == before.count(")")):
                break
            pieces.append(following.text)
            if colon:
                return pieces if piece.count(")") > piece.count("(") and "(" in before else []
        return []

    def _ends_an_office(self, text: str, following: str) -> bool:
        """A name and an office in capitals, with their last words and their colon on the next line."""
        if not (text.isupper() and _NAME_AND_MORE.search(text) and self.is_title(text[:20])):
            return False
        rest, colon, _ = following[:100].partition(":")
        return bool(colon) and rest.isupper() and not rest.startswith("THE ") and not self.is_title(rest)

    def _type(self, paragraph: Paragraph, head: str, start: int) -> str:
        if paragraph.style & HEADING:
            return f"heading {paragraph.level}"
        if len(paragraph.lead) > start + 1 or any(
            run.style & BOLD and run.text.strip() in head for run in paragraph.runs[1:3] if len(run.text) > 4
        ):
            return "bold"
        runs = [run for run in paragraph.runs if not run.text.isspace()]
        if len(runs) > 1 and runs[0].face not in ("", runs[-1].face):
            return f"face {runs[0].face}"
        if len(runs) == 1 and paragraph.text[-1] == ":" and runs[0].face not in ("", paragraph.face):
            return f"face {runs[0].face}"
        is_whole = paragraph.text.rstrip(".").endswith(head)
        if is_whole and paragraph.cell and not paragraph.cell[1]:
            return "first cell"
        if _is_shouted(head.partition("(")[0]) and not (is_whole and paragraph.face not in ("", self.body_face)):
            return "capitals"
        if len(runs) > 1 and runs[0].style & ~runs[-1].style & ITALIC:
            return "italics"
        return f"face {paragraph.face}" if paragraph.face not in ("", self.body_face) else ""

    def _has_words_under(self, line: Opening, index: int, found: dict[int, list[Opening]]) -> bool:
        """A name with no prose under it is in a list, or is a heading, or is the chair's call."""
        for at, paragraph in enumerate(self.paragraphs[index : index + 3], index):
            text = paragraph.text
            if any(self._is_another_speaker(one, line) for one in found.get(at, ())):
                return False
            if any(letter.isalpha() for letter in text[:40].rstrip("apm. ")):
                return not paragraph.style & HEADING and bool(_PROSE.search(text) or len(text) > 120)
        return False

    def _is_another_speaker(self, below: Opening, line: Opening) -> bool:
        """And not a few words in capitals that are speech all the same, such as `No, Sir.`"""
        if below.ending == "line":
            is_stopped_alike = below.shown.endswith(".") == line.shown.endswith(".") and below.shown[-1] != ":"
            is_stopped_alike = is_stopped_alike and bool(below.type or line.type in ("", "bold", "capitals"))
            return is_stopped_alike or below.type == line.type != "" or below.shown.endswith((")", ")."))
        return below.ending == "colon" and bool(below.type or self.is_title(below.head))


class _Endings:
    """Where a label could end. Short lines recur from day to day, so their endings are kept."""

    def __init__(self, is_title: Callable[[str], bool], verbs: re.Pattern[str]) -> None:
        self.is_title, self.verbs = is_title, verbs
        self.of = lru_cache(maxsize=1 << 12)(lambda text, start, lead: tuple(self._each(text, start, lead)))

    def _each(self, text: str, start: int, lead: int) -> Iterator[tuple[Ending, int, int]]:
        """Each ending, with where the label stops and the words start. The first `lead` characters are bold."""
        name_like = _NAME_LIKE.match(text, 0, LONGEST_LABEL)
        reach = name_like.end() if name_like else 0
        set_apart = _end_of(_NOTES, text, lead) if lead else 0
        limit = min(max(reach, set_apart), LONGEST_LABEL)
        colon = _end_of(_TO_COLON, text[: limit + 1], start)
        colon = reach if colon > limit and text[reach : reach + 1] == ";" else colon
        if colon <= limit and (mark := _COLON.match(text, colon)):
            yield "colon", colon, mark.end()
            if colon >= set_apart - 1:
                limit = colon - 4
        dash = _end_of(_TO_DASH, text[: limit + 3], start)
        if dash <= limit and (mark := _DASH.match(text, dash)) and mark.end() < len(text):
            yield "dash", dash, mark.end()
        if stop := self._first_stop(text, start, limit + 1):
            yield "stop", stop, stop + 2
        if 0 < set_apart < len(text) and (aside := _MANNER_AND_COLON.match(text, set_apart)):
            yield "colon", set_apart, aside.end()
        verb_at = set_apart + 1 if 0 < set_apart < len(text) else reach
        if verb_at <= limit + 1 and self.verbs.match(text, verb_at):
            yield "verb", verb_at, verb_at
        elif 0 < set_apart < len(text) and set_apart <= limit:
            yield "type", set_apart, set_apart + (text[set_apart] == " ")
        elif colon > limit and (shouted := _SHOUTED_AND_UNMARKED.match(text)):
            yield "type", shouted.end(), shouted.end() + 1
        if limit >= len(text) and ":" not in text[-2:] and not _is_uncased_sentence(text):
            yield "line", len(text.rstrip(".")), len(text)

    def _first_stop(self, text: str, start: int, limit: int) -> int:
        """The first full stop that does not only shorten a title or an initial."""
        for found in _STOP.finditer(text, start, limit + 1):
            if found["stop"]:
                word = _LAST_WORD.search(text, max(start, found.start() - 20), found.start())
                if not word or (len(word[0]) != 1 and word[0] not in ("St", "ST") and not self.is_title(word[0])):
                    return found.start()
        return 0


_endings = lru_cache(maxsize=16)(_Endings)


def _with_a_post_in_italics(paragraph: Paragraph) -> list[Opening]:
    """A name in bold, a comma, and then whatever the italics hold, however it is worded."""
    text, lead = paragraph.text, paragraph.lead
    post = tidy("".join(run.text for run in paragraph.runs[1:3] if run.style & ITALIC)).rstrip(" .:")
    if not (post and text.startswith(f"{lead} {post}") and (mark := _MARK.match(text, len(lead) + 1 + len(post)))):
        return []
    return [
        Opening(lead[:-1], "colon" if ":" in mark[0] else "stop", "bold", "", text[: mark.end(1)], text[mark.end() :])
    ]


def _is_uncased_sentence(text: str) -> bool:
    """In a script without capitals, every sentence is as like a name as any other."""
    return text[-1] in ".।。" and text.lower() == text.upper()


@lru_cache(maxsize=1 << 12)
def is_name_like(line: str) -> bool:
    return bool(_NAME_LIKE.fullmatch(line.rstrip(" :")))


@lru_cache(maxsize=1 << 12)
def _number_and_head(to_colon: str) -> tuple[str, str] | None:
    before = _BEFORE_LABEL.match(to_colon)
    assert before
    is_first = _end_of(_TO_COLON, to_colon, before.end()) == len(to_colon) - 1
    head = to_colon[before.end() : -1].strip()
    return (before["number"] or "", head) if is_first and head else None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


@lru_cache(maxsize=1 << 12)
def _is_shouted(name: str) -> bool:
    return bool(_SHOUTED.search(name))
