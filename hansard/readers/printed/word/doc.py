"""A Word file of 1997 to 2003, read by [MS-DOC]. Libraries that read these lose much of the bold that marks labels."""

import io
import re
import struct
from collections.abc import Iterator
from itertools import accumulate

import olefile

from hansard.readers.format import NotATranscript
from hansard.readers.printed.word import doc_tables as tables
from hansard.readers.printed.word.doc_tables import NO_STYLE, Formatting, Style, applied, modifiers_in
from hansard.readers.printed.word.typescript import Block, numbered, paragraphs_of
from hansard.record.errors import Refused
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, LISTED, Paragraph, Run

_WORD_97, _ENCRYPTED, _SECOND_TABLE = 0xC0, 0x100, 0x200
_STYLES, _CHARACTER_BINS, _PARAGRAPH_BINS, _PIECES, _LISTS, _LIST_OVERRIDES = 1, 12, 13, 33, 73, 74  # in FibRgFcLcb97
_CHARACTER_STYLE, _SIZE, _ALIGNMENT, _INDENT, _OUTLINE = 0x4A30, 0x4A43, 0x2403, 0x840F, 0x2640
_IN_TABLE, _ENDS_ROW, _LIST, _LIST_LEVEL = 0x2416, 0x2417, 0x460B, 0x260A
_FIELD_START, _FIELD_RESULT, _FIELD_END = "\x13\x14\x15"
_TOKEN = re.compile(r"[\r\x07\x13-\x15]|[^\r\x07\x13-\x15]+")
_CHARACTERS = str.maketrans("\x0b\x0c\x0e\x1e", "\n\n\n-", "\x1f")
_PASSWORD = "it is protected by a password. Save it without one"


def read_paragraphs(content: bytes) -> list[Paragraph]:
    try:
        document = _Document(*_streams(content))
        # The main text, and then footnotes, headers, macros, comments, endnotes and text boxes.
        ends = list(accumulate(struct.unpack_from("<7I", document.stream, 0x4C)))
        body, boxes = list(document.blocks(0, ends[0])), list(document.blocks(ends[5], ends[6]))
        headers = list(document.blocks(ends[1], ends[2]))
    except (OSError, struct.error, IndexError, ValueError):
        raise Refused("it is a damaged Word file. Open it in Word and save it again as .docx") from None
    for block in boxes:
        block.boxed = True
    return paragraphs_of(headers, body + boxes)


def _streams(content: bytes) -> tuple[bytes, bytes]:
    with olefile.OleFileIO(io.BytesIO(content)) as file:
        if file.exists("EncryptedPackage"):
            raise Refused(_PASSWORD)
        if not file.exists("WordDocument"):
            raise NotATranscript("it is an office file, but not Word's")
        stream = file.openstream("WordDocument").read()
        version, flags = struct.unpack_from("<2xH6xH", stream)
        if version < _WORD_97:
            raise Refused("it is from Word 95 or earlier. Open it in Word and save it again as .docx")
        if flags & _ENCRYPTED:
            raise Refused(_PASSWORD)
        return stream, file.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()


class _Document:
    def __init__(self, stream: bytes, table: bytes) -> None:
        def part(number: int, runs_on: bool = False) -> bytes:
            start, size = struct.unpack_from("<2I", stream, 0x9A + 8 * number)
            return table[start : None if runs_on and size else start + size]

        self.stream = stream
        self.pieces = list(tables.pieces_in(part(_PIECES)))
        self.styles = tables.styles_in(part(_STYLES))
        self.of_runs = Formatting(stream, part(_CHARACTER_BINS), of_paragraphs=False)
        self.of_paragraphs = Formatting(stream, part(_PARAGRAPH_BINS), of_paragraphs=True)
        self.numbering = tables.numbering_in(part(_LISTS, runs_on=True), part(_LIST_OVERRIDES))
        self.row, self.column = 1, 0

    def tokens(self, start: int, end: int) -> Iterator[tuple[str, int, bytes]]:
        """Each mark, or stretch of text in one type, with its place in the stream and its Chpx."""
        for piece in self.pieces:
            at, last = (
                piece.offset + (min(max(cp, piece.start), piece.end) - piece.start) * piece.width for cp in (start, end)
            )
            while at < min(last, len(self.stream)):
                stop, chpx = self.of_runs.at(at)
                stop = min(stop, last)
                encoding = "cp1252" if piece.width == 1 else "utf-16-le"
                for token in _TOKEN.findall(self.stream[at:stop].decode(encoding, "replace")):
                    yield token, at, chpx
                    at += len(token.encode(encoding, "replace"))
                at = stop

    def blocks(self, start: int, end: int) -> Iterator[Block]:
        texts: list[tuple[str, bytes]] = []
        in_code: list[bool] = []  # for each open field, whether its code is being read rather than its result
        for token, at, chpx in self.tokens(start, end):
            if token in "\r\x07":
                yield self.block(texts, self.of_paragraphs.at(at)[1], ends_cell=token == "\x07")
                texts, in_code = [], []
            elif token == _FIELD_START:
                in_code.append(True)
            elif token in (_FIELD_RESULT, _FIELD_END):
                in_code[-1:] = [False] if token == _FIELD_RESULT else []
            elif True not in in_code[-20:]:
                texts.append((token.translate(_CHARACTERS), chpx))

    def block(self, texts: list[tuple[str, bytes]], papx: bytes, ends_cell: bool) -> Block:
        style = self.styles.get(int.from_bytes(papx[:2], "little"), NO_STYLE)
        given = style.modifiers | modifiers_in(papx[2:])
        sized = [found for text, chpx in texts if (found := self.run(text, modifiers_in(chpx), style))]
        number = self.numbering.next({"numId": str(given.get(_LIST)), "ilvl": str(given.get(_LIST_LEVEL, 0))}, "")
        cell = (self.row, self.column) if given.get(_IN_TABLE) else None
        self.row, self.column = (self.row + 1, 0) if given.get(_ENDS_ROW) else (self.row, self.column + ends_cell)
        return Block(
            numbered(number or "", [run for run, _ in sized]),
            style=CENTRED * (given.get(_ALIGNMENT) == 1) | LISTED * (number == ""),
            level=style.heading or given.get(_OUTLINE, -1) + 1,
            face=style.name,
            size=max(sized, key=lambda pair: len(pair[0].text))[1] if sized else 0,
            indent=given.get(_INDENT, 0) / 20,
            cell=cell,
        )

    def run(self, text: str, own: tables.Modifiers, around: Style) -> tuple[Run, float] | None:
        style = self.styles.get(own.get(_CHARACTER_STYLE, -1), NO_STYLE)
        given = applied(tables.toggled(around.modifiers, style.modifiers), own)
        if given.get(tables.HIDDEN_SPRM) or given.get(tables.DELETED_SPRM):
            return None
        flags = BOLD * bool(given.get(tables.BOLD_SPRM)) | ITALIC * bool(given.get(tables.ITALIC_SPRM))
        return Run(text.upper() if given.get(tables.CAPITALS_SPRM) else text, flags, style.name), given.get(
            _SIZE, 20
        ) / 2
