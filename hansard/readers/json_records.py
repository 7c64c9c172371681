"""A stream of JSON is cut into its records before they are parsed, so that a bad one spoils no other."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from hansard.readers import limits
from hansard.readers.format import NotATranscript
from hansard.record.errors import Refused
from hansard.record.text import decode_record

_BETWEEN = re.compile(rb"(?:[\s,\[\]\x1e\0]|\xef\xbb\xbf)*+")
_TOKEN = re.compile(rb'"(?:[^"\\\n]++|\\[^\n])*+"?|[{}\[\]]|\n[ \t\r]*+(?=\{)')
_NEXT_RECORD = re.compile(rb"\n[ \t]*+(?:\},?[ \t]*+)?(?=\{)|\n(?=\[\s*+\{)")
_LONGEST_PLAIN_LINE = 4 * limits.MIB
_SCRAPE_AGAIN = "Mend it, or scrape that transcript again"


class CutRecord(msgspec.Struct):
    line: int
    raw: bytes
    fields: dict[str, Any]


class BadRecord(msgspec.Struct):
    line: int
    cause: str
    lost: bool = True  # whether a record that is in the input could not be read
    is_record: bool = True  # False for what may be JSON of some other kind


class RecordCutter:
    """Reads an array, JSON Lines or lone objects, on one line or many, and holds about one record at a time."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = self._until_broken(chunks)
        self.broken: Refused | None = None  # why the stream ended early, until that has been reported
        self.buffer = b""
        self.at = 0
        self.line = 1
        self.crowded_line = 0  # a line that is known not to be exactly one record
        self.open_arrays = 0

    def records(self) -> Iterator[CutRecord | BadRecord]:
        ends_well = True
        while self._find_record():
            line = self.line
            try:
                record = self._record_on_its_line() or self._scanned_record()
            except Refused as refusal:
                ends_well = False
                yield BadRecord(line, str(refusal), is_record=not isinstance(refusal, NotATranscript))
            else:
                ends_well = True
                yield record
        last_line = self.line - self.buffer.endswith(b"\n")
        if self.broken:
            yield BadRecord(last_line, str(self.broken))
        elif self.open_arrays > 0 and ends_well:
            yield BadRecord(last_line, "the file stops here with no closing ], so it is cut off. Fetch the rest", False)

    def _until_broken(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Damage to the stream waits its turn, behind the whole records that came before it."""
        try:
            yield from chunks
        except Refused as refusal:
            self.broken = refusal

    def _read_more(self) -> bool:
        """At least double what is held, so that rescanning a long record stays linear."""
        held = [self.buffer[self.at :]]
        wanted = len(held[0])
        for chunk in self.chunks:
            held.append(chunk)
            if (wanted := wanted - len(chunk)) < 0:
                break
        if len(held) > 1:
            self.buffer, self.at = b"".join(held), 0
        return len(held) > 1

    def _advance(self, to: int) -> None:
        self.line += self.buffer.count(b"\n", self.at, to)
        self.at = to

    def _find_record(self) -> bool:
        while True:
            between = _BETWEEN.match(self.buffer, self.at)
            assert between
            self.open_arrays += between[0].count(b"[") - between[0].count(b"]")
            self._advance(between.end())
            if self.at < len(self.buffer):
                return True
            if not self._read_more():
                return False

    def _skip_to_next_record(self) -> None:
        while not (found := _NEXT_RECORD.search(self.buffer, self.at)):
            self._advance(max(self.at, len(self.buffer) - 200))
            if not self._read_more():
                self._advance(len(self.buffer))
                return
        self._advance(found.end())

    def _record_on_its_line(self) -> CutRecord | None:
        """The usual layout, which needs no scan."""
        if self.crowded_line == self.line:
            return None
        self.crowded_line = self.line
        while (end := self.buffer.find(b"\n", self.at)) < 0:
            if len(self.buffer) - self.at > _LONGEST_PLAIN_LINE or not self._read_more():
                return None
        if end - self.at > _LONGEST_PLAIN_LINE:
            return None
        raw = self.buffer[self.at : self.buffer.rfind(b"}", self.at, end) + 1 or self.at]
        if not raw.startswith(b"{"):
            return None
        try:
            record = parse_record(raw, self.line)
        except Refused:
            return None
        if any(isinstance(value, dict | list) for value in record.fields.values()):
            return None  # only a scan measures its depth
        self.at += len(raw)
        return record

    def _scanned_record(self) -> CutRecord:
        try:
            while (end := self._end_of_record()) is None:
                if len(self.buffer) - self.at > limits.JSON_VALUE_BYTES:
                    raise _too_large()
                if not self._read_more():
                    last = self.line + self.buffer.rstrip().count(b"\n", self.at)
                    broken, self.broken = self.broken, None
                    raise broken or Refused(f"the file is cut off at line {last}, inside this record. Fetch the rest")
            if end - self.at > limits.JSON_VALUE_BYTES:
                raise _too_large()
        except Refused:
            self._skip_to_next_record()
            raise
        line, raw = self.line, self.buffer[self.at : end]
        self._advance(end)
        return parse_record(raw, line)

    def _end_of_record(self) -> int | None:
        """Where the record's last brace is, or None if more must be read."""
        if self.buffer[self.at] != ord("{"):
            raise NotATranscript(
                'this is not a JSON record. Each should look like {"date": "2020-01-31", "html": "..."}'
            )
        brackets = bytearray()
        for token in _TOKEN.finditer(self.buffer, self.at):
            first = self.buffer[token.start()]
            if first in b"{[":
                brackets.append(first)
                if len(brackets) > limits.JSON_DEPTH:
                    raise Refused(f"this record nests deeper than the limit of {limits.JSON_DEPTH}. Flatten it")
            elif first in b"}]":
                brackets.pop()
                if not brackets:
                    return token.end()
            elif first == ord("\n"):
                before = self.buffer[max(self.at, token.start() - 200) : token.start()].rstrip()
                if brackets[-1] == ord("{") and not before.endswith(b":"):
                    raise Refused(f"this record has no closing brace. {_SCRAPE_AGAIN}")
            elif self.buffer[token.end() : token.end() + 1] == b"\n" and self.buffer[token.end() - 1] != ord('"'):
                raise Refused(f"a text in this record is cut off, or has a line break for \\n. {_SCRAPE_AGAIN}")
        return None


def _too_large() -> Refused:
    return Refused(
        f"this JSON object is over the limit of {limits.JSON_VALUE_BYTES // limits.MIB} MiB. Write one record a line, "
        'as pandas does with orient="records", lines=True'
    )


def parse_record(raw: bytes, line: int = 1) -> CutRecord:
    try:
        fields = json.loads(decode_record(raw), strict=False)
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, character {error.colno}"
        raise Refused(
            f"this record is not valid JSON: {error.msg.removesuffix(' at')} at {place}. {_SCRAPE_AGAIN}"
        ) from None
    except (RecursionError, ValueError):
        raise Refused(f"this record nests too deeply or holds an endless number. {_SCRAPE_AGAIN}") from None
    return CutRecord(line, raw, fields)
