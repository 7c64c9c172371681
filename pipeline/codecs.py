"""How a pair is written as a `key TAB value` line and read back. No key or value holds a line break."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import msgspec

from pipeline.errors import PipelineError
from pipeline.spec import Job

EMPTY_FIELD = r"\e"  # Tells one empty field from no fields at all.
JSON_PART = r"\="  # Leads a part of a key that is not text, on its way to a Python step.
SEQUENCES = (tuple, list)
ESCAPE = re.compile(r"\\[\\trnp]")
UNESCAPED = {r"\\": "\\", r"\t": "\t", r"\r": "\r", r"\n": "\n", r"\p": "|"}


def escape(text: str) -> str:
    if "\\" in text or "\t" in text or "\n" in text or "\r" in text:
        return text.replace("\\", r"\\").replace("\t", r"\t").replace("\r", r"\r").replace("\n", r"\n")
    return text


def unescape(text: str) -> str:
    return ESCAPE.sub(lambda match: UNESCAPED[match[0]], text) if "\\" in text else text


def join_fields(fields: Sequence[str]) -> str:
    """Join fields with `|`, so that `split_fields` gives them back whatever they hold."""
    # Searching each field is far quicker than counting the bars in the whole.
    for field in fields:
        if "|" in field:
            return "|".join([escape(field).replace("|", r"\p") for field in fields])
    return escape("|".join(fields)) or (EMPTY_FIELD if fields else "")


def split_fields(text: str) -> tuple[str, ...]:
    if "\\" not in text:
        return tuple(text.split("|")) if text else ()
    return ("",) if text == EMPTY_FIELD else tuple(map(unescape, text.split("|")))


class Codec(Protocol):
    def encode_key(self, key: Any) -> bytes: ...

    def encode_value(self, value: Any) -> bytes: ...

    def decode_key(self, key: bytes) -> Any: ...

    def decode_values(self, lines: bytes) -> list[Any]:
        """Decode one or more values, each ended by a line feed."""
        ...


class FieldsCodec:
    """A key and a value are each a tuple of texts: `a|b|c TAB x|y`."""

    def encode_key(self, key: Any) -> bytes:
        if not isinstance(key, SEQUENCES):
            raise PipelineError(f"With the fields codec, keys and values are tuples of text, not {key!r:.80}.")
        return join_fields(key).encode()

    encode_value: Callable[..., bytes] = encode_key

    def decode_key(self, key: bytes) -> tuple[str, ...]:
        return split_fields(key.decode())

    def decode_values(self, lines: bytes) -> list[tuple[str, ...]]:
        if lines.find(b"\n") == len(lines) - 1:
            return [split_fields(str(memoryview(lines)[:-1], "utf-8"))]
        return [split_fields(line.decode()) for line in lines.split(b"\n")[:-1]]


class JsonCodec:
    """The parts of a key are text, joined by tabs, and the value is JSON.

    `parts` is how many a key must have, if that matters. With `typed_keys`, a part that is not text is marked,
    so that the number 7 comes back as a number; output for people and other programs has no such marks.
    """

    def __init__(
        self, parts: int | None = None, typed_keys: bool = False, key_type: Any = Any, value_type: Any = Any
    ) -> None:
        self._parts = parts
        self._mark = JSON_PART if typed_keys else ""
        self._key_type = key_type
        self._encode = msgspec.json.Encoder(enc_hook=_plain).encode
        self._decoder = msgspec.json.Decoder(value_type)

    def encode_key(self, key: Any) -> bytes:
        if type(key) is str and self._parts in (1, None):
            return escape(key).encode()
        parts = key if isinstance(key, SEQUENCES) else (key,)
        if self._parts not in (len(parts), None):
            raise PipelineError(
                f"The key {key!r:.80} has {len(parts)} part(s), but the job's keys have {self._parts}. "
                f"Set --keys {len(parts)}, or yield another key."
            )
        return "\t".join(map(self._encode_part, parts)).encode()

    def _encode_part(self, part: Any) -> str:
        if type(part) is not str:
            encoded = self.encode_value(part)
            if not encoded.startswith(b'"'):
                return self._mark + escape(encoded.decode())
            part = msgspec.json.decode(encoded)
        return escape(part)

    def encode_value(self, value: Any) -> bytes:
        encoded = self._encode(value)
        if b"null" in encoded and not _finite(msgspec.to_builtins(value, enc_hook=_plain)):
            raise PipelineError(f"JSON has no infinity or NaN, so {value!r:.80} cannot be written. Yield None.")
        return encoded

    def decode_key(self, key: bytes) -> Any:
        text = key.decode()
        plain = tuple(map(_decode_part, text.split("\t"))) if "\t" in text else _decode_part(text)
        return plain if self._key_type is Any else msgspec.convert(plain, self._key_type, strict=False)

    def decode_values(self, lines: bytes) -> list[Any]:
        return self._decoder.decode_lines(lines)


def _decode_part(text: str) -> Any:
    if "\\" not in text:
        return text
    return msgspec.json.decode(unescape(text[len(JSON_PART) :])) if text.startswith(JSON_PART) else unescape(text)


def _plain(value: Any) -> Any:
    """What XPath, pandas and NumPy hand out looks like text or a number, and is written as one."""
    if isinstance(value, str):
        return str.__str__(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise PipelineError(
        f"A {type(value).__name__} cannot be written as JSON. Yield a dataclass, or plain numbers, text and lists."
    )


def _finite(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def split_line(line: bytes, parts: int) -> tuple[bytes, bytes]:
    """Cut a line into key and value where Hadoop does: at the tab that follows the key's last part."""
    if parts == 1:
        key, _, value = line.partition(b"\t")
        return key, value
    pieces = line.split(b"\t", parts)
    return b"\t".join(pieces[:parts]), b"".join(pieces[parts:])


def codec_for(job: Job, final: bool, key_type: Any = Any, value_type: Any = Any) -> Codec:
    """The codec of a step that reads these types, and writes for the shuffle or, if `final`, for the output."""
    if job.codec == "fields":
        return FieldsCodec()
    if final:
        return JsonCodec(key_type=key_type, value_type=value_type)
    typed_keys = isinstance(job.reducer, str | tuple) and isinstance(job.combiner, str | tuple | None)
    return JsonCodec(job.keys, typed_keys, key_type, value_type)
