"""What differs between the site as it is served and as it is published."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from hansard.warehouse.findings import Finding
from hansard.warehouse.tables import Warehouse

# Takes a page's name and the values of its address. None means that this site has no such page.
Linker = Callable[[str, Mapping[str, str]], str | None]


@dataclass(frozen=True)
class Site:
    link: Linker
    home: str  # the parliament of an address that names none
    is_published: bool = False
    title: str = ""
    credit: str = ""
    notice: str = ""
    tables: Sequence[str] = ()  # that can be downloaded whole
    findings: Sequence[Finding] = ()


def first_parliament(warehouse: Warehouse) -> str:
    """The one that was loaded first, so that loading another gives no address a new meaning."""
    present = {day.parliament for day in warehouse.days}
    return next((one.parliament for one in warehouse.workspace.catalog.transcripts if one.parliament in present), "")
