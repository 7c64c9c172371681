"""The office that a spoken question is put to."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of

_LINKS = frozenset(("of", "for", "and", "the", "to", "responsible", "representing", "with", "responsibility"))
_NEVER_IN_AN_OFFICE = re.compile(r"(?:I|Mr|Mrs|Ms|Madam|Speaker|Senator|Deputy Speaker)\b")
_PORTFOLIO_IN_LOWER_CASE = re.compile(r"the [Mm]inister (?:responsible )?(?:for|of)(?: [a-z][\w’'-]*){1,4}(?=,|$)")
_WORDS_BEFORE_THE_OFFICE = 3  # as in `the acting finance minister`


@lru_cache(maxsize=16)  # a turn is asked about more than once
def addressee_in(opening: str, profile: Profile) -> str:
    """The profile's patterns find where it starts. One that starts with `the` ends where the office does."""
    for pattern in profile.addressees:
        for found in any_of((pattern,)).finditer(opening):
            words = found["addressee"]
            if addressee := _office_that_opens(words, profile) if words.startswith("the ") else words:
                return addressee
    return ""


def _office_that_opens(text: str, profile: Profile) -> str:
    if portfolio := _PORTFOLIO_IN_LOWER_CASE.match(text):
        return portfolio[0]
    words = text.split()
    is_office = any_of(profile.offices).fullmatch
    heads = range(1, min(len(words), _WORDS_BEFORE_THE_OFFICE + 3))
    head = next((at for at in heads if is_office(" ".join(words[1 : at + 1]).title().rstrip(","))), 0)
    if not head and words[1][0].isupper():
        head = 1
    if not head or not _LINKS.isdisjoint(words[1:head]) or _NEVER_IN_AN_OFFICE.match(words[head]):
        return ""
    end = head + 1
    for at, word in enumerate(words[end:], end):
        if _NEVER_IN_AN_OFFICE.match(word) or not (word[0].isupper() or word in _LINKS):
            break
        end = end if word in _LINKS else at + 1
    office = " ".join(words[:end]).rstrip(",")
    before, _, after = office.partition(", ")
    is_a_list = re.search(" (?:of|for) ", before) and " and " in after  # Tourism, Culture and Sport
    return office if is_a_list else before
