"""The words that tell one office from another, however it is addressed."""

import re

from hansard.record.words import fold

Key = frozenset[str]

_STEM = 5  # letters, which lets `Finance` meet `finances`
_FILLERS = frozenset(
    "the of for and to responsible hon new le la les l d de des du et a au aux en avec par responsable".split()
)
# A bilingual house addresses one minister in either language. Words whose stems already agree are not listed.
_FROM_FRENCH = dict(
    pair.split(":")
    for pair in """
    interim:acting vice:deputy adjoint:deputy adjointe:deputy associe:associate associee:associate
    procureur:attorney procureure:attorney tresor:treasury conseil:board sante:health soins:care longue:long
    duree:term travail:labour emploi:employment logement:housing enfance:children jeunesse:youth aines:seniors
    securite:safety formation:training enseignement:education superieur:advanced recherche:research nord:north
    commerce:trade richesses:resources ressources:resources forets:forestry peches:fisheries autochtones:indigenous
    aboriginal:indigenous etrangeres:foreign citoyennete:citizenship patrimoine:heritage pauvrete:poverty
    """.split()
)
_GRADES = frozenset(
    word[:_STEM] for word in "acting assistant associate deputy junior parliamentary second senior under".split()
)
_ARTICLE = re.compile(r"(?:the|l[ae]) ", re.I)
ANY_MINISTER = (frozenset({"minis"}), frozenset({"secre"}), frozenset({"secre", "state"}))


def key_of(office: str) -> Key:
    stems = frozenset(_FROM_FRENCH.get(word, word)[:_STEM] for word in fold(office).split() if word not in _FILLERS)
    return stems - {"minis"} or stems


def is_acting(key: Key) -> bool:
    """Whoever stands in for a day holds no office by it."""
    return "actin" in key


def overlap(one: Key, other: Key) -> bool:
    """Whether one is short for the other. A deputy's office is not short or long for their chief's."""
    return one & _GRADES == other & _GRADES and (one <= other or other <= one)


def bare(office: str) -> str:
    rest = office[article.end() :] if (article := _ARTICLE.match(office)) else office
    return rest[:1].upper() + rest[1:]
