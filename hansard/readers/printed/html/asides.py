"""Which of a page's paragraphs are the site's and not the report's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from hansard.readers.printed.html import tags
from hansard.readers.printed.html.collector import Box, Collector
from hansard.readers.printed.layout.wording import is_finished, label_of
from hansard.record.paragraph import ASIDE, LINK, LISTED, Paragraph

_PROSE = 60  # characters: a shorter paragraph says nothing of where the report is
_SMALL_BOX = 30  # paragraphs
_NOTICE = re.compile(
    r"\b(?:uses?|using|accept|utilis\w+|utiliza\w*)\b.{0,30}\bcookies\b|cookie (?:policy|settings|preferences)"
    r"|©|all rights reserved|privacy (?:policy|notice|statement)|terms of use|enable javascript",
    re.I,
)
_OF_MEMBERS = re.compile(r"\b(?:members?|senators|ministers|constituency|riding|party|députés?|miembros)\b", re.I)
_OF_VOTES = re.compile(r"\b(?:ayes?|noes|yeas|nays|pour|contre|against|divi\w+|vot\w+|abst\w+|contents?)\b", re.I)
_FIGURES = re.compile(r"\d+")


def set_aside(collected: Collector) -> None:
    page, boxes = _Page(collected.paragraphs, collected.boxes), collected.boxes
    page.flag(page.unseen(collected.hidden))
    page.flag_boxes(box for box in boxes if page.is_the_sites(box))
    page.flag_boxes(page.repeated_controls(boxes, collected.controls))
    page.flag_boxes(page.after_the_report(boxes))
    page.flag(page.appended_members())


class _Page:
    def __init__(self, paragraphs: list[Paragraph], boxes: list[Box]) -> None:
        self.paragraphs = paragraphs
        self.names = Counter(box.name for box in boxes)
        lengths = [size if (size := len(one.text)) > _PROSE and not one.style & LINK else 0 for one in paragraphs]
        self.prose_before = [0, *accumulate(lengths)]
        self.all_prose = self.prose_before[-1]

    def flag(self, places: Iterable[int]) -> None:
        for at in places:
            self.paragraphs[at].style |= ASIDE

    def flag_boxes(self, boxes: Iterable[Box]) -> None:
        done = 0
        for start, end in sorted((box.start, box.end) for box in boxes):
            self.flag(range(max(start, done), end))
            done = max(done, end)

    def prose(self, box: Box) -> int:
        return self.prose_before[box.end] - self.prose_before[box.start]

    def inside(self, box: Box) -> list[Paragraph]:
        """Its paragraphs, or the first of them, which are enough to tell what it is."""
        return self.paragraphs[box.start : min(box.end, box.start + _SMALL_BOX)]

    def unseen(self, hidden: list[int]) -> list[int]:
        """Where much of the prose is hidden, it is the report, folded away. A copy of what is shown never is."""
        if not hidden:
            return []
        places = set(hidden)
        shown = {one.text for at, one in enumerate(self.paragraphs) if at not in places}
        hidden_prose = sum(self.prose_before[at + 1] - self.prose_before[at] for at in hidden)
        is_mostly_hidden = hidden_prose > max(500, self.all_prose / 2)
        unread: list[int] = []
        for stretch in _stretches(hidden):
            paragraphs = [self.paragraphs[at] for at in stretch]
            new = sum(len(one.text) for one in paragraphs if one.text not in shown and not one.style & LINK)
            is_copy = 2 * new < sum(len(one.text) for one in paragraphs)
            if is_copy or not (_has_speeches(paragraphs) or is_mostly_hidden):
                unread += stretch
        return unread

    def is_the_sites(self, box: Box) -> bool:
        if box.tag in tags.SITE_TAGS or box.role in tags.SITE_ROLES:
            holds_the_report = self.prose(box) > self.all_prose / 2
            return not (holds_the_report and (self.prose(box) > 3000 or _has_speeches(self.inside(box))))
        if not (box.name or box.tag == "header") or box.end - box.start > _SMALL_BOX or self.prose(box) > 1500:
            return False
        if self.prose_before[box.start] > 1500 and self.all_prose - self.prose_before[box.end] > 1500:
            return False  # a member may speak of cookies
        inside = self.inside(box)
        if box.tag == "header" and sum(bool(one.style & LINK) for one in inside) >= 3:
            return True
        texts = [one.text for one in inside if not one.style & LINK]
        is_a_notice = 2 * sum(map(len, filter(_NOTICE.search, texts))) > sum(map(len, texts))
        under_a_label = box.start > 0 and self.paragraphs[box.start - 1].text.endswith(":")
        return is_a_notice and self.names[box.name] == 1 and not under_a_label and not any(map(_speaks, inside))

    def repeated_controls(self, boxes: list[Box], controls: set[int]) -> Iterator[Box]:
        """Boxes of one class that all say the same and hold buttons or several links, as for sharing each speech."""
        named = defaultdict(list)
        for box in boxes:
            if box.name:
                named[box.tag, box.name].append(box)
        for alike in named.values():
            if len(alike) < 3 or alike[0].end - alike[0].start > 12 or self.prose(alike[0]) > 200:
                continue
            first = self.inside(alike[0])
            links = sum(bool(one.style & LINK) for one in first)
            if links < 2 and not (links and controls.intersection(range(alike[0].start, alike[0].end))):
                continue
            wordings = Counter(_FIGURES.sub("", " ".join(one.text for one in self.inside(box))) for box in alike)
            if max(wordings.values()) > 0.9 * len(alike) and not any(map(_is_labelled, first[1:])):
                yield from alike

    def after_the_report(self, boxes: list[Box]) -> list[Box]:
        """What follows the box that holds nearly all the prose, in boxes of kinds that the report does not use."""
        report = next((box for box in boxes if self.prose(box) > 0.9 * self.all_prose and box.tag != "table"), None)
        if report is None or not self.all_prose or report.end - report.start < 3:
            return []
        known = {box.name for box in boxes if box.start < report.end} | {""}
        for paragraph in self.paragraphs[report.end :]:
            if not paragraph.style & (ASIDE | LINK) and (_speaks(paragraph) or _OF_VOTES.match(paragraph.text)):
                return []
        return [box for box in boxes if box.start >= report.end and box.name not in known and box.tag != "table"]

    def appended_members(self) -> range:
        """A long table or list at the very end, whose heading speaks of members and not of a vote."""
        start = end = len(self.paragraphs)
        entries = 0
        while start:
            paragraph = self.paragraphs[start - 1]
            is_entry = bool(paragraph.cell or paragraph.style & LISTED)
            if not paragraph.style & (ASIDE | LINK):
                is_sentence = is_finished(paragraph.text) and not paragraph.text.endswith(")")
                if len(paragraph.text) > 200 or (is_sentence and (not is_entry or len(paragraph.text) > _PROSE)):
                    break
                entries += is_entry
            start -= 1
        texts = [one.text for one in self.paragraphs[start:end] if not one.style & ASIDE]
        of_members = any(map(_OF_MEMBERS.search, texts[:5])) and not any(map(_OF_VOTES.search, texts))
        return range(start, end) if start and entries >= 20 and of_members else range(0)


def _stretches(places: list[int]) -> list[list[int]]:
    stretches: list[list[int]] = []
    for at in places:
        if stretches and stretches[-1][-1] == at - 1:
            stretches[-1].append(at)
        else:
            stretches.append([at])
    return stretches


def _is_labelled(paragraph: Paragraph) -> bool:
    return bool(label_of(paragraph.text))


def _speaks(paragraph: Paragraph) -> bool:
    return _is_labelled(paragraph) and bool(paragraph.lead or is_finished(paragraph.text))


def _has_speeches(paragraphs: list[Paragraph]) -> bool:
    speeches = filter(_speaks, paragraphs)
    return bool(next(speeches, None) and next(speeches, None))
