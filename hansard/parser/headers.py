"""A question's header: who asks whom about what, and under which reference."""

import re

from hansard.parliaments.profile import Profile, either
from hansard.parser.labels import label_reader
from hansard.parser.spans import Header, Span, split_number
from hansard.record.paragraph import BOLD, LISTED, Paragraph

_LONGEST_HEADER = 700
_QUESTION_AFTER_COLON = re.compile(r": (?=[A-Z“\"(].*[?.]\W*$)")
_UNFINISHED = re.compile(r"(?:\b(?:of|the|and|for|to|in|on|a|an|by|with|regarding|St\.?)|[,(–-])$", re.I)


class HeaderReader:
    def __init__(self, profile: Profile) -> None:
        self.labels = label_reader(profile)
        self.patterns = [re.compile(pattern) for pattern in profile.question_headers]
        self.reference = re.compile(rf"[(\[] ?({either(profile.references)}) ?[)\]]+[.:]?")

    def read(self, paragraphs: list[Paragraph], index: int) -> tuple[Span, str, int] | None:
        """The header that starts here, any words of the question that share its paragraph, and paragraphs used."""
        first = paragraphs[index]
        found = self._in_text(first, first.text)
        if self._is_finished(first.text) or (found and found[1]):
            return (*found, 1) if found else None
        text = first.text
        for used, following in enumerate(paragraphs[index + 1 : index + 3], 2):
            if split_number(following.text)[0] or (found and not self._carries_on(first, text, following)):
                break
            text = f"{text} {following.text}"
            if self._is_finished(text) or self.reference.search(following.text):
                joined = self._in_text(first, text)
                if joined and not self.labels.read(split_number(first.text)[1]):
                    return *joined, used
                break
        return (*found, 1) if found else None

    def _is_finished(self, text: str) -> bool:
        ends = text.endswith((":", ".")) and not _UNFINISHED.search(text[-12:])
        return ends or bool(self.reference.search(text))

    def _carries_on(self, first: Paragraph, text: str, following: Paragraph) -> bool:
        return bool(
            _UNFINISHED.search(text[-12:])
            or following.text[0].islower()
            or (text.isupper() and following.text.isupper() and following.text.endswith(":"))
            or ((reference := self.reference.search(following.text)) and reference.end() > len(following.text) - 3)
            or (first.style & following.style & BOLD and following.text.endswith(":") and " " in following.text)
        )

    def _in_text(self, paragraph: Paragraph, text: str) -> tuple[Span, str] | None:
        number, line = split_number(text)
        reference = self.reference.search(line, 0, _LONGEST_HEADER)
        if reference:
            head, words = line[: reference.start()], line[reference.end() :].lstrip(" :.")
        elif colon := _QUESTION_AFTER_COLON.search(line[: _LONGEST_HEADER * 4]):
            head, words = line[: colon.start()], line[colon.end() :]
        else:
            head, words = line, ""
        vouched = number or reference or paragraph.lead or paragraph.style & LISTED
        for pattern in self.patterns:
            spoken = "text" in pattern.groupindex  # the header is itself the question: "A asked the Minister ..."
            found = pattern.fullmatch((line if spoken else head.rstrip(" :."))[:_LONGEST_HEADER])
            if not found or not (asker := self.labels.read(found["asker"])) or asker.role != "member":
                continue
            if not (vouched or (line.endswith(":") and asker.name and not spoken)):
                continue
            if spoken:
                words = line[found.start("text") :]
                if not number:
                    continue
            elif len(head) > _LONGEST_HEADER:
                continue
            parts = found.groupdict()
            code = _tidy_reference(reference[1]) if reference else ""
            header = Header(parts.get("addressee") or "", parts.get("topic") or "", code)
            shown = text[: len(text) - len(words)].rstrip()
            return Span("question header", "asker and addressee", shown, paragraph, asker, number, header), words
        return None


def _tidy_reference(printed: str) -> str:
    return re.sub(r"^([A-Z]+)", r"\1.", re.sub(r"[. ]", "", printed).upper())
