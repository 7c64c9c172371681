"""The parts of a speaker's name as a publisher writes it. The markup has already said that it is one."""

import re
from functools import lru_cache

import regex
from msgspec.structs import replace

from hansard.record.sitting import Label, Role
from hansard.record.tidying import tidy

_NOTE = regex.compile(r"[(\[](?P<note>(?:[^()\[\]]++|(?R))*+)(?:[)\]]|$)")
_TITLE = re.compile(
    r"""(?:the\ )? (?P<title> mr | mrs | ms | miss | mx | dr | prof(?:essor)? | sir | dame | madame? | mme | mlle
    | (?-i:M(?=\.\ \w[\w'’-]+\ )) | senator | sen | deputy | father | rh | rev(?:d|erend)?
    | (?:right\ |rt\.?\ |l[’']|l[ea]\ très\ |very\ )?(?:ho?n|honou?rable|rev)
    | (?:(?:lieut(?:enant)?|lt|wing|group|squadron|rear|vice|major|maj|brigadier|brig)\.?[ -]*)?
      (?:colonel|col(?=\.)|commander|(?:cmdr|cdr|comdr|capt|adm|gen)(?=\.)|captain|admiral|(?<=-)general)
    | major | brigadier | (?:maj|brig|lieut)(?=\.\ ) )(?:\.\ ?|\ )(?=\S)""",
    re.VERBOSE | re.I,
)
_PEER = re.compile(
    r"""(?:the\ )?(?:lord\ (?=(?:arch)?bishop))?
    (?P<title>lord|lady|baroness|viscount(?:ess)?|earl|countess|marquess|marquis|duke|duchess|(?:arch)?bishop)
    \ (?P<name>.+)""",
    re.VERBOSE | re.I,
)
_RANKS = {"Senator": "Senator", "Sen": "Senator", "Deputy": "Deputy"}
_HONOURS = re.compile(r"(?:,? (?:MP|MSP|MLA|MS|AM|TD|QC|KC|SC|AO|AC|OAM|[OMCK]BE)\b\.?)+$")
_CHAIR = re.compile(
    r"""(?:(?:the|an|mr|madame?|mrs|y|l[ea]|acting|assistant|deputy|temporary|principal|first|second|lord)\.?[ -]+)*
    (?: speaker(?:-elect|\ pro\ tempore)? | president(?:\ pro\ tempore)? | presiding\ officer | convener
      | (?:dirprwy\ )?l?lywydd
      | (?:vice[ -]?|joint\ |co-)?chair(?:man|woman|person)?(?:\ of\ (?:committees|ways\ and\ means))?
      | (?:leas[ -]?)?(?:ch?eann\ comhairle|ch?athaoirleach)(?:\ gníomhach)?
      | (?:vice-|co)?présidente?(?:\ (?:suppléante?|adjointe?|élue?|des\ comités\ pléniers))* )""",
    re.VERBOSE | re.I,
)
_OFFICER = re.compile(
    r"(?:(?:the|an|l[ea]|acting|deputy) )*(?:clerk|greffi[eè]re?|cléireach|se[rj]+g?eant.at.arms)\b.*", re.I
)
_MINISTER = re.compile(
    r"""\b(?: minist(?:er|re) | secretary | secrétaire | taoiseach | tánaiste | aire | treasur(?:er|y) | premier
    | (?:attorney|solicitor|paymaster|postmaster|advocate|counsel)[ -]general | chancellor\ of | president\ of\ the
    | lord\ (?:chancellor|advocate|privy|president|steward|chamberlain) | first\ (?:lord|commissioner)
    | leader\ (?:of\ the\ (?:house|government)|du\ gouvernement) )\b""",
    re.VERBOSE | re.I,
)
_OFFICE = re.compile(r"\b(?:leader|whip|chef|chair(?:man|person)?|convener|commissioner|comptroller|governor)\b", re.I)
_NOT_IN_OFFICE = re.compile(r"\b(?:shadow|opposition)\b", re.I)
_VOICES = re.compile(
    r"""(?:(?:an?|some|several|other|the|hon|honourable|noble|opposition|government|right)\.?\ )*
    (?:members?|lords?|senators?|deputy|deputies|voices?|witness(?:es)?)(?:\ of\ the\ senedd)?
    | (?:des|une)\ voix | unknown""",
    re.VERBOSE | re.I,
)
_PEERAGE = {
    "L": "Lord", "B": "Baroness", "Ly": "Lady", "V": "Viscount", "E": "Earl", "C": "Countess", "M": "Marquess",
    "D": "Duke", "Bp": "Bishop of", "L.Bp": "Bishop of", "Abp": "Archbishop of", "L.Abp": "Archbishop of",
}  # fmt: skip
_SMALL_WORDS = re.compile(r"(?<= )(?:Of|The|For|And|To|De)\b|(?<=\w['’])S\b")
_SHOUTED = regex.compile(r"\p{Lu}{4}|^\P{Ll}*?\p{Lu}{3}\P{Ll}*+$")
_CAPITALS = regex.compile(r"\p{Lu}{2,}")
_LONGEST = 600


