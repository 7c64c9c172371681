"""Rich Text Format. The libraries for it give plain text or bare tokens, and a label's bold matters."""

import codecs
import re
from contextlib import suppress

from hansard.readers.printed.word.typescript import Block, numbered, paragraphs_of
from hansard.record.errors import Refused
from hansard.record.paragraph import BOLD, CENTRED, CUT_OFF, ITALIC, LISTED, Paragraph, Run

_TOKEN = re.compile(
    rb"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?[ ]? | (?P<text>(?:[^\\{}]|\\'[0-9a-fA-F]{2})++)
       | \\(?P<symbol>.) | (?P<brace>[{}])""",
    re.X | re.S,
)
_ESCAPE = re.compile(rb"\\'(..)|[\r\n]")
_DEEPEST = 1000
_CHARACTERS = {
    "line": "\n", "page": "\n", "column": "\n", "tab": "\t", "emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "bullet": "•", "emspace": " ", "enspace": " ", "~": " ", "_": "-", "\\": "\\",
    "{": "{", "}": "}",
}  # fmt: skip
_UNREAD, _BODY, _MARGIN, _NUMBER, _BOX = range(5)
_DESTINATIONS = {
    **dict.fromkeys(("fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "footnote", "annotation"), _UNREAD),
    **dict.fromkeys(("fldinst", "tc", "xe", "sp", "shprslt", "nonshppict", "nonesttables"), _UNREAD),
    **{f"{part}{pages}": _MARGIN for part in ("header", "footer") for pages in ("", "l", "r", "f")},
    "listtext": _NUMBER,
    "pntext": _NUMBER,
    "shptxt": _BOX,
}
_OF_RUNS = {"b": 0, "i": 0, "caps": 0, "v": 0, "deleted": 0, "fs": 24, "f": -1}
_OF_PARAGRAPHS = {"qc": 0, "li": 0, "intbl": 0, "outlinelevel": -1, "s": 0}
_CODE_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257,
               204: 1251, 222: 874, 238: 1250}  # fmt: skip


def read_paragraphs(content: bytes) -> list[Paragraph]:
    reader = _Reader()
    reader.read(content)
    paragraphs = paragraphs_of(reader.margins, reader.body)
    if paragraphs and reader.outer:
        paragraphs[-1].style |= CUT_OFF
    return paragraphs


class _Reader:
    def __init__(self) -> None:
        self.state = {"to": _BODY, "uc": 1, **_OF_RUNS, **_OF_PARAGRAPHS}
        self.outer: list[dict[str, int]] = []
        self.body: list[Block] = []
        self.margins: list[Block] = []
        self.runs: dict[int, list[Run]] = {place: [] for place in (_BODY, _MARGIN, _NUMBER, _BOX)}
        self.code_page = 1252
        self.font_pages: dict[int, int] = {}
        self.to_skip = 0  # characters that stand in for the last Unicode one
        self.row, self.column = 1, 0
        self.size = 0.0

    def read(self, content: bytes) -> None:
        at, starred = 0, False
        while token := _TOKEN.search(content, at):
            at = token.end()
            if token["brace"]:
                self.open() if token["brace"] == b"{" else self.close()
            elif token["text"]:
                self.text(token["text"])
            elif token["word"] == b"bin":
                at += max(int(token["number"] or 0), 0)
            else:
                word = (token["word"] or token["symbol"]).decode("latin-1")
                if starred and word != "shpinst":  # a star marks what a reader may pass over
                    self.state["to"] = _UNREAD
                self.control(word, int(token["number"] or 1))
            starred = token["symbol"] == b"*"
        self.end_paragraph(_BODY)

    def open(self) -> None:
        if len(self.outer) > _DEEPEST:
            raise Refused(f"it nests deeper than {_DEEPEST} levels, as no report does. Save it again as .docx")
        self.outer.append(self.state)
        self.state, self.to_skip = dict(self.state), 0

    def close(self) -> None:
        place = self.state["to"]
        if self.outer and place in (_MARGIN, _BOX) and self.outer[-1]["to"] != place:
            self.end_paragraph(place)
        self.state, self.to_skip = self.outer.pop() if self.outer else self.state, 0

    def control(self, word: str, number: int) -> None:
        state = self.state
        if word in state and word != "to":
            state[word] = number
        elif word == "fcharset" and number in _CODE_PAGES:
            self.font_pages[state["f"]] = _CODE_PAGES[number]
        elif state["to"] == _UNREAD:
            return
        elif word in _DESTINATIONS:
            state["to"] = _DESTINATIONS[word]
        elif word in _CHARACTERS:
            self.add(_CHARACTERS[word])
        elif word == "u":
            self.add(chr(number % 65536))
            self.to_skip = state["uc"]
        elif word in ("par", "sect", "cell", "nestcell", "\n", "\r"):
            self.end_paragraph(state["to"])
            self.column += word == "cell"
        elif word == "row":
            self.row, self.column = self.row + 1, 0
        elif word in ("plain", "pard"):
            state |= _OF_RUNS if word == "plain" else _OF_PARAGRAPHS
        elif word in ("ql", "qr", "qj"):
            state["qc"] = 0
        elif word == "ansicpg":
            with suppress(LookupError):
                codecs.lookup(f"cp{number}")
                self.code_page = number

    def text(self, written: bytes) -> None:
        if self.state["to"] != _UNREAD and (raw := _ESCAPE.sub(_byte, written)):
            raw, self.to_skip = raw[self.to_skip :], max(self.to_skip - len(raw), 0)
            self.add(raw.decode(f"cp{self.font_pages.get(self.state['f'], self.code_page)}", "replace"))

    def add(self, text: str) -> None:
        state = self.state
        if text and not (state["v"] or state["deleted"]):
            style = BOLD * bool(state["b"]) | ITALIC * bool(state["i"])
            self.runs[state["to"]].append(Run(text.upper() if state["caps"] else text, style))
            self.size = state["fs"] / 2 if len(text) > 3 else self.size

    def end_paragraph(self, place: int) -> None:
        state = self.state
        number = "".join(run.text for run in self.runs[_NUMBER]).strip()
        is_bullet = bool(number) and not re.search(r"\d|\w[.)]", number)
        runs, self.runs[place], self.runs[_NUMBER] = self.runs[place], [], []
        block = Block(
            numbered("" if is_bullet else number, _with_pairs_joined(runs)),
            style=CENTRED * bool(state["qc"]) | LISTED * is_bullet,
            level=state["outlinelevel"] + 1,
            face=str(state["s"] or ""),
            size=self.size,
            indent=state["li"] / 20,
            cell=(self.row, self.column) if state["intbl"] else None,
            boxed=place == _BOX,
        )
        (self.margins if place == _MARGIN else self.body).append(block)


def _byte(escape: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escape[1].decode()) if escape[1] else b""


def _with_pairs_joined(runs: list[Run]) -> list[Run]:
    """A character past U+FFFF is written as two."""
    for run, following in zip(runs, [*runs[1:], Run("")], strict=False):
        if "\ud800" <= run.text[:1] <= "\udfff":
            run.text = (run.text + following.text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            following.text = ""
    return runs
