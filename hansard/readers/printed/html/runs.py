"""The runs of one block, before they become a paragraph. Their styles still have the reader's own bits."""

import re

from hansard.readers.printed.html.tags import CAPITALS, HIDDEN
from hansard.record.paragraph import LINK, Run
from hansard.record.tidying import has_letter

_BUTTON = re.compile(
    r"\W{0,3}(?:share(?: this\b.{0,30})?|tweet|permalink|copy link|link to this\b.{0,20}|(?:back )?to top|¶|#)\W{0,3}",
    re.I,
)


def is_unseen(run: Run) -> bool:
    """A browser would not show it, or it is a button such as sites put beside each speech."""
    return bool(run.style & HIDDEN or (run.style & LINK and _BUTTON.fullmatch(run.text.strip())))


def may_have_button(runs: list[Run]) -> bool:
    return is_unseen(runs[0]) or is_unseen(runs[-1])


def as_shown(runs: list[Run]) -> tuple[list[Run], bool]:
    """The runs that are seen, as they are seen. Where none is, all are kept, and the flag is set."""
    shown = [run for run in runs if not is_unseen(run)]
    unseen = len(shown) < len(runs) and not any(has_letter(run.text) for run in shown)
    kept = runs if unseen else shown
    for run in kept:
        if run.style & CAPITALS:
            run.text = run.text.upper()
    return kept, unseen


def lines_of(runs: list[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = re.split(r"\r\n?|\n", run.text)
        lines[-1] += [Run(first, run.style, run.face)] if first else []
        lines += [[Run(text, run.style, run.face)] if text else [] for text in others]
    return lines