@lru_cache(maxsize=1 << 13)
def label_of(printed: str, person_id: str = "", office: str = "") -> Label:
    """`Name (Seat) (Party)`, `Name (Office)`, `Office (Name)`, an office alone, or unnamed voices."""
    printed = tidy(printed)[:_LONGEST].strip("*†§:;,—– ")
    head, notes = split_notes(printed)
    if _VOICES.fullmatch(head):
        return Label(printed, "other", office=head)
    if _is_office(head):
        head, office = _holder_in(notes, vouched=bool(person_id or _CHAIR.fullmatch(head))), head
        head, notes = split_notes(head)
    office = office or next(filter(_is_office, notes), "")
    places = [note for note in notes if note != office and not note.lower().startswith(("in the chair", "by "))]
    seat, party = [*places[-2:], "", ""][:2]
    role: Role = "chair" if "in the chair" in printed.lower() else role_of(office)
    label = Label(printed, role, seat=recased(seat), party=party, person_id=person_id)
    return in_office(named(label, head), office)


def named(label: Label, name: str) -> Label:
    """The label with this name, from which any titles and honours are taken."""
    name, rank, title = _HONOURS.sub("", recased(name).strip(" ,.")), "", ""
    while found := _TITLE.match(name):
        name, word = name[found.end() :], found["title"]
        rank, title = (_RANKS[word], title) if word in _RANKS else (rank, word)
    if peer := _PEER.fullmatch(name):
        whole = peer["name"].startswith("of ")
        name, title = (f"{peer['title']} {peer['name']}", "") if whole else (peer["name"], peer["title"])
    return replace(label, name=name, rank=rank or label.rank, title=title or label.title)


def in_office(label: Label, office: str) -> Label:
    minister = label.role == "member" and bool(_MINISTER.search(office)) and not _NOT_IN_OFFICE.search(office)
    return replace(label, office=recased(office), minister=minister)


def role_of(office: str) -> Role:
    return "chair" if _CHAIR.fullmatch(office) else "officer" if _OFFICER.fullmatch(office) else "member"


@lru_cache(maxsize=1 << 13)
def voter_of(printed: str, person_id: str = "", peer: bool = False) -> Label:
    """A name in a vote list, where the surname may stand first: `Pell, Ms Ada (Seat)`, or a peer's `Garrick, L.`"""
    head, notes = split_notes(printed[:_LONGEST])
    surname, _, rest = head.partition(",")
    if peer and not rest:
        surname, _, rest = head.rpartition(" ")
    if peer:
        rank = _PEERAGE.get(rest.replace(" ", "").strip(".,"))
        name = f"{rank} {surname}" if rank else head
        notes = []
    else:
        name = forename_first(head)
    label = label_of(" ".join([name, *(f"({note})" for note in notes)]), person_id)
    return replace(label, printed=printed, role="member")


def forename_first(name: str) -> str:
    surname, _, forenames = _HONOURS.sub("", name.strip()).partition(",")
    forenames = forenames.strip(" ,")
    if re.fullmatch(r"(?:[A-Z]\.? ?){1,3}", forenames):
        forenames = "".join(f"{letter}." for letter in forenames if letter.isalpha())
    elif forenames.endswith(".") and forenames[-2:-1].islower():
        forenames = forenames[:-1]
    return f"{forenames} {recased(surname.strip())}".strip()


def split_notes(printed: str) -> tuple[str, list[str]]:
    """What stands outside brackets, and what is in each pair."""
    if "(" not in printed and "[" not in printed:
        return " ".join(printed.split()).strip(" ,.:-"), []
    notes = [note["note"].strip() for note in _NOTE.finditer(printed)]
    return " ".join(_NOTE.sub(" ", printed).split()).strip(" ,.:-"), list(filter(None, notes))


@lru_cache(maxsize=1 << 13)
def recased(text: str) -> str:
    """Words in capitals, as names are written. Initials, and capitals among lower case such as `MP`, stay."""
    if not _SHOUTED.search(text):
        return text
    cased = _CAPITALS.sub(lambda word: word[0].title(), _HONOURS.sub("", text))
    cased = re.sub(r"(?<=\bMc)[a-z]", lambda letter: letter[0].upper(), cased)
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), cased)


def _is_office(text: str) -> bool:
    return bool(role_of(text) != "member" or _MINISTER.search(text) or _OFFICE.search(text))


def _holder_in(notes: list[str], vouched: bool) -> str:
    """The note that names a person. Without a title it could be a department, unless the markup vouches for it."""
    for note in reversed(notes):
        head = split_notes(note)[0]
        if not _is_office(head) and (_TITLE.match(head) or _PEER.match(head) or (vouched and " " in head)):
            return note
    return ""
