"""A question's header: who asks whom about what, and under which reference."""

import re
from functools import lru_cache
from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.header_parts import Parts, parts_of
from hansard.parser.labels import label_reader
from hansard.parser.labels.initials import InitialsReader
from hansard.parser.spans import Header, Span, split_list_mark, split_number
from hansard.record.paragraph import LISTED, Paragraph

_LONGEST_HEADER = 700
_MOST_LINES = 5
_LONGEST_REFERENCE = 24
_ASKS = (
    r"(?:Will|Would|Can|Could|Does|Do|Did|Is|Are|Has|Have|What|When|Why|How|Which|Who|Given|Following|Further to"
    r"|In (?:the )?(?:light|view) of) [a-zA-Z]"
)
_STARTS_QUESTION = re.compile(_ASKS)
_QUESTION_UNANNOUNCED = re.compile(rf"\.? (?={_ASKS}.*\?)")
_COLON_BEFORE_WORDS = re.compile(r" ?: ?(?=[A-Z“\"‘'(\d])")
_UNFINISHED = re.compile(r"(?:\b(?i:of|the|and|for|to|in|on|an?|by|with|regarding|St\.?)|\b[A-Z]\.|[,(–-])$")


class _Line(NamedTuple):
    """A line that may be a header, cut where the header would end."""

    head: str
    reference: str
    words: str
    is_closed: bool  # by a colon, a reference or the question's words


