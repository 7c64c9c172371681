"""A list of members, in the forms in which users have one. The form is told by the content."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from msgspec.structs import replace

from hansard.parliaments.profile import Profile
from hansard.people.register.entries import Register, Term
from hansard.record.errors import Refused
from hansard.record.text import decode
from hansard.record.tidying import tidy

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_register(content: bytes, profile: Profile, taken: Iterable[str] = (), parties: bytes = b"") -> Register:
    """`taken` are the names that its other columns may not have. `parties` is ParlaMint's list of organisations."""
    register = _read(content, profile, taken, parties)
    if not register.entries:
        raise Refused("it names nobody. Give a list with a member to a line")
    for entry in register.entries:
        entry.terms = list(map(_tidied, entry.terms))
    _spell_parties_alike(register)
    return register


def _tidied(term: Term) -> Term:
    details = {column: tidy(value) for column, value in term.details.items()}
    return replace(term, party=tidy(term.party), seat=tidy(term.seat), details=details)


def _spell_parties_alike(register: Register) -> None:
    """A party that is typed with other capitals or a full stop takes its commonest spelling."""

    def key(party: str) -> str:
        return normalize("NFKC", party).casefold().rstrip(".")

    typed = Counter(term.party for entry in register.entries for term in entry.terms)
    usual = {key(party): party for party, _ in reversed(typed.most_common())}
    for entry in register.entries:
        entry.terms = [replace(term, party=usual[key(term.party)]) for term in entry.terms]


def _read(content: bytes, profile: Profile, taken: Iterable[str], parties: bytes) -> Register:
    from hansard.people.register import parlamint, popolo, sheets

    if content.startswith(_OLD_EXCEL):
        raise Refused("it is in an old format of Office, or has a password. Save it as .xlsx or CSV")
    if content.startswith(b"PK\x03\x04"):
        return sheets.read_workbook(content, profile, taken)
    text = decode(content).lstrip("\ufeff")
    start = text.lstrip()[:1]
    if start == "<":
        return parlamint.read_parlamint(content, parties, profile, taken)
    is_json = start in ("{", "[") or '"persons":' in text
    return (popolo.read_popolo if is_json else sheets.read_csv)(text, profile, taken)
