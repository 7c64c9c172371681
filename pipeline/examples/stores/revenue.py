"""Revenue by kind of business and bank: XML with a namespace, and a key of two parts. The stores are invented."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from lxml.etree import _Element

from pipeline import XmlMapper

SURVEY = {"s": "urn:example:store-survey"}


class Sales(XmlMapper[tuple[str, str], Decimal]):
    def map(self, store: _Element) -> Iterator[tuple[tuple[str, str], Decimal]]:
        business, bank, sales = (
            store.findtext(f"Demographics/s:Survey/s:{name}", "", SURVEY).strip()
            for name in ("BusinessType", "BankName", "AnnualSales")
        )
        if sales:
            yield (business, bank), Decimal(sales)
        else:
            self.context.count("stores without a survey")


def total(key: tuple[str, str], sales: Iterable[Decimal]) -> Iterator[tuple[tuple[str, str], Decimal]]:
    yield key, sum(sales, Decimal())
