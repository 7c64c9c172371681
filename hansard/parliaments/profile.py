"""The settings that describe one parliament's Hansard. docs/parliaments.md explains each."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Annotated, get_type_hints

import msgspec

from hansard.record.sitting import QuestionType, Role

Words = tuple[str, ...]
Patterns = Annotated[tuple[str, ...], "regular expressions"]


class QuestionTime(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heading: str  # a pattern; it may name an `addressee`
    type: QuestionType
    subject: str = ""  # the subject of all that is said in it; empty where each topic is its own
    reference: str = ""  # how the references of this type of question start


class MotionKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    pattern: str


class Profile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    name: Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9-]{0,39}$")]
    day_first: bool = True
    time_zone: str = "UTC"

    # The page
    identifies: Patterns = ()
    mastheads: Patterns = ()
    openings: Patterns = ()
    closings: Patterns = ()
    furniture: Patterns = ()
    time_marks: Patterns = ()
    narration: Patterns = ()
    narration_blocks: Patterns = ()
    reported_acts: Patterns = ()
    italic_narration: bool = False
    directions: Patterns = ()
    first_person: Patterns = ()
    lead_ins: Patterns = ()

    # People
    titles: Words = ()
    ranks: tuple[Words, ...] = ()
    peerages: Words = ()
    parties: Patterns = ()
    honours: Patterns = ()
    particles: Words = ()
    seats: Words = ()
    shared_seats: Words = ()
    terms: tuple[date, ...] = ()
    chairs: Patterns = ()
    presiding: Patterns = ()
    officers: Patterns = ()
    offices: Patterns = ()
    voices: Patterns = ()
    label_verbs: Patterns = ()
    not_speakers: Patterns = ()
    initials: bool = False
    untitled_labels: bool = False
    unranked_role: Role = "member"

    # Business
    numbered_items: bool = False
    sections: Patterns = ()
    interruptions: Patterns = ()
    resumptions: Patterns = ()
    tails: Patterns = ()
    proposition: str = ""
    proposition_format: str = ""
    stages: Patterns = ()
    second_language: Patterns = ()
    heckles: Patterns = ()

    # Bills
    bill_titles: Patterns = ()
    short_titles: Patterns = ()
    bill_lines: Patterns = ()
    stage_headings: Patterns = ()

    # Questions
    question_times: tuple[QuestionTime, ...] = ()
    question_headers: Patterns = ()
    references: Patterns = ()
    question_marks: Patterns = ()
    answer_marks: Patterns = ()
    addressees: Patterns = ()
    minister_titles: Words = ()
    supplementary_cues: Patterns = ()
    new_question_cues: Patterns = ()
    not_questions: Patterns = ()
    not_ministers: Patterns = ()
    tabled_questions: Patterns = ()
    answered_together: Patterns = ()
    points_of_order: Patterns = ()

    # Votes
    votes_for: Patterns = ()
    votes_against: Patterns = ()
    abstentions: Patterns = ()
    vote_totals: Patterns = ()
    non_voters: Patterns = ()
    voter_noise: Patterns = ()
    surname_first: bool = False
    motion_kinds: tuple[MotionKind, ...] = ()
    motions: Patterns = ()
    moving: Patterns = ()
    questions_put: Patterns = ()
    voice_votes: Patterns = ()
    same_vote: Patterns = ()
    reversed_vote: Patterns = ()
    carried: Patterns = ()
    lost: Patterns = ()

    def first_language(self, title: str) -> str:
        """Of a title that a slash parts into two languages, the half that is not in the `second_language`."""
        halves = title.split(" / ")
        if len(halves) != 2 or not self.second_language:
            return title
        first, second = (len(any_of(self.second_language).findall(half)) for half in halves)
        return halves[first > second]

    def check(self) -> None:
        """Raise a ValueError that names the setting, if one could not be used."""
        from zoneinfo import available_timezones

        if self.time_zone not in available_timezones():
            raise ValueError(f"`time_zone` should be a name such as Europe/London, not {self.time_zone!r}")
        if not all(self.ranks):
            raise ValueError("`ranks` holds an empty list")
        for key, hint in get_type_hints(Profile, include_extras=True).items():
            if hint == Patterns:
                _check_patterns(key, getattr(self, key))
        _check_patterns("question_times", [time.heading for time in self.question_times])
        _check_patterns("motion_kinds", [one.pattern for one in self.motion_kinds])
        if self.proposition:
            _check_patterns("proposition", [self.proposition])
            try:
                self.proposition_format.format_map(re.compile(self.proposition).groupindex)
            except (KeyError, ValueError, IndexError):
                raise ValueError("`proposition_format` should hold only {names} of groups in `proposition`") from None


_NEEDED_GROUPS = {"question_headers": "asker", "addressees": "addressee", "vote_totals": "for", "bill_titles": "title"}


def _check_patterns(key: str, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        try:
            groups = re.compile(f"(?:{pattern})").groupindex
        except re.error as error:
            raise ValueError(f"`{key}` holds {pattern!r}, which is no regular expression: {error.msg}") from None
        if key in _NEEDED_GROUPS and _NEEDED_GROUPS[key] not in groups:
            raise ValueError(f"`{key}` holds {pattern!r}, which lacks the group (?P<{_NEEDED_GROUPS[key]}>...)")
        if groups and key not in (*_NEEDED_GROUPS, "question_times", "proposition", "bill_lines"):
            raise ValueError(f"`{key}` holds {pattern!r}, but takes no named groups")


def either(patterns: Iterable[str]) -> str:
    """A pattern for any of these, which with none of them matches nothing."""
    return f"(?:{'|'.join(patterns) or '(?!)'})"


@lru_cache(maxsize=256)
def any_of(patterns: tuple[str, ...], ignore_case: bool = False) -> re.Pattern[str]:
    return re.compile(either(patterns), re.I if ignore_case else 0)
