"""XML in which the publisher names each speaker. Each reader builds a Sitting directly."""

from importlib import import_module
from types import ModuleType

from hansard.readers.format import MarkedFormat
from hansard.readers.marked import roots


def _format(name: str, *root_names: str) -> MarkedFormat:
    def reader() -> ModuleType:
        return import_module(f"{__name__}.{name.replace('-', '_')}")

    return MarkedFormat(
        name,
        recognises=lambda head: roots.kind_of(head) in root_names,
        days=lambda stream, beside: reader().days(stream, beside),
        sitting=lambda text: reader().sitting(text),
    )


FORMATS: tuple[MarkedFormat, ...] = (
    _format("parlparse", "publicwhip"),
    _format("historic-hansard", "hansard", *roots.HISTORIC_DAYS),
    _format("australia", roots.AUSTRALIAN, roots.AUSTRALIAN_SGML),
    _format("canada", "Hansard"),
    _format("akoma-ntoso", "akomaNtoso"),
    _format("parlamint", "TEI", "teiCorpus", "listPerson", "listOrg", "taxonomy"),
    MarkedFormat("unknown-xml", roots.is_xml, roots.refuse_file, roots.refuse_text),
)
