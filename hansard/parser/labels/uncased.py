"""Labels whose capitals were only formatting. Saved as text, they are as they were typed: `Mr rowe (Eastmere):`."""

import re
from functools import cached_property

from msgspec.structs import replace

from hansard.parser.labels.conventions import Conventions
from hansard.parser.labels.grammar import LONGEST_LABEL
from hansard.record.sitting import Label

_IN_PROSE = re.compile(r" ([a-z]++)(?= [a-z]|[.,])")


class UncasedLabels:
    def __init__(self, report: Conventions) -> None:
        self.report = report
        self.first_words = {head.partition(" ")[0] for head in report.heads} if report.type == "capitals" else set()

    def opening(self, text: str) -> Label | None:
        """The label that a paragraph starts with, if in capitals it would be like the report's others."""
        head, colon, words = text[:LONGEST_LABEL].partition(": ")
        name, bracket, notes = head.partition(" (")
        if not (colon and words[:1].isupper() and name.partition(" ")[0].upper() in self.first_words):
            return None
        bare = self.report.reader.read(name.upper())
        label = bare and self.report.reader.read(name.upper() + bracket + notes)
        if not (bare and label) or (bare.name and ("," in name or name.rpartition(" ")[2] in self._prose)):
            return None
        is_a_surname = bare.name and " " not in bare.name
        is_sure = label.is_placed or is_a_surname or self.report.has_spoken(label)
        return replace(label, printed=head) if is_sure else None

    @cached_property
    def _prose(self) -> set[str]:
        return {word for paragraph in self.report.paragraphs for word in _IN_PROSE.findall(paragraph.text)}
