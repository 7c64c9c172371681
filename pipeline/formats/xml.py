"""The elements of an XML file, streamed. No entity is fetched or expanded."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from pipeline.errors import PipelineError
from pipeline.formats.text import LARGEST_RECORD, Moved, read_chunks

INERT: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True}
LARGEST_ELEMENT = LARGEST_RECORD // 4  # As a tree it takes several times this.
FEED = 1 << 16


def elements(path: Path, node: str, moved: Moved = int) -> Iterator[tuple[int, str]]:
    """The line and text of each element named `Store` (in any namespace), `prefix:Store` or `{uri}Store`."""
    parser = etree.XMLPullParser(events=("start", "end"), **INERT)
    depth = held = 0
    try:
        for chunk in read_chunks(path, moved=moved, size=FEED):
            parser.feed(chunk)
            _refuse_unknown_entities(parser, path)
            held += len(chunk)
            if held > LARGEST_ELEMENT:
                raise PipelineError(f"{path} has an element of over {LARGEST_ELEMENT >> 20} MB. Map smaller ones.")
            for event, element in parser.read_events():
                wanted = _is_named(element, node)
                if event == "start":
                    depth += wanted
                    if element.getparent() is None:
                        _refuse_declared_entities(element, path)
                    continue
                if wanted:
                    depth -= 1
                    yield element.sourceline or 0, etree.tostring(element, encoding="unicode", with_tail=False)
                if not depth:
                    _forget(element)
                    held = 0
        parser.close()
    except etree.XMLSyntaxError as error:
        raise PipelineError(f"{path} cannot be read as XML: {error.msg}. Mend it or leave it out.") from error


def first_names(path: Path) -> list[str]:
    """The names of the elements near a file's start, in the order met."""
    parser = etree.XMLPullParser(events=("start",), **INERT)
    parser.feed(next(read_chunks(path, size=FEED), b""))
    return list(dict.fromkeys(str(element.tag).rpartition("}")[2] for _, element in parser.read_events()))


def parse(xml: str) -> etree._Element:
    parser: etree.XMLParser = etree.XMLParser(**INERT)
    return etree.fromstring(xml, parser)


def _is_named(element: etree._Element, node: str) -> bool:
    tag = str(element.tag)
    local = tag.rpartition("}")[2]
    return node in (local, tag) or (":" in node and node == f"{element.prefix}:{local}")


def _refuse_declared_entities(root: etree._Element, path: Path) -> None:
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise PipelineError(f"{path} declares entities, which are never expanded. Write their text in their place.")


def _refuse_unknown_entities(parser: Any, path: Path) -> None:
    """Told not to resolve entities, lxml only logs these, and drops them or all that follows."""
    for entry in parser.feed_error_log:
        if entry.type_name.endswith("UNDECLARED_ENTITY"):
            raise PipelineError(f"{path}, line {entry.line}: {entry.message}, and none is fetched. Write its text.")


def _forget(element: etree._Element) -> None:
    element.clear(keep_tail=True)
    if (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
