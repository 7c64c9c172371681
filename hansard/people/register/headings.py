"""What a list's columns hold, by their usual headings."""

import re

from hansard.record.words import fold

_PERSON = "(?:member|mp|mpp|mla|msp|td|person|politician|legislator|councillor|senator|deputy|representative|speaker)"
_EDGE = "(?: date| day| year)?"
# In the order of preference, where a list has several for one field. Headings are matched without case or marks.
_HEADINGS = {
    "name": (
        "(?:full|nice|display) ?name|name|nom complet|nombre",
        f"{_PERSON}(?: ?s)? ?(?:full ?)?name|name of (?:the )?{_PERSON}|names|nom",
        f"{_PERSON}s?|member of parliament",
    ),
    "forename": ("(?:first|given|fore|christian) ?names?|prenom",),
    "surname": ("(?:last|family|sur) ?name|nom de famille",),
    "party": (
        "(?:political )?party(?: ?name)?|parti(?: politique)?|partido",
        "(?:most recent|current) party|(?:political|party) affiliation|party (?:abbreviation|abbr|code)",
        "(?:political |parliamentary )?group|caucus|affiliation|faction",
    ),
    "seat": (
        "(?:constituency|riding|electorate|seat|electoral (?:district|division)|circonscription)(?: ?name)?",
        "(?:division|district|ward|parish|area)(?: ?name)?",
    ),
    "first": (
        f"(?:term |membership )?(?:start|from|since|begin){_EDGE}|first day|date (?:from|start)|start of term",
        "(?:date )?(?:of election|elected|entered)(?: on| house)?|election date|took office",
    ),
    "last": (
        f"(?:term |membership )?(?:end|to|until){_EDGE}|last day|date (?:to|end|until)|end of term",
        "(?:date )?(?:ceased(?: to be a member)?|left)(?: on| house| office)?",
    ),
    "id": (f"{_PERSON} ?id", "id|identifier"),
    "other id": ("membership id",),
}


def fields_of(headings: list[str]) -> dict[str, int]:
    """The position of each column that is known."""
    plain = [" ".join(_words(heading)) for heading in headings]
    fields = {}
    for field, patterns in _HEADINGS.items():
        fitting = (at for pattern in patterns for at, heading in enumerate(plain) if re.fullmatch(pattern, heading))
        if (at := next(fitting, None)) is not None:
            fields[field] = at
    return fields


def column_name(heading: str, taken: set[str]) -> str:
    """A heading as a column of ours, which is added to those taken."""
    plain = "_".join(_words(heading))[:40]
    name = plain if plain not in taken else f"register_{plain}"
    while name in taken:
        name += "_2"
    taken.add(name)
    return name


def _words(heading: str) -> list[str]:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)).split()
