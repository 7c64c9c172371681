"""What Word saves as one XML file: a .docx file's parts side by side, or the form of 2003 from which those came."""

from lxml import etree

from hansard.readers.printed.word import docx
from hansard.readers.printed.word.numbering import NUMBER_FORMATS
from hansard.readers.printed.word.package import Element, attributes, parsed, whole_number
from hansard.record.paragraph import Paragraph

_TAGS_SINCE_2007 = {
    "listDef": "abstractNum", "list": "num", "ilst": "abstractNumId", "listPr": "numPr", "ilfo": "numId",
    "nfc": "numFmt", "hlink": "hyperlink", "vmerge": "vMerge",
}  # fmt: skip
_ATTRIBUTES_SINCE_2007 = {"listDefId": "abstractNumId", "ilfo": "numId"}


def read_paragraphs(content: bytes) -> list[Paragraph]:
    root = parsed(content.lstrip())
    return docx.paragraphs_in(_parts_of_package(root) if root.tag == "package" else _parts_of_2003(root))


def _parts_of_package(root: Element) -> dict[str, Element]:
    return {attributes(part).get("name", "").lstrip("/"): tree for part in root for tree in part.iterfind("xmlData/*")}


def _parts_of_2003(root: Element) -> dict[str, Element]:
    for element in list(root.iter(*_TAGS_SINCE_2007)):
        element.tag, given = _TAGS_SINCE_2007[str(element.tag)], attributes(element)
        if element.tag == "numFmt":
            given["val"] = NUMBER_FORMATS.get(whole_number(given.get("val")), "decimal")
        element.attrib.clear()
        element.attrib.update({_ATTRIBUTES_SINCE_2007.get(name, name): value for name, value in given.items()})
    margins = etree.Element("margins")
    margins.extend(list(root.iter("hdr", "ftr")))  # which takes them out of the body
    names = {"body": "document", "styles": "styles", "lists": "numbering"}
    return {"word/header.xml": margins} | {f"word/{names[str(one.tag)]}.xml": one for one in root.iterchildren(*names)}
