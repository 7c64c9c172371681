"""A page as HTML, as an Atom feed or as one of its tables."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from sqlite3 import Row
from typing import Any

from jinja2 import Environment, PackageLoader

from hansard.warehouse.asking.browsing import paragraph_anchor
from hansard.warehouse.asking.evidence import paragraphs_of, what_was_put
from hansard.warehouse.asking.ranking import CAUTIONS
from hansard.warehouse.asking.stints import RATES
from hansard.web import wording
from hansard.web.address import Address, dates_of

Table = tuple[Sequence[str], Iterable[Sequence[Any]]]
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass
class Page:
    template: str
    values: dict[str, Any]
    downloads: dict[str, Callable[[], Table]] = field(default_factory=dict)  # by the name that ?csv= takes
    status: int = 200

    @property
    def is_feed(self) -> bool:
        return self.template.endswith(".xml")

    def render(self, address: Address) -> str:
        text = templates().get_template(self.template).render(self.values, address=address, site=address.site)
        return _NOT_IN_XML.sub("", text) if self.is_feed else text


class Moved(Exception):
    """What an address stands for is now at another."""

    def __init__(self, page: str, **values: str | None) -> None:
        self.page, self.values = page, values


class Part:
    """One screenful of a long list. A published list is whole, so that no row moves to another address."""

    def __init__(self, address: Address, total: int, size: int) -> None:
        size = max(total, 1) if address.site.is_published else size
        self.total, self.size, self.pages = total, size, max(1, -(-total // size))
        self.number = min(address.part, self.pages)
        self.start = (self.number - 1) * size
        self.page = (self.start, size)
        self.slice = slice(self.start, self.start + size)


def table_of(rows: Iterable[Row | Mapping[str, Any]], *columns: str) -> Table:
    return columns, ([row[column] for column in columns] for row in rows)


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Most dots in the templates name a row's column. Jinja would look for that only after an exception."""
        if type(obj) is Row:
            try:
                return obj[attribute]
            except IndexError:
                pass
        return super().getattr(obj, attribute)


@cache
def templates() -> Environment:
    loader = PackageLoader("hansard.web")
    environment = _Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False)
    helpers = (paragraphs_of, what_was_put, paragraph_anchor, wording.marked, dates_of)
    environment.globals |= {helper.__name__: helper for helper in helpers} | {"CAUTIONS": CAUTIONS, "RATES": RATES}
    environment.filters |= wording.FILTERS
    environment.tests["web_address"] = wording.is_web_address
    return environment