class HeaderReader:
    def __init__(self, profile: Profile) -> None:
        self.labels = label_reader(profile)
        self.by_parts = self.labels if isinstance(self.labels, InitialsReader) else None
        self.split_number = split_list_mark if self.by_parts else split_number
        self.patterns = [re.compile(pattern) for pattern in profile.question_headers]
        code = either(profile.references)
        self.reference = re.compile(rf"(?:[(\[] ?|(?:^|(?<=: ))(?=[A-Z]))({code})(?: ?[)\]]+|(?![\w/]))(?: ?[.:])*")
        self.question_mark = any_of(profile.question_marks)
        self.colon_before_question = re.compile(rf" ?: ?(?={_ASKS}|{either(profile.question_marks)}(?: |$))")
        self.mark_in_line = re.compile(rf" (?={either(profile.question_marks)}(?:$| [A-Z(][a-z]| {_ASKS}))")
        self._cut = lru_cache(maxsize=1 << 12)(self._line)
        self.parts = lru_cache(maxsize=1 << 12)(self._parts)

    def read(self, paragraphs: list[Paragraph], index: int) -> tuple[Span, str, int] | None:
        """The header that starts here, any words of the question that share its paragraph, and paragraphs used."""
        first = paragraphs[index]
        above = self._reference_alone(paragraphs[index - 1].text) if index else ""
        texts = [first.text]
        for following in paragraphs[index + 1 : index + _MOST_LINES]:
            if not self._carries_on(texts[-1], following.text):
                break
            texts.append(f"{texts[-1]} {following.text}")
        for used, text in reversed(list(enumerate(texts, 1))):
            if found := self.in_text(first, text, above):
                return *found, used
        return None

    def _reference_alone(self, text: str) -> str:
        found = self.reference.search(text) if len(text) <= _LONGEST_REFERENCE else None
        return found[1] if found and found.end() == len(text) and " " not in text[: found.start()] else ""

    def _carries_on(self, text: str, following: str) -> bool:
        if len(text) > _LONGEST_HEADER or (text.endswith(":") and following[0].isupper() and following[1:2].islower()):
            return False
        line, rest = self._cut(text), self._cut(following)
        if line.is_closed:
            is_rest_of_topic = following[0].islower() and rest.is_closed
            return not (line.words or line.reference) and bool(is_rest_of_topic or (rest.reference and not rest.head))
        if self.question_mark.match(following) or "." in split_number(following)[0]:
            return False
        is_only_a_rank = self.labels.starts_with_rank.fullmatch(self.split_number(text)[1])
        if is_only_a_rank or _UNFINISHED.search(text[-12:]) or following[0].islower():
            return True
        if not self.by_parts or text.endswith((".", "?", "!")) or _STARTS_QUESTION.match(following) or "?" in rest.head:
            return False
        in_capitals = text.isupper() and rest.head.isupper()
        ends_a_header = rest.reference or (rest.is_closed and ". " not in rest.head.replace("St. ", ""))
        return in_capitals or bool(ends_a_header and not self._is_a_label(rest))

    def _is_a_label(self, line: _Line) -> bool:
        label = None if line.reference else self.labels.read(self.split_number(line.head)[1])
        return bool(label and not (label.minister and not label.rank))

    def _line(self, text: str) -> _Line:
        start = text[:_LONGEST_HEADER]
        asks = self.colon_before_question.search(start)
        for reference in self.reference.finditer(start):
            words = text[reference.end() :].lstrip()
            if (asks and asks.start() < reference.start()) or "? " in start[: reference.start()]:
                break
            is_mentioned = words[:1].islower() or words.startswith((",", "?")) or self.reference.match(words)
            if not is_mentioned:
                return _Line(text[: reference.start()].rstrip(" :."), reference[1], words, True)
        last_part = text.rpartition(":")[2]
        is_all_topic = "? " not in text and last_part.count(" ") < 6 and not last_part.endswith((".", "?"))
        colon = asks or (None if is_all_topic else _COLON_BEFORE_WORDS.search(start))
        if end := colon or self.mark_in_line.search(start) or _QUESTION_UNANNOUNCED.search(start):
            return _Line(text[: end.start()], "", text[end.end() :], True)
        return _Line(text.rstrip(" :.;"), "", "", text.endswith(":"))

    def in_text(self, paragraph: Paragraph, text: str, reference_above: str = "") -> tuple[Span, str] | None:
        """The header that this text starts with, and the words after it."""
        number, rest = self.split_number(text)
        if number and (asking := self._that_asks(rest)):
            code, words = self.reference.search(rest, 0, _LONGEST_HEADER), asking[1]
            return _span(paragraph, text[: -len(words)].rstrip(), number, asking[0], code[1] if code else ""), words
        line = self._cut(rest)
        if line.reference and " " not in line.head:  # the reference comes first
            line, reference_above = self._cut(line.words), line.reference
        if not 0 < len(line.head) <= _LONGEST_HEADER or not (parts := self.parts(line.head)):
            return None
        is_marked = number or line.reference or paragraph.lead or paragraph.style & LISTED or line.head.isupper()
        is_whole = parts.addressee and parts.topic
        is_sentence = not line.is_closed and text.endswith(".") and not is_whole
        is_formal = parts.asker and parts.addressee and (line.is_closed or (is_whole and "." in parts.asker.name))
        if is_sentence or not (is_marked or is_formal):
            return None
        shown = text[: len(text) - len(line.words)].rstrip()
        return _span(paragraph, shown, number, parts, line.reference or reference_above), line.words

    def _that_asks(self, line: str) -> tuple[Parts, str] | None:
        """A header that is itself the question: "A asked the Minister ..."."""
        for pattern in self.patterns:
            found = pattern.fullmatch(line[:_LONGEST_HEADER]) if "text" in pattern.groupindex else None
            if found and (parts := self._groups(found)):
                return parts, line[found.start("text") :]
        return None

    def _parts(self, head: str) -> Parts | None:
        """By the profile's own patterns, and else by likeness."""
        for pattern in self.patterns:
            found = None if "text" in pattern.groupindex else pattern.fullmatch(head)
            if found and (parts := self._groups(found)):
                return parts
        return parts_of(head, self.by_parts) if self.by_parts else None

    def _groups(self, found: re.Match[str]) -> Parts | None:
        asker, groups = self.labels.read(found["asker"]), found.groupdict()
        if not asker or asker.role != "member":
            return None
        return Parts(asker, groups.get("addressee") or "", groups.get("topic") or "")


def _span(paragraph: Paragraph, shown: str, number: str, parts: Parts, reference: str) -> Span:
    if not parts.asker:
        return Span("label", "a header whose asker cannot be read", shown, paragraph, None, number)
    code = re.sub(r"^([A-Z]+)/?", r"\1.", re.sub(r"[. ]", "", reference).upper())
    header = Header(parts.addressee, parts.topic, code)
    return Span("question header", "asker and addressee", shown, paragraph, parts.asker, number, header)


@lru_cache(maxsize=16)
def header_reader(profile: Profile) -> HeaderReader:
    return HeaderReader(profile)
