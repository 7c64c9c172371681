"""Australia's Hansard of the 1980s and 1990s is SGML, which is no XML. It is set again in the XML that followed it."""

import html
import re

from lxml import etree

from hansard.readers.marked.parsing import Element
from hansard.readers.marked.text import text_of
from hansard.record.errors import Refused
from hansard.record.text import decode

_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z\d.-]*+)([^<>]*+)>|<[!?][^<>]*+>")
_ATTRIBUTE = re.compile(r'(?<![\w.-])(CHAMBER|DATE|NAMEID|NUMVOTES|PARTY|SPEAKER|FONT-SLANT)\s*=\s*"([^"]*)"')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMPTY = ("tab", "colspec", "spanspec")  # these have no end tag
_RENAMED = {
    "debate.sub1": "subdebate.1", "debate.sub2": "subdebate.2", "answer.to.qon": "debate", "interject": "interjection",
    "petition.grp": "petition.group", "emphasis": "inline", "question.number": "subtitle",
}  # fmt: skip
_LISTED = re.compile(r"(?P<surname>.+?),? (?:(?:The|Rt|Hon|Sen|Mr|Mrs|Ms|Miss|Dr|Sir|Dame)\.? )+(?P<initials>[A-Z].*)")
_DEEPEST = 250


def as_xml(raw: bytes) -> Element:
    root = _tree(decode(raw))
    header = etree.Element("session.header")
    root.insert(0, header)
    _add(header, "date", "-".join(reversed(root.get("date", "").split("/"))))
    _add(header, "chamber", root.get("chamber", ""))
    _headings(root)
    _talkers(root)
    _vote_lists(root)
    return root


def _tree(sgml: str) -> Element:
    """An end tag also ends whatever was left open inside its element."""
    builder, opened, at = etree.TreeBuilder(), list[str](), 0
    for found in _TAG.finditer(sgml):
        if opened:
            builder.data(_plain(sgml[at : found.start()]))
        at, tag = found.end(), (found[2] or "").lower()
        tag = _RENAMED.get(tag, tag)
        if not tag or not (opened or (tag == "hansard" and not found[1])):
            continue
        if tag in _EMPTY:
            builder.data(" ")
        elif not found[1]:
            builder.start(tag, {name.lower(): _plain(value) for name, value in _ATTRIBUTE.findall(found[3])})
            opened.append(tag)
            if len(opened) > _DEEPEST:
                raise Refused(f"its elements are more than {_DEEPEST} deep. Fetch the file again")
        elif tag in opened:
            while opened[-1] != tag:
                builder.end(opened.pop())
            builder.end(opened.pop())
            if not opened:
                return builder.close()
    raise Refused("the SGML is cut off before </HANSARD>. Fetch the file again")


def _plain(text: str) -> str:
    return _NOT_IN_XML.sub(" ", html.unescape(text))


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    etree.SubElement(parent, tag, attributes).text = text


def _headings(root: Element) -> None:
    for title in list(root.iter("title")):
        holder = title.getparent()
        assert holder is not None
        if holder.tag in ("debate", "subdebate.1", "subdebate.2") or holder.find("question") is not None:
            info = etree.Element("debateinfo" if holder.tag == "debate" else "subdebateinfo")
            title.addprevious(info)
            info.extend([title, *holder.findall("subtitle")])
            if holder.tag not in ("debate", "subdebate.2"):
                holder.tag = "subdebate.1"


def _talkers(root: Element) -> None:
    """Only a whole speech gives its speaker's initials and party, so each talker of that id takes them from it."""
    turns = {turn.get("nameid"): turn for turn in root.iter("speech", "question", "answer")}
    for talker in root.iter("talker"):
        for field in talker.iterchildren("electorate", "role"):
            field.text = (field.text or "").strip("()-— \n")
        if (name := talker.find("name")) is None:
            continue
        name.set("role", "display")
        _add(talker, "name.id", key := name.get("nameid", ""))
        if key in turns and (listed := _LISTED.fullmatch(turns[key].get("speaker", "")[:100])):
            _add(talker, "name", f"{listed['surname']}, {listed['initials']}", role="metadata")
            _add(talker, "party", turns[key].get("party", ""))
    for inline in root.iterfind(".//inline[@font-slant='ITAL']"):
        inline.set("font-style", "italic")


def _vote_lists(root: Element) -> None:
    for side in root.iter("ayes", "noes"):
        _add(side, "num.votes", side.get("numvotes", ""))
        for entry in side.iter("entry"):
            entry.tag = "name" if text_of(entry) else entry.tag
