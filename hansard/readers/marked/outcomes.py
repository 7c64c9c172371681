"""What each division was on, and how it ended, from the words that stand around its lists."""

import re
from bisect import bisect_left
from functools import cache
from itertools import pairwise, takewhile

from hansard.parliaments import find_profile
from hansard.parliaments.profile import Profile
from hansard.parser.motions import kind_of, result_of
from hansard.record.sitting import Division, Result, Sitting, Verdict

_PUT = re.compile(
    r"""\b(?: (?:Question|Amendment|Motion)s?\ (?:No\.\ \d+\ |\([^()]{1,80}\)\ |again\ )?put\b | On\ Question\b
    | [Tt]he\ (?:\w+\ )?[Qq]uestion\ (?:now\ |before\ the\ \w+\ )?is,?\ (?i:that|on)\b | Division\ on\ [A-Z]
    | The\ House\ divided\ on | mise?\ aux\ voix | Cuireadh\ an\ (?:cheist|leasú) )""",
    re.VERBOSE,
)
_SAYS_NOTHING = re.compile(r"(?:On )?(?:Main )?Question(?: put)?\W*$")
_MOVED = re.compile(r"\b(?:I (?:beg to )?move|Moved|Question proposed)\b|^Amendment (?:proposed|moved)")
_STAGE = re.compile(r"Bill [CS]\W\d+\. ")
_AGREED = re.compile(r"(?:Amendments?|Motion|Clause)\b.{0,40} agreed\.$|Bill read \d\w? accordingly|.*has been agreed")
_HEADINGS = ("section", "heading")
_TELLING = frozenset(("speech", "narration", "vote", *_HEADINGS))
_LOOK_BACK, _LOOK_ON = 60, 4  # paragraphs


@cache
def english() -> Profile:
    """The profile that holds the formulas which English-speaking chambers share."""
    return find_profile("generic")


def add_outcomes(sitting: Sitting) -> None:
    if not sitting.divisions:
        return
    profile = english()
    lines = [one for one in sitting.verdicts if one.kind in _TELLING]
    starts = [bisect_left(lines, one.paragraph, key=lambda line: line.paragraph) for one in sitting.divisions]
    for at, division in enumerate(sitting.divisions):
        earlier = lines[starts[at - 1] if at else 0 : starts[at]]
        later = lines[starts[at] : starts[at + 1] if at + 1 < len(starts) else None]
        _settle(division, *_around_the_lists(earlier, later), profile)
        if "divided on the motion," in division.motion:  # Canada's, which names the stage apart
            division.kind = kind_of(_stage(lines, starts[at]), profile) or division.kind


def _stage(lines: list[Verdict], end: int) -> str:
    item = takewhile(lambda line: line.kind not in _HEADINGS, (lines[at] for at in range(end - 1, -1, -1)))
    return next((line.text for line in item if line.kind == "narration" and _STAGE.match(line.text)), "")


def _around_the_lists(earlier: list[Verdict], later: list[Verdict]) -> tuple[list[Verdict], list[Verdict]]:
    """What was said under this heading since the last vote, and what follows the lists."""
    before = list(takewhile(lambda line: line.kind in ("speech", "narration"), reversed(earlier)))[::-1]
    later = list(takewhile(lambda line: line.kind not in _HEADINGS, later))
    listed = next((at for at, line in enumerate(later[:_LOOK_ON]) if line.kind == "vote"), 0)
    return before + later[:listed], [line for line in later[listed:] if line.kind != "vote"]


def _settle(division: Division, before: list[Verdict], after: list[Verdict], profile: Profile) -> None:
    near = range(len(before) - 1, max(-1, len(before) - 1 - _LOOK_BACK), -1)
    at = next((at for at in near if _PUT.search(before[at].text)), None)
    following = list(takewhile(lambda line: not _PUT.search(line.text), after[: _LOOK_ON * 2]))
    declared = [
        line.text for line in (*(before[at:] if at is not None else ()), *following) if line.kind == "narration"
    ]
    if at is not None and not _was_settled(before[at:], profile):
        motion = _motion(before, at)
        division.motion = division.motion or motion
        if not _SAYS_NOTHING.match(motion):
            division.kind = kind_of(motion, profile) or ("amendment" if motion.startswith("Amendment") else "")
    else:
        # The Senedd's vote has a title, and its result stands before the list.
        titled = before[-2:] if division.motion else []
        declared = [line.text for line in titled if line.kind == "narration" and " has been " in line.text]
        declared += [line.text for line in following if line.kind == "narration"]
        division.kind = kind_of(division.motion, profile)
    division.result = _result(division, declared[: _LOOK_ON * 2], profile)


def _was_settled(since_put: list[Verdict], profile: Profile) -> bool:
    """Whether that question was decided with no vote, and the debate went on."""
    decided = (at for at, line in enumerate(since_put) if line.kind == "narration" and result_of(line.text, profile))
    at = next(decided, None)
    return at is not None and any(line.kind == "speech" for line in since_put[at:])


def _motion(before: list[Verdict], at: int) -> str:
    text = before[at].text
    if before[at].kind == "speech" and (put := _PUT.search(text)):
        text = text[text.rfind(". ", 0, put.start()) + 1 :].strip()
    if text.endswith((":", "—", "-")) and at + 1 < len(before) and before[at + 1].text.startswith("That "):
        return f"{text} {before[at + 1].text}"
    if _SAYS_NOTHING.match(text):
        # A bare `Question put` is of the motion that was moved, if there was only one.
        moved = {
            _with_its_terms(line.text[found.start() :], after.text)
            for line, after in pairwise(before[: at + 1])
            if (found := _MOVED.search(line.text, 0, 200))
        }
        return moved.pop() if len(moved) == 1 else text
    return text


def _with_its_terms(moved: str, following: str) -> str:
    return f"{moved} {following}" if moved.rstrip(":,—-").endswith("move") and following.startswith("That ") else moved


def _result(division: Division, declared: list[str], profile: Profile) -> Result:
    for text in declared:
        is_the_question = text == division.motion and "divided on" not in text and "aux voix" not in text
        result: Result = "" if is_the_question else "carried" if _AGREED.match(text) else result_of(text, profile)
        if not result:
            continue
        # Where the question is that words stand part, the reporter gives the fate of the amendment to remove them.
        if "stand part" in division.motion and text.startswith("Amendment"):
            result = "lost" if result == "carried" else "carried"
        ayes, noes = (division.totals.get(side, 0) for side in ("for", "against"))
        return "" if result == "carried" and ayes < noes else result
    return ""
