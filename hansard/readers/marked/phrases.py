"""The reporter's own formulas, which publishers often leave unmarked inside a member's speech."""

import re

_PUT = r"""(?: Main\ Question | Original\ Question | Question | Motion | Amendments? | Resolutions? | Clauses?
    | Schedules? | Bills? | (?:New|Lords|Government)\ (?:clause|amendment|schedule)s? | Debate | Leave | Reports?
    | Petition | Sitting | Title | Message | Progress )"""
_DONE = r"""(?: (?:dis)?agreed\ to | negatived | withdrawn | adjourned | interrupted | granted | suspended | reported
    | not\ moved | read\ (?:a|the)\ (?i:first|second|third)\ time | read\ \d | resolved\ in\ the | to\ be\ read\ a
    | ordered\ to\ stand\ part | added\ to\ the\ Bill | received\ (?:from|and\ read) | presented\ by
    | resumed\ (?:from|on) | declared\ (?:carried|lost) )"""
_NO_SENTENCE = r"(?!.*\b(?:I|[Ww]e|[Oo]ur|my|you|is|are|was|were|has|have|had|will|would|should|which)\b)"

# Every paragraph is tried, and an empty choice fails sooner than an optional group.
NARRATION = re.compile(
    rf"""[(\[]?(?:
      (?:Main\ |Original\ |)Question\ (?:accordingly\ |again\ )?(?:put|proposed)\b
        (?:[,.:—–-]|\ (?:and|forthwith|accordingly|\(|-)|$)
    | Motion\ made,?\ and\ Question | On\ Question\b | Moved,\ ["“]?That\b
    | (?:Motion|Amendment|Resolved|Bill)\ \((?:by|[Oo]n\ motion)\b
    | Amendments?\ (?:proposed|made|moved)\ ?[,:—–-]
    | (?:(?:The\ |)(?:House|[Cc]ommittee|Senate|Assembly)|Their\ Lordships)\ (?:having\ )?divided\b
    | (?:The\ |)(?:House|Senate|(?:Main\ |)Committee|Federation\ Chamber)\ (?:adjourned|resumed)(?:\ at\ |\.|$)
    | Ayes,?\ \d+[,;]\ Noes
    | (?:Resolved|Ordered)(?:,$|\ in\ the\ (?:affirmative|negative)|,\ That\b|\ that\b)
    | Brought\ up,\ and\ read | A\ division\ having\ been\ called
    | (?!(?s:.){{200}})(?:  # the rest are short
        {_PUT}\b(?=.{{0,160}}$){_NO_SENTENCE}.*?\b{_DONE}
      | (?=.*+(?<=[—–-]))(?:\w++\.?\ ){{1,5}}(?:interjecting|rose)\ ?[—–-]+$
      | rose\W*$ | indicated\ (?:assent|dissent)\W*$ )
    )""",
    re.VERBOSE,
)
DIRECTION = re.compile(
    r"""( [\[(] (?: (?<=\[)\ ?[^\[\]a-z\d][^\[\]]{0,400}\]
    | (?i:applause|laughter|inaudible|interruptions?|time\ expired|by\ video\ link|quorum\ formed)\.?[\])]\.? ) )""",
    re.VERBOSE,
)
ADDRESSEE = re.compile(
    r"""(?:\b(?:[Tt]o\ ask|asked|I\ ask|question\ is\ (?:addressed\ |directed\ )?(?:to|for)))\ (?P<addressee>
    (?:the|H(?:is|er)\ Majesty['’]s)\ [A-Z][\w’'-]*+
    (?:(?:,?\ (?:(?:of|for|and|the|to|representing)\ )*+)(?!Senator|Mr\b|Mrs\b|Ms\b|I\b)[A-Z][\w’'-]*+)*+)""",
    re.VERBOSE,
)
_TAIL = re.compile(r"[\s:—–-]*[(\[](?:resumed|continued|cont[’'.]?d|atógáil|suite)\.?[)\]]\.?$", re.I)
_NUMBER = re.compile(r"\d{1,2}\. (?=\D)")


def subject_of(heading: str) -> str:
    """A heading without its number, its full stop or a tail that says it is resumed."""
    number = _NUMBER.match(heading)
    return _TAIL.sub("", heading[number.end() if number else 0 :][:1000]).strip(" .—–-")
