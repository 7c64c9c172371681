"""What a report shows about its own labels: they look alike, they recur, and the chair's recurs most."""

import re
from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from msgspec.structs import replace

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels.openings import Ending, Opening, OpeningFinder
from hansard.parser.labels.parts import PartsReader
from hansard.record.paragraph import Paragraph
from hansard.record.sitting import Label
from hansard.record.words import fold

Shape = tuple[Ending, str]  # what ends a label, and the type that it is set in

_ALWAYS: Shape = ("colon", "bold")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SHARE_OF_A_SECOND_SHAPE = 0.2  # of the main one's labels
_SHARE_OF_NAMES_UNDER_A_TITLE = 0.2
_SHARE_OF_TURNS_OF_A_CHAIR = 0.15


class Conventions:
    def __init__(self, paragraphs: list[Paragraph], profile: Profile) -> None:
        self.paragraphs, self.profile = paragraphs, profile
        self.reader = _reader(profile)
        self.finder = OpeningFinder(paragraphs, self.reader.starts_with_title, any_of(profile.label_verbs))
        self.openings = self.finder.all()
        self.is_ordinary = lru_cache(maxsize=None)(self._is_ordinary)
        self.by_shape: dict[Shape, Counter[str]] = defaultdict(Counter)
        for openings in self.openings.values():
            for opening in openings:
                self.by_shape[opening.ending, opening.type][opening.head] += 1
        self.shapes = self._shapes()
        self.ending = self.shapes[0][0]
        heads = sum((self._telling(shape) for shape in self.shapes), Counter[str]())
        self.reader = _reader(self._with_chair(heads), self._titles(heads))
        self.labels = {label: times for head, times in heads.items() if (label := self.reader.read(head, True))}
        self.speakers = {key for label in self.labels for key in _keys(label)}
        bare = sum(self.reader.read(head) is None for head in heads)
        self.has_bare_names = 4 * bare > len(heads)

    def fits(self, opening: Opening) -> bool:
        """Whether it is set and ended as this report's labels are. Where they are plain, any type will do."""
        return (opening.ending, opening.type) in self.shapes or (
            (opening.ending, "") in self.shapes and not opening.type.startswith("heading")
        )

    def has_spoken(self, label: Label) -> bool:
        """Whether a label that leaves no doubt names the same speaker."""
        return _keys(label)[0] in self.speakers

    def _is_ordinary(self, head: str) -> bool:
        """Whether the report also prints these words in lower case, as it would not a name."""
        name = head.partition("(")[0].strip()
        words = _WORD.findall(name.lower())
        ordinary = sum(f" {word} " in self._text or f" {word}." in self._text for word in words)
        return 3 * ordinary > 2 * len(words) or self.is_no_speaker(name) or not words

    def is_no_speaker(self, head: str) -> bool:
        return bool(any_of(self.profile.not_speakers, True).fullmatch(head))

    @cached_property
    def _text(self) -> str:
        return " ".join([paragraph.text for paragraph in self.paragraphs])

    def _telling(self, shape: Shape) -> Counter[str]:
        """The heads of a shape that speak for it: by their wording, by recurring, or by a seat or party."""
        ending, type = shape
        heads = self.by_shape.get(shape, Counter())
        labels = {head: self.reader.read(head, True) for head in heads}
        times = Counter[str]()
        for head, label in labels.items():
            times[_keys(label)[-1] if label else ""] += heads[head]

        def tells(head: str, label: Label) -> bool:
            if self.reader.read(head):
                return ending not in ("stop", "dash") or bool(type or label.name)
            if not self.profile.untitled_labels or self.is_no_speaker(head):
                return False
            recurs = times[_keys(label)[-1]]
            if ending == "colon" and type and recurs > 3:
                return True
            could_be_a_sentence = ending != "colon" and not type and " " not in label.name
            is_marked = recurs > 1 or label.seat or label.party
            return bool(is_marked) and not could_be_a_sentence and not self.is_ordinary(head)

        return Counter({head: heads[head] for head, label in labels.items() if label and tells(head, label)})

    def _shapes(self) -> list[Shape]:
        """The shapes of this report's labels, the main one first."""
        counts = {shape: heads.total() for shape, heads in self.by_shape.items()}
        scores: dict[Shape, float] = {}
        for shape in sorted(counts, key=lambda shape: (-counts[shape], shape)):
            if shape[0] == "verb" or (shape[0] != "colon" and counts[shape] < max(scores.values(), default=0) / 10):
                continue
            telling = self._telling(shape)
            if shape[0] == "colon" or shape[1] or len(telling) > 1 or len(self.paragraphs) < 6:
                scores[shape] = telling.total() * _WEIGHTS[shape[0]]
        main = max(scores, key=lambda shape: (scores[shape], bool(shape[1])), default=_ALWAYS)
        if not scores.get(main):
            return [("colon", ""), _ALWAYS]

        def is_also_used(shape: Shape) -> bool:
            told = scores[shape] / _WEIGHTS[shape[0]]
            if shape[0] == "type" or not told:
                return False
            if shape[1] and shape[0] == main[0]:
                return 2 * told >= counts[shape]
            is_common = told >= _SHARE_OF_A_SECOND_SHAPE * scores[main] and (told > 5 or not main[1])
            return is_common and (shape[0] in (main[0], "colon") or (bool(shape[1]) and 2 * told >= counts[shape]))

        return [main, *(shape for shape in scores if shape != main and is_also_used(shape)), _ALWAYS]

    def _titles(self, heads: Counter[str]) -> frozenset[str]:
        """A word that stands before many different names is a title, in whatever language."""
        names = {label.name for head in heads if (label := self.reader.read(head, True)) and label.name}
        firsts = Counter(name.split()[0].rstrip(".") for name in names if " " in name)
        least = max(4, _SHARE_OF_NAMES_UNDER_A_TITLE * len(names))
        titles = {fold(title) for title in self.profile.titles}
        return frozenset(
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
_WEIGHTS: dict[Ending, float] = {"colon": 1, "dash": 0.9, "line": 0.9, "stop": 0.8, "type": 0.7}


@lru_cache(maxsize=32)
def _reader(profile: Profile, titles: frozenset[str] = frozenset()) -> PartsReader:
    return PartsReader(profile, titles)


@lru_cache(maxsize=1 << 12)
def _keys(label: Label) -> tuple[str, str]:
    """What a speaker is known by: in full, and by the last word alone."""
    whole = fold(label.name or label.office).removeprefix("the ")
    return whole, whole.rpartition(" ")[2] if label.name else whole
