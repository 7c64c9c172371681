"""The question that a division was on, and the result that was declared, from the lines around it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.lines import Line
from hansard.parser.motions import kind_of, result_of
from hansard.record.sitting import Division, Result, Vote

_END_OF_MOTION = re.compile(
    r"""(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\bNo)(?<!\bNos)(?<![Hh]on)(?<!\b[A-Z])
    [.?](?=[”"’]?(?:[ ][^a-z\d]|—|$))""",
    re.VERBOSE,
)
_LEADS_ON = re.compile(r"(?:\bfollow\w+\b.*|\bis|\bproposed):$")
_LONGEST_MOTION = 1000
_LINES_TO_COUNT_IN = 10
_LINES_TO_DECLARE_IN = 5
_OTHER_SIDE: dict[Vote, Vote] = {"for": "against", "against": "for", "abstain": "abstain"}


def decide(division: Division, before: Sequence[Line], after: Sequence[Line], profile: Profile) -> None:
    """`before` goes back to the last division or heading, and `after` on to the next."""
    declared = [line for line in _declarations(before, after, profile) if _fits(division, line, profile)]
    division.result = result_of(declared[0].text, profile) if declared else ""
    division.motion = question_before(before, profile)
    if not division.motion and before and before[-1] in declared:
        division.motion = question_before(before[:-1], profile)
    # A motion that is put only by its number can be told by its declaration: `I declare the amendment lost`.
    texts = (division.motion, *(_first_sentence(line.text) for line in declared[:2]))
    kinds = [kind for text in texts if (kind := kind_of(text, profile))] or ["motion" if division.motion else ""]
    division.kind = next((kind for kind in kinds if kind != "motion"), kinds[0])


def _declarations(before: Sequence[Line], after: Sequence[Line], profile: Profile) -> Iterator[Line]:
    """The result follows the count, unless the next question comes first. Some chairs declare it before the list."""
    totals = [any_of((pattern,)) for pattern in profile.vote_totals]
    counts = (at for at, line in enumerate(after[:_LINES_TO_COUNT_IN]) if any(one.search(line.text) for one in totals))
    for line in after[next(counts, 0) :][:_LINES_TO_DECLARE_IN]:
        put = any_of(profile.questions_put).search(line.text)
        if line.is_official:
            yield line._replace(text=line.text[: put.start()]) if put else line
        if put:
            break
    if before and before[-1].is_official and not any_of(profile.voice_votes).search(before[-1].text):
        yield before[-1]


def _fits(division: Division, line: Line, profile: Profile) -> bool:
    """What had fewer votes was not carried: the line is about something else."""
    result = result_of(line.text, profile)
    is_outvoted = division.totals.get("for", 0) < division.totals.get("against", 0)
    return result == "lost" or (result == "carried" and not is_outvoted)


def question_before(lines: Sequence[Line], profile: Profile) -> str:
    """The last question put in these lines, unless it has been decided since."""
    puts = any_of(profile.questions_put)
    for at in range(len(lines) - 1, -1, -1):
        line = lines[at]
        start = max((found.end() for found in puts.finditer(line.text)), default=None)
        if start is not None:
            text = line.text[start:]
            sequel = line._replace(text=text[len(_first_sentence(text)) :]) if line.speaker else line
            if lines[at + 1 :] and _decision(sequel, profile):
                break
            if lines[at + 1 :] and lines[at + 1].speaker == line.speaker and _LEADS_ON.search(line.text[-30:]):
                text = f"{text} {lines[at + 1].text}"
            return _first_sentence(text[:_LONGEST_MOTION]).strip(' “”"‘’:,—–-')
        if _decision(line, profile):
            break
    return ""


def _decision(line: Line, profile: Profile) -> Result:
    is_provisional = any_of((*profile.voice_votes, *profile.same_vote)).search(line.text)
    return result_of(line.text, profile) if line.is_official and not is_provisional else ""


def _first_sentence(text: str) -> str:
    end = _END_OF_MOTION.search(text)
    return text[: end.start()] if end else text


def repeat_votes(division: Division, last: Division, before: Sequence[Line], profile: Profile) -> None:
    """Where the House agrees to the same vote, or the same reversed, the last list stands if its sums are these."""
    agreed = [line.text for line in before if any_of(profile.same_vote).search(line.text)]
    if division.votes or not agreed:
        return
    is_reversed = any_of(profile.reversed_vote).search(agreed[-1])
    votes = [(voter, _OTHER_SIDE[vote] if is_reversed else vote) for voter, vote in last.votes]
    if Counter(vote for _, vote in votes) == +Counter(division.totals):
        division.votes = votes
