"""A header is read by its parts: an asker whom the grammar of labels knows, an office and a topic."""

import re
from typing import NamedTuple

import regex

from hansard.parser.labels.grammar import SMALL_WORDS
from hansard.parser.labels.initials import InitialsReader
from hansard.record.sitting import Label

_TOPIC = regex.compile(
    r"(?b)(?:regarding|concerning){e<=1}(?<! )"
    r"|(?<= )(?:in relation to|relating to|in respect of|with regard to|about|re\.?)(?= )",
    regex.I,
)
_PLAIN_TOPIC = re.compile("regarding|concerning", re.I)
_KIND_OF_QUESTION = regex.compile(
    r"(?b)(?:(?:(?:written|oral|urgent oral|urgent) )?question){e<=2} ?(?:to|from|by)? ?", regex.I
)
_ASKS_A_QUESTION = re.compile(r"(?:will ask|asked|asks|to ask) (?:an?|the following)(?: \w+)? question ", re.I)
_BY = re.compile(r" (?:asked )?(?:by|from) ", re.I)
_BRACKET_BEFORE_A_LINK = re.compile(r"\((?= ?(?:of|to) )", re.I)
_LINKS = frozenset(("of", "to", "for", "or", "off", "asked", "asks", "ask", "will"))
_VERBS = frozenset(("will", "would", "made", "makes", "make", "said", "wrote", "has", "had", "is", "was"))
_LONGEST_ASKER = 20  # words


class Parts(NamedTuple):
    asker: Label | None  # none where it cannot be read
    addressee: str
    topic: str


def parts_of(head: str, reader: InitialsReader) -> Parts | None:
    """Any one of the three may be missing, and so may a word that links them."""
    mark = _PLAIN_TOPIC.search(head) or _TOPIC.search(head)
    parties, topic = (head[: mark.start()], head[mark.end() :].lstrip(" :")) if mark else (head, "")
    kind = _KIND_OF_QUESTION.match(parties) if parties[:1] in "WOUQ" else None
    parties, opened = _BRACKET_BEFORE_A_LINK.subn("", parties[kind.end() if kind else 0 :].strip(" ,"))
    parties = _ASKS_A_QUESTION.sub("", parties)
    words = reader.spelling.mended(parties.replace(")", "") if opened else parties).split()
    if (kind or topic) and (found := _addressee_first(words, topic, reader)):
        return found
    return _asker_first(words, topic, reader) or _without_addressee(words, topic, reader)


def _asker(words: list[str], reader: InitialsReader) -> Label | None:
    label = reader.read(" ".join(words).strip(" ,-–"), True)
    is_member = label and label.role == "member" and (label.seat or (label.name and label.rank) or "." in label.name)
    return label if is_member else None


def _addressee_first(words: list[str], topic: str, reader: InitialsReader) -> Parts | None:
    """`The Minister for Piers by Deputy A.B. Name`."""
    if not reader.starts_with_office(" ".join(words)):
        return None
    for at in range(1, len(words)):
        starts_asker = reader.starts_with_rank.match(" ".join(words[at : at + 2])) or _BY.match(f" {words[at - 1]} ")
        if starts_asker and (asker := _asker(words[at:], reader)):
            addressee = _BY.split(" ".join(words[:at]) + " ")[0].strip(" ,")
            return None if _prose_in(addressee.split()) else Parts(asker, addressee, topic)
    return None


def _asker_first(words: list[str], topic: str, reader: InitialsReader) -> Parts | None:
    """`Deputy A.B. Name of the Minister for Piers`."""
    unread = None
    for at in range(2, min(len(words), _LONGEST_ASKER)):
        end = at
        while end > 1 and words[end - 1].lower() in _LINKS:
            end -= 1
        is_linked, rest = end < at, words[at:]
        if not _starts_addressee(words[:end], rest, is_linked, bool(topic), reader):
            continue
        prose = _prose_in(rest)
        if topic and (len(prose) > 2 or _VERBS.intersection(rest)):
            return None
        cut = prose[0] if prose and not topic else len(rest)  # the word that brings in the topic is missing
        while cut < len(rest) and cut > 1 and rest[cut - 1] in SMALL_WORDS:
            cut -= 1
        parts = Parts(_asker(words[:end], reader), " ".join(rest[:cut]).strip(" ,"), topic or " ".join(rest[cut:]))
        if parts.asker:
            return parts
        if is_linked and topic and not unread and reader.may_be_label(" ".join(words[:end])):
            unread = parts
    return unread


def _starts_addressee(
    before: list[str], rest: list[str], is_linked: bool, has_topic: bool, reader: InitialsReader
) -> bool:
    """An office in brackets or after a comma is the speaker's own."""
    asker = " ".join(before)
    if asker.count("(") > asker.count(")") or asker.lower().endswith(" the"):
        return False
    if reader.starts_with_office(" ".join(rest)):
        has_article = rest[0] == "the"
        return is_linked or ((has_topic or has_article) and not asker.endswith((",", "-", "–")) and rest[0][0] != "(")
    return is_linked and has_topic and rest[0].lower() == "the" and "parish" not in " ".join(rest[:2]).lower()


def _without_addressee(words: list[str], topic: str, reader: InitialsReader) -> Parts | None:
    asker = _asker(words, reader) if topic else None
    return Parts(asker, "", topic) if asker and not asker.office else None


def _prose_in(words: list[str]) -> list[int]:
    """Where the words are that no office's name would have in lower case."""
    return [at for at, word in enumerate(words) if at > 1 and word.islower() and word not in SMALL_WORDS]
