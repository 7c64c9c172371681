"""A label that the typist left in the middle of a line."""

from collections import Counter

from msgspec.structs import replace

from hansard.readers.printed.layout.pieces import Line
from hansard.readers.printed.layout.wording import is_finished, label_of
from hansard.record.paragraph import BOLD, Run


def parted_at_labels(lines: list[Line]) -> list[Line]:
    """It is bold, follows the end of a sentence, and starts other lines."""
    labels = Counter(label_of(line.text) for line in lines if line.runs[0].style & BOLD)
    del labels[""]
    parted: list[Line] = []
    for line in lines:
        for at in range(1, len(line.runs)):
            if line.runs[at].style & ~line.runs[at - 1].style & BOLD:
                before, after = _part(line, line.runs[:at]), _part(line, line.runs[at:])
                if before.text.endswith((".", "?", "!")) and is_finished(before.text) and labels[label_of(after.text)]:
                    parted += [before, replace(after, starts=True)]
                    break
        else:
            parted.append(line)
    return parted


def _part(line: Line, runs: list[Run]) -> Line:
    return replace(line, text="".join([run.text for run in runs]).strip(), runs=runs, pieces=(), centred=False)
