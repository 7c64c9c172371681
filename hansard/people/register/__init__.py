"""A list of members, in the forms in which users have one. The form is told by the content."""

from collections.abc import Iterable

from hansard.parliaments.profile import Profile
from hansard.people.register.entries import Register
from hansard.record.errors import Refused
from hansard.record.text import decode

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_register(content: bytes, profile: Profile, taken: Iterable[str] = (), parties: bytes = b"") -> Register:
    """`taken` are the names that its other columns may not have. `parties` is ParlaMint's list of organisations."""
    register = _read(content, profile, taken, parties)
    if not register.entries:
        raise Refused("it names nobody. Give a list with a member to a line")
    return register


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
    return (popolo.read_popolo if start in ("{", "[") else sheets.read_csv)(text, profile, taken)
