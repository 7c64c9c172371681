"""Where one paragraph ends and the next starts, by the spacing, indents and type that the report itself uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from hansard.readers.printed.layout.pieces import Line, quantile
from hansard.readers.printed.layout.wording import (
    NUMBERED,
    ends_an_entry,
    has_open_bracket,
    has_stopped_label,
    is_broken,
    is_finished,
    is_prose,
    label_of,
    runs_on,
)
from hansard.record.paragraph import BOLD, ITALIC
from hansard.record.tidying import has_letter

_LABEL_LINES = 4  # the most that a label or a heading wraps over


class _Habits:
    """How the report is set, learned from the places where a sentence plainly runs on."""

    def __init__(self, lines: list[Line]) -> None:
        pairs = [(above, below) for above, below in pairwise(lines) if above.block == below.block and not below.cell]
        wraps = [pair for pair in pairs if runs_on(pair[0].text, pair[1].text)]
        steps = defaultdict[int, list[float]](list)
        for above, below in wraps:
            steps[above.page].append(_step(above, below))
        # Where nothing plainly runs on, the closest lines give the pitch.
        every = [step for page in steps.values() for step in page]
        self.pitch = quantile(every, 0.5) if every else min(quantile([_step(*pair) for pair in pairs], 0.2), 1.5)
        self.pitches = {page: quantile(found, 0.6) for page, found in steps.items() if len(found) >= 5}
        self.slack = max(0, quantile([_spare(above, below) for above, below in wraps], 0.95))
        self.wander = quantile([abs(above.left - below.left) for above, below in wraps], 0.5)
        heads = [self.is_spaced(above, below) for above, below in pairs if below.centred and not above.centred]
        self.spaces_headings = sum(heads) > len(heads) / 2
        starts = [below for above, below in pairwise(lines) if is_finished(above.text) and not below.cell]
        labels = [(label, line) for line in starts if (label := label_of(line.text))]
        self.labels = Counter(label for label, _ in labels)
        self.bold_labels = sum(bool(_first_style(line) & BOLD) for _, line in labels) > len(labels) / 2
        firsts = Counter(label.partition(" ")[0] for label in self.labels if " " in label)
        self.titles = {word for word, count in firsts.items() if count > 2 and word.lower() != "the"}
        self.stops_labels = sum(has_stopped_label(line.text) for line in starts) > max(4, len(labels))

    def is_like_others(self, label: str, above: str) -> bool:
        """It recurs, or starts as many other labels do, and the line above does not lead up to it."""
        last = above.rpartition(" ")[2]
        leads_up = (
            last in self.titles or last[-1] in ",.-" or len(last) < 4 or last.islower() or has_open_bracket(above)
        )
        return (self.labels[label] > 2 or label.partition(" ")[0] in self.titles) and not leads_up

    def is_spaced(self, above: Line, below: Line) -> bool:
        return (
            above.block == below.block and _step(above, below) > 1.15 * self.pitches.get(above.page, self.pitch) + 0.05
        )

    def had_room(self, above: Line, below: Line) -> bool:
        return _spare(above, below) > self.slack + 0.015


def _step(above: Line, below: Line) -> float:
    return (below.baseline - above.baseline) / max(above.size, below.size)


def _spare(above: Line, below: Line) -> float:
    """The share of the column that would be left if the next word had been put on the line above."""
    word = (len(below.text.partition(" ")[0]) + 1.5) * min((below.right - below.left) / len(below.text), below.size)
    room = 0 if above.full else above.measure - above.right + (above.left if above.centred else 0)
    return (room - word) / max(above.measure, 1)


def _first_style(line: Line) -> int:
    runs = line.runs
    return runs[0].style if len(runs) == 1 else next((run for run in runs if has_letter(run.text)), runs[0]).style


def _shared_style(lines: list[Line]) -> int:
    style = BOLD | ITALIC
    for line in lines:
        for run in line.runs:
            if style & ~run.style and has_letter(run.text):
                style &= run.style
    return style


def paragraphs_of(lines: list[Line]) -> Iterator[list[Line]]:
    habits = _Habits(lines)
    paragraph: list[Line] = []
    for at, line in enumerate(lines):
        if paragraph and _breaks(paragraph, line, lines[at + 1 : at + _LABEL_LINES], habits):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _breaks(paragraph: list[Line], below: Line, after: list[Line], habits: _Habits) -> bool:
    above = paragraph[-1]
    if below.starts or below.cell or above.cell or ends_an_entry(above.text):
        return True
    spaced = habits.is_spaced(above, below)
    if runs_on(above.text, below.text):
        is_apart = spaced or (above.centred and above.text.isupper())
        return is_apart and habits.had_room(above, below) and not is_broken(above.text)
    if spaced and _is_cut_short(paragraph, below, habits):
        return False
    if spaced or abs(above.size - below.size) > 0.15 * above.size:
        return True
    if _label_goes_on(paragraph, below, habits):
        return False
    if _starts_label(paragraph, below, after, habits):
        return True
    if above.centred or below.centred:
        return not _centred_goes_on(paragraph, below, habits)
    if _type_changes(paragraph, below):
        return True
    if not is_finished(above.text):
        is_listed = above.text.endswith((";", "; and", "; or", ",")) and NUMBERED.match(below.text)
        in_sentence = is_prose(above.text) and _spare(above, below) < 0.25 and not above.text.endswith(";")
        return bool(is_listed) or (habits.had_room(above, below) and not in_sentence)
    if NUMBERED.match(below.text):
        return True
    if below.text[0].islower():
        return _spare(above, below) > 0.25
    return _indent_changes(paragraph, below, after, habits) or habits.had_room(above, below) or _is_only_a_name(below)


def _is_only_a_name(line: Line) -> bool:
    """A few capitalised words that stop short of the margin, and end no sentence."""
    is_short = line.right < line.measure / 2 and " " in line.text and line.text[-1].isalpha()
    return is_short and all(word[0].isupper() for word in line.text.split())


def _is_cut_short(paragraph: list[Line], below: Line, habits: _Habits) -> bool:
    """A full line stops at a small word, so the space below it is only where a page or a column ended."""
    above = paragraph[-1]
    if not (above.text[-1].isalpha() and above.text.rpartition(" ")[2].islower() and _is_sentence(above)):
        return False
    is_plain = _is_sentence(below) and not (_first_style(below) or below.centred or ":" in below.text)
    return is_plain and not NUMBERED.match(below.text) and not habits.had_room(above, below)


def _label_goes_on(paragraph: list[Line], below: Line, habits: _Habits) -> bool:
    """The paragraph so far is the first part of a label, or of a direction in brackets."""
    above = paragraph[-1]
    if len(paragraph) >= _LABEL_LINES or _spare(above, below) > 0.4:
        return False
    text = " ".join([line.text for line in paragraph])
    if ":" in text:
        return False
    if has_open_bracket(text):
        return not label_of(below.text)
    if above.centred or habits.had_room(above, below) or (is_finished(text) and text[-1] != ")"):
        return False
    own = label_of(below.text)
    is_indented = (
        min(above.left, below.left) > 0.6 * below.size and below.left < above.left + below.size < 4 * below.size
    )
    under_heading = text.isupper() and not own.isupper() and not own.startswith("(") and len(text.split()) > 1
    if habits.labels[own] >= 2 or (own and (is_indented or under_heading or habits.is_like_others(own, text))):
        return False
    return len(label_of(f"{text} {below.text}")) > len(text)


def _starts_label(paragraph: list[Line], below: Line, after: list[Line], habits: _Habits) -> bool:
    above = paragraph[-1]
    bold = bool(_first_style(below) & BOLD)
    if habits.bold_labels and not bold:
        return False
    turns_bold = bold and not above.runs[-1].style & BOLD
    finished = is_finished(above.text)
    if turns_bold and finished and not below.text[0].islower():
        return True
    if habits.stops_labels and (finished or turns_bold or above.text.isupper()) and has_stopped_label(below.text):
        return True
    if _closes_a_bracket(above.text, below.text):
        return False
    if label := label_of(below.text):
        if bold and is_prose(above.text) and habits.had_room(above, below):
            return True
        stands_out = turns_bold or (label.isupper() and " " in label and not above.text[-8:].isupper())
        recurs = habits.labels[label] >= 2 and (above.text[-1] == "-" or len(paragraph) > 1 or ":" in above.text)
        return (finished and above.text[-1] != ":") or stands_out or recurs or habits.is_like_others(label, above.text)
    may_start = turns_bold or (above.text[-1] != ":" if finished else habits.is_like_others(below.text, above.text))
    return may_start and _wraps_a_label([below, *after], habits)


def _closes_a_bracket(above: str, below: str) -> bool:
    """As where an interjection, with a label of its own, is set inside a speech."""
    return above.rfind("[") > above.rfind("]") and "]" in below.partition("[")[0]


def _wraps_a_label(lines: list[Line], habits: _Habits) -> bool:
    text = lines[0].text
    for above, below in pairwise(lines):
        if is_finished(above.text.rstrip(")")) or _spare(above, below) > 0.1 + habits.slack:
            return False
        if label_of(text := f"{text} {below.text}"):
            return True
    return False


def _centred_goes_on(paragraph: list[Line], below: Line, habits: _Habits) -> bool:
    above = paragraph[-1]
    in_capitals = above.text.isupper() and below.text.isupper()
    if not (in_capitals or (above.is_balanced and below.is_balanced)) or len(paragraph) > 2 * _LABEL_LINES:
        return not below.centred and not is_finished(above.text) and _is_sentence(above) and _is_sentence(below)
    same_type = _shared_style([above]) == _shared_style([below]) and above.text.isupper() == below.text.isupper()
    if not same_type or is_finished(above.text):
        return False
    # Typists break a long heading by hand. Where headings are spaced, lines that are not belong together.
    is_long = len(above.text) >= 20 and habits.spaces_headings and above.block == below.block
    ends_in_small_word = len(last := above.text.rpartition(" ")[2]) in (2, 3) and last.isalpha() and " " in above.text
    return is_long or (ends_in_small_word and habits.spaces_headings) or _spare(above, below) < 0.15 + habits.slack


def _is_sentence(line: Line) -> bool:
    return is_prose(line.text) and not _shared_style([line])


def _type_changes(paragraph: list[Line], below: Line) -> bool:
    """A heading or a direction ends, or one starts."""
    above = paragraph[-1]
    if len(paragraph) <= _LABEL_LINES and ":" not in above.text and below.text[0] not in "(:":
        lost = _shared_style(paragraph) & ~_first_style(below)
        if lost & BOLD or (lost and is_finished(above.text)):
            return True
        if paragraph[0].text.isupper() and above.text.isupper() and not below.text.split()[0][:3].isupper():
            return True
    if not is_finished(above.text):
        return False
    return below.text.isupper() and len(below.text) > 12 and not above.text.isupper()


def _indent_changes(paragraph: list[Line], below: Line, after: list[Line], habits: _Habits) -> bool:
    above = paragraph[-1]
    least = 0.6 * below.size + 2 * habits.wander
    if len(paragraph) > 1:
        return abs(below.left - above.left) > least
    # A first line may be indented or hang, so only the line after tells whether this is another.
    if after and after[0].block == below.block and runs_on(below.text, after[0].text):
        return abs(below.left - after[0].left) > least
    return below.left - above.left > least and not (NUMBERED.match(above.text) or label_of(above.text))
