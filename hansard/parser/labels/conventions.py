"""What a report shows about its own labels: they look alike, they recur, and the chair's recurs most."""

import re
from collections import Counter, defaultdict
from functools import cache, cached_property, lru_cache

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels.openings import Ending, Opening, OpeningFinder
from hansard.parser.labels.parts import parts_reader
from hansard.record.paragraph import BOLD, Paragraph
from hansard.record.sitting import Label
from hansard.record.words import fold

Shape = tuple[Ending, str]  # what ends a label, and the type that it is set in

_ALWAYS: Shape = ("colon", "bold")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NO_CALL = re.compile(r"The |M(?:\.|me) l[ea] ")  # as `Mr Speaker.` may be, at the start of a speech
_HEAD_OF_STATE = re.compile(r"(?:.*the )?(?:deputy |vice[ -])?president", re.I)
_LIKE_ENOUGH = 87  # of 100: about one slip in eight letters
_SHARE_OF_A_SECOND_SHAPE = 0.2  # of the main one's labels
_SHARE_OF_NAMES_UNDER_A_TITLE = 0.2
_SHARE_OF_TURNS_OF_A_CHAIR = 0.15


class Conventions:
    def __init__(self, paragraphs: list[Paragraph], profile: Profile) -> None:
        self.paragraphs, self.profile = paragraphs, profile
        self.reader = parts_reader(profile, frozenset())
        self.finder = OpeningFinder(paragraphs, self.reader.starts_with_title, any_of(profile.label_verbs))
        self.openings = self.finder.all()
        self.is_ordinary = cache(self._is_ordinary)
        self.by_shape: dict[Shape, Counter[str]] = defaultdict(Counter)
        for index, openings in self.openings.items():
            is_set_as_a_title = paragraphs[index].style & BOLD and paragraphs[index].text[-1].isalnum()
            for opening in openings:
                is_title = opening.words and (is_set_as_a_title or opening.type.startswith("heading"))
                if not (is_title or opening.is_misprinted or opening.is_an_entry or opening.is_a_word_and_a_figure):
                    self.by_shape[opening.ending, opening.type][opening.head] += 1
        self._telling = cache(self._telling_heads)
        self.shapes = self._shapes()
        self.ending, self.type = self.shapes[0]
        heads = sum((self._telling(shape) for shape in self.shapes if self.is_usual(shape)), Counter[str]())
        self.reader = parts_reader(self._with_chair(heads), self._titles(heads))
        labels = {head: label for head in heads if (label := self.reader.read(head, True))}
        self.heads = tuple(head for head in labels if " " in head)
        self.speakers = {key for label in labels.values() for key in _keys(label)}
        self.spellings = {_letters(head): (label, heads[head]) for head, label in labels.items()}
        self._spelt = list(self.spellings)
        self.has_bare_names = 4 * sum(self.reader.read(head) is None for head in heads) > len(heads)
        plain = (self.reader.read(head) for head in self.by_shape.get(("colon", ""), ()))
        self.loses_type = sum(label is not None and self.has_spoken(label) for label in plain) > 3
        chairs = [head.lower() for head in heads.elements() if head in labels and labels[head].role == "chair"]
        self.has_a_speaker = 3 * sum("speaker" in one for one in chairs) > sum("president" in one for one in chairs)
        self.read = cache(self._read)

    def fits(self, opening: Opening) -> bool:
        """Whether it is set and ended as this report's labels are. Where they are plain, any type will do."""
        return (opening.ending, opening.type) in self.shapes or (
            (opening.ending, "") in self.shapes and not opening.type.startswith("heading")
        )

    def may_fit(self, opening: Opening) -> bool:
        """Whether it is worth judging. A slip changes a label's type or its ending, but seldom both."""
        return bool(opening.type) or opening.ending in (self.ending, "colon", "verb") or not self.type

    def is_usual(self, shape: Shape) -> bool:
        """Whether a shape that fits is so much the report's own that it can vouch for a bare name."""
        return shape[0] == self.ending or shape == _ALWAYS

    def has_spoken(self, label: Label) -> bool:
        """Whether a label that leaves no doubt names the same speaker."""
        return _keys(label)[0] in self.speakers

    def _read(self, head: str, is_set_apart: bool) -> Label | None:
        """A head as a label. Where a Speaker presides, a President is the country's."""
        label = self._read_with_slips(head, is_set_apart)
        if label and label.role == "chair" and self.has_a_speaker and _HEAD_OF_STATE.fullmatch(label.office):
            return replace(label, role="member", minister=True)
        return label

    def _read_with_slips(self, head: str, is_set_apart: bool) -> Label | None:
        """Allowing for a slip from a label that recurs and, in a label's type, for lost capitals."""
        label = self.reader.read(head, True)
        if meant := self._meant(head, label):
            return replace(meant, printed=head)
        lower_case = " ".join(word for word in head.partition("(")[0].split() if word[0].islower())
        if (
            not label
            and is_set_apart
            and lower_case
            and not any(self._text.count(f" {word} ") > 2 for word in lower_case.split())
        ):
            shouted = self.reader.read(head.upper())
            return shouted and replace(shouted, printed=head)
        return label

    def _meant(self, head: str, label: Label | None) -> Label | None:
        """The label that a head is a slip for. Near names can be two people, so those are left to the roster."""
        letters = _letters(head)
        own = self.spellings.get(letters, (None, 0))[1]
        if label and (label.office or (own > 2 and self.has_spoken(label))):
            return None
        for near, _, _ in process.extract(letters, self._spelt, scorer=fuzz.ratio, score_cutoff=_LIKE_ENOUGH):
            meant, times = self.spellings[near]
            if letters == f"{near}s":
                continue
            if label is None or (not meant.name and times > 2) or (near == letters and not self.has_spoken(label)):
                return meant
        return None

    def _is_ordinary(self, head: str) -> bool:
        """Whether the report also prints these words in lower case, as it would not a name."""
        name = head.partition("(")[0].strip()
        words = _WORD.findall(name.lower())
        ordinary = sum(f" {word} " in self._text or f" {word}." in self._text for word in words)
        return 3 * ordinary > 2 * len(words) or not words or any(map(self.is_no_speaker, (name, head)))

    def is_no_speaker(self, head: str) -> bool:
        return bool(any_of(self.profile.not_speakers, True).fullmatch(head))

    @cached_property
    def _text(self) -> str:
        return " ".join([paragraph.text for paragraph in self.paragraphs])

    def _telling_heads(self, shape: Shape) -> Counter[str]:
        """The heads of a shape that speak for it: by their wording, by recurring, or by a seat or party."""
        ending, type = shape
        heads = self.by_shape.get(shape, Counter())
        labels = {head: self.reader.read(head, True) for head in heads}
        times = Counter[str]()
        for head, label in labels.items():
            times[_keys(label)[-1] if label else ""] += heads[head]

        def tells(head: str, label: Label) -> bool:
            if self.reader.read(head):
                is_no_call = label.role == "chair" and _NO_CALL.match(head)
                return ending not in ("stop", "dash") or bool(type or label.name or is_no_call)
            if not self.profile.untitled_labels or self.is_no_speaker(head):
                return False
            recurs = times[_keys(label)[-1]]
            if ending == "colon" and type and recurs > 3:
                return True
            if ending != "colon" and not type and " " not in label.name:
                return False  # it could be a sentence
            is_marked = recurs > 1 or label.party or (label.seat and ending == "colon")
            return bool(is_marked) and not self.is_ordinary(head)

        return Counter({head: heads[head] for head, label in labels.items() if label and tells(head, label)})

    def _shapes(self) -> list[Shape]:
        """The shapes of this report's labels, the main one first."""
        counts = {shape: heads.total() for shape, heads in self.by_shape.items() if shape[0] != "verb"}
        scores: dict[Shape, float] = {}
        for shape in sorted(counts, key=lambda shape: (-counts[shape], shape)):
            if shape[0] == "colon" or 10 * counts[shape] >= max(scores.values(), default=0):
                scores[shape] = self._score(shape)
        main = max(scores, key=lambda shape: (scores[shape], bool(shape[1])), default=_ALWAYS)
        if not scores.get(main):
            return [("colon", ""), _ALWAYS]

        def is_also_used(shape: Shape) -> bool:
            is_reliable = bool(shape[1]) and 2 * self._telling(shape).total() >= counts[shape]
            is_common = scores[shape] >= _SHARE_OF_A_SECOND_SHAPE * scores[main] and (scores[shape] > 5 or not main[1])
            if self._speakers_in(shape).isdisjoint(self._speakers_in(main)) and shape[0] != "colon":
                return False
            if shape[0] == main[0]:
                return is_reliable or is_common
            return is_common and (shape[0] == "colon" or (is_reliable and shape[0] != "type"))

        return [main, *(shape for shape in scores if shape != main and scores[shape] and is_also_used(shape)), _ALWAYS]

    def _speakers_in(self, shape: Shape) -> set[str]:
        return {_keys(label)[-1] for head in self._telling(shape) if (label := self.reader.read(head, True))}

    def _score(self, shape: Shape) -> float:
        """About how many labels have this shape. Speakers recur, which the names in a list and headings do not."""
        ending, type = shape
        telling = self._telling(shape)
        if ending == "colon":
            return telling.total()
        titled = sum(times for head, times in telling.items() if self.reader.read(head))
        speakers = Counter[str]()
        for head, times in telling.items():
            if label := self.reader.read(head, True):
                speakers[_keys(label)[-1]] += times
        recurring = [times for times in speakers.values() if times > 1]
        is_brief = len(self.paragraphs) < 12
        if not (titled or len(recurring) > 1):
            return 0
        if not (type or is_brief or recurring) or 4 * telling.total() < (self.by_shape[shape].total() if type else 0):
            return 0
        return _WEIGHTS[ending] * min(telling.total(), 3 * sum(recurring) + 5)

    def _titles(self, heads: Counter[str]) -> frozenset[str]:
        """A word that stands before many different names is a title, in whatever language. So is the chair's `M.`"""
        labels = [label for head in heads if (label := self.reader.read(head, True))]
        names = {label.name for label in labels if label.name and not (label.title or label.rank)}
        firsts = Counter(name.split()[0].rstrip(".") for name in names if " " in name)
        least = max(4, _SHARE_OF_NAMES_UNDER_A_TITLE * len(names))
        titles = {fold(title) for title in self.profile.titles}
        before_offices = {label.office[0] for label in labels if label.role == "chair" and label.office[1:3] == ". "}
        return frozenset(before_offices).union(
            word
            for word, count in firsts.items()
            if count >= least
            and (fold(word) in titles or (len(word) > 1 and word.isalpha() and 2 * count > len(names)))
        )

    def _with_chair(self, heads: Counter[str]) -> Profile:
        """Where no label is a known chair's, one presides that recurs most and that the others address."""
        labels = {head: self.reader.read(head, True) for head in heads}
        chairs = sum(heads[head] for head, label in labels.items() if label and label.role == "chair")
        least = max(3, _SHARE_OF_TURNS_OF_A_CHAIR * heads.total())
        if chairs >= least or len(heads) < 4:
            return self.profile
        for head, times in heads.most_common(2):
            words = _WORD.findall(head.partition("(")[0])
            if (
                times >= least
                and words
                and not self.reader.read(head)
                and self._times_addressed(words[-1]) >= times / 3
            ):
                return replace(self.profile, chairs=(rf"(?:\S+ ){{0,2}}{re.escape(words[-1])}", *self.profile.chairs))
        return self.profile

    def _times_addressed(self, word: str) -> int:
        addressed = re.compile(rf"\b{re.escape(word)}[,.!]", re.I)
        return sum(
            bool(addressed.search((one.words or self._paragraph_at(index + one.used))[:80]))
            for index, openings in self.openings.items()
            for one in openings[:1]
            if self.fits(one)
        )

    def _paragraph_at(self, index: int) -> str:
        return self.paragraphs[index].text if index < len(self.paragraphs) else ""


# A label that ends in a mark has a change of type too, and a sentence can pass for one that ends in a stop.
_WEIGHTS: dict[Ending, float] = {"dash": 0.9, "line": 0.9, "stop": 0.8, "type": 0.7}


@lru_cache(maxsize=1 << 12)
def _keys(label: Label) -> tuple[str, str]:
    """What a speaker is known by: in full, and by the last word alone."""
    whole = fold(label.name or label.office).removeprefix("the ")
    return whole, whole.rpartition(" ")[2] if label.name else whole


def _letters(head: str) -> str:
    return fold(head).replace(" ", "")
