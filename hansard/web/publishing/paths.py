"""Which addresses of the served site a published copy has, and the file for each."""

from collections.abc import Mapping
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from hansard.web.address import BY_YEAR, IDS, whole_year
from hansard.web.wording import slug

_BUSINESS = ("subject", "proposition", "bill")
_OF_EVIDENCE = ("member", "party", "role", "office", *_BUSINESS)
_EVIDENCE = ("paragraphs", "questions", "answers", "votes", "rebellions", "absences")
# What each page may be narrowed by, besides its parliament and perhaps a year, in the order that names its file.
_ALLOWED: dict[str, tuple[str, ...]] = {
    "overview": ("by", "group", "rate"),
    "party": ("party",),
    "minister": ("office",),
    "proposition": ("code",),
    "feed": ("member", "party", "bill"),
    **dict.fromkeys(("members", "ministers", "bills", "propositions", "divisions", "sittings", "search", "method"), ()),
    **dict.fromkeys(_EVIDENCE, _OF_EVIDENCE),
    **{page: (name,) for page, name in IDS.items()},
}
_HELD = {
    "role": "SELECT member_id, role AS value FROM careers",
    "party": " UNION ".join(
        f"SELECT member_id, coalesce(party, '') AS value FROM {one}" for one in ("voices", "service")
    ),
}
_LONGEST_NAME = 150


class Target(NamedTuple):
    """A file, and the address that it is made from if it has one."""

    path: str
    page: str = ""
    values: tuple[tuple[str, str], ...] = ()
    table: str = ""


class Paths:
    def __init__(self, index: Connection) -> None:
        # A filter that leaves out none of a member's words is dropped, so that one file serves with and without it.
        self._only = {
            name: dict(
                map(tuple, index.execute(f"SELECT member_id, value FROM ({held}) GROUP BY 1 HAVING count() = 1"))
            )
            for name, held in _HELD.items()
        }
        self._found = cache(self._find)

    def find(self, page: str, values: Mapping[str, str]) -> tuple[Target | None, str]:
        """With any anchor that stands in for a filter."""
        return self._found(page, tuple(values.items()))

    def _find(self, page: str, pairs: tuple[tuple[str, str], ...]) -> tuple[Target | None, str]:
        values, anchor = (
            {name: value for name, value in pairs if name != "all" and (name, value) != ("by", "words")},
            "",
        )
        if page == "static":
            return Target(f"static/{values['filename']}"), ""
        if page == "table":
            return Target(f"tables/{values['name']}.csv"), ""
        if page == "paragraphs" and "sitting" in values:
            page, values = "sitting", {"sitting_id": values["sitting"]}
        elif page == "paragraphs" and "member" in values and not values.keys().isdisjoint(_BUSINESS):
            anchor = "#" + "-".join(filter(None, (values.pop("role", ""), values.pop("member"))))
        for name, only in self._only.items():
            if name in values and only.get(values.get("member")) == values[name]:
                del values[name]
        return _target(page, values), anchor


def _target(page: str, values: dict[str, str]) -> Target | None:
    table, year = values.pop("csv", ""), whole_year(values) if page in (*BY_YEAR, *_EVIDENCE) else None
    given = values.keys() - {"parliament", *(("from", "until") if year else ())}
    if page not in _ALLOWED or not given <= set(_ALLOWED[page]) or values.get("group", "party") != "party":
        return None
    if table and (page == "sitting" or (page in _EVIDENCE and (given or page != "questions"))):
        return None  # these would hold the same words many times over
    if table in ("subjects", "activity"):  # which are the same however the ranking beside them is drawn
        values = {name: value for name, value in values.items() if name not in ("group", "rate")}
    suffix = f".{table}.csv" if table else ".xml" if page == "feed" else ".html"
    return Target(_stem(page, values, year) + suffix, page, tuple(sorted(values.items())), table)


def _stem(page: str, values: dict[str, str], year: int | None) -> str:
    if page in IDS:
        return f"{page}s/{slug(values[IDS[page]])}"
    folder = "/".join([slug(values["parliament"]), *([str(year)] if year else [])])
    name = "_".join(f"{name}-{slug(values[name])}" for name in _ALLOWED[page] if name in values)
    name = name if len(name) <= _LONGEST_NAME else slug(name)
    if page == "overview":
        return f"{folder}/{name or 'index'}"
    return f"{folder}/{page}/{name}" if name else f"{folder}/{page}"
