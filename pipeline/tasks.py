"""One step run over one input. Both engines' tasks are these; they differ in where the bytes come from and go."""

import errno
import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import chain, islice
from typing import Any

import msgspec

from pipeline.binding import start
from pipeline.codecs import SEQUENCES, Codec, codec_for
from pipeline.context import Context
from pipeline.errors import DISK_FULL, PipelineError, TaskFailed
from pipeline.formats import ELEMENTS, Packed
from pipeline.formats.text import as_utf8, text_lines
from pipeline.loading import user_traceback
from pipeline.spec import ROLES, Job, Program, Stage

Encoded = tuple[bytes, bytes]
# A key with batches of its values, in which each value ends with a line feed.
Group = tuple[bytes, Iterable[bytes]]
NOT_THE_STEPS_FAULT = (*DISK_FULL, errno.EPIPE)


def collect_garbage_seldom() -> None:
    """For a process that only runs tasks: steps make many small objects and few cycles, so collect seldom."""
    gc.freeze()
    gc.set_threshold(50_000)


class Task:
    def __init__(self, job: Job, stage: Stage, context: Context) -> None:
        self.job = job
        self.stage = stage
        self.context = context
        self.step = job.step(stage)
        self.codec = codec_for(job, final=stage == "reduce" or job.map_only)
        self._phase: str | None = "before its first record"

    def place(self) -> str:
        raise NotImplementedError

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn whatever goes wrong while the task's pairs are consumed into a TaskFailed that says where."""
        try:
            yield
        except TaskFailed:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, OSError) and error.errno in NOT_THE_STEPS_FAULT:
                raise
            plain = isinstance(error, PipelineError)
            cause = "\n".join([str(error), *getattr(error, "__notes__", ())]) if plain else user_traceback(error)
            raise TaskFailed(f"The {ROLES[self.stage]} failed {self.place()}.\n{cause}") from error

    def encode(self, pair: Any) -> Encoded:
        if not isinstance(pair, SEQUENCES) or len(pair) != 2:
            raise PipelineError(f"It gave {pair!r:.80} where a pair was due. Write `yield key, value`.")
        return self.codec.encode_key(pair[0]), self.codec.encode_value(pair[1])

    def _through(self, program: Program, lines: Iterable[bytes]) -> Iterator[Encoded]:
        from pipeline.programs import run_program

        self._phase = "as a foreign program"
        return run_program(program, self.stage, lines, self.context)


class MapTask(Task):
    """`source` names the input in messages, and `lines_before` counts its lines that other tasks have."""

    def __init__(self, job: Job, context: Context, source: str, lines_before: Callable[[], int] = int) -> None:
        super().__init__(job, "map", context)
        self._source = source
        self._lines_before = lines_before
        self._line = 0

    def place(self) -> str:
        if self._phase:
            return f"on {self._source}, {self._phase}"
        return f"on {self._source}" + (f", line {self._lines_before() + self._line}" if self._line else "")

    def encoded(self, blocks: Iterable[bytes]) -> Iterator[Encoded]:
        if isinstance(self.step, Program):
            return self._through(self.step, map(as_utf8, blocks))
        return map(self.encode, self.pairs(blocks))

    def pairs(self, blocks: Iterable[bytes]) -> Iterator[Any]:
        """What a Python mapper yields, not yet checked or encoded."""
        return chain.from_iterable(self._results(blocks))

    def _results(self, blocks: Iterable[bytes]) -> Iterator[Iterable[Any]]:
        call, cleanup, signature = start(self.job, "map", self.context)
        lines = chain.from_iterable(map(text_lines, self._reading(blocks)))
        if self.job.format == "text":
            for self._line, line in enumerate(lines, 1):
                if result := call(line):
                    yield result
        else:
            reader = codec_for(self.job, True, *signature.takes)
            records = self._earlier_pairs(lines, reader) if self.job.format == "pairs" else self._unpacked(lines)
            for record in records:
                yield call(*record) or ()
        self._phase = "after its last record"
        yield cleanup() or ()

    def _reading(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        self._phase = None
        try:
            yield from blocks
        except PipelineError as error:
            # The reader has named the place already, and the mapper never saw it.
            raise TaskFailed(str(error)) from error

    def _earlier_pairs(self, lines: Iterable[str], reader: Codec) -> Iterator[tuple[Any, ...]]:
        for self._line, line in enumerate(lines, 1):
            key, tab, value = line.encode().rpartition(b"\t")
            if tab and len(values := _read(reader.decode_values, value + b"\n")) == 1:
                yield _read(reader.decode_key, key), values[0]
            elif line.strip():
                raise PipelineError("This line is not `key TAB value`. Use --format text for other lines.")

    def _unpacked(self, lines: Iterable[str]) -> Iterator[tuple[Any, ...]]:
        for line in lines:
            packed = msgspec.json.decode(line, type=Packed)
            self.context.input_name, self._line = packed.name, packed.line
            if not self._source.endswith(packed.name):
                self._source = packed.name
            if self.job.format == "binary":
                yield packed.name, BytesIO(packed.content)
            else:
                from pipeline.formats.xml import parse

                self.context.count(ELEMENTS)
                yield (parse(packed.xml),)


class ReduceTask(Task):
    """Runs the combiner or the reducer."""

    _key = b""

    def place(self) -> str:
        return self._phase or f"on the key {self._key.decode(errors='replace')!r:.200}"

    def encoded(self, groups: Iterable[Group]) -> Iterator[Encoded]:
        if isinstance(self.step, Program):
            return self._through(self.step, group_lines(groups))
        return self._reduced(groups)

    def _reduced(self, groups: Iterable[Group]) -> Iterator[Encoded]:
        call, cleanup, signature = start(self.job, self.stage, self.context)
        reader = codec_for(self.job, False, *signature.takes)
        self._phase = None
        skips = self.job.lone_values_stand and self.job.codec == "fields"
        for self._key, batches in groups:
            if skips:
                rest = iter(batches)
                first = list(islice(rest, 2))
                if len(first) == 1 and first[0].find(b"\n") == len(first[0]) - 1:
                    yield self._key, first[0][:-1]
                    continue
                batches = chain(first, rest)
            values = Values(reader, batches)
            key = _read(reader.decode_key, self._key)
            for pair in call(key, signature.collect(values) if signature.collect else values) or ():
                encoded = self.encode(pair)
                if self.stage == "combine" and encoded[0] != self._key:
                    if pair[0] != key:
                        raise PipelineError(f"A combiner must keep its key, but this one yielded {pair[0]!r:.80}.")
                    encoded = self._key, encoded[1]
                yield encoded
            values.spent.append(True)
        self._phase = "after its last record"
        yield from map(self.encode, cleanup() or ())


class Values:
    """A key's values, decoded as they are needed. A second pass is an error, where an iterator would seem empty."""

    __slots__ = ("_values", "spent")

    def __init__(self, reader: Codec, batches: Iterable[bytes]) -> None:
        # A list that the generator shares, since a reference back to self would keep large values until a collection.
        self.spent: list[bool] = []
        self._values = chain.from_iterable(self._decoded(reader, batches, self.spent))

    @staticmethod
    def _decoded(reader: Codec, batches: Iterable[bytes], spent: list[bool]) -> Iterator[list[Any]]:
        for batch in batches:
            yield _read(reader.decode_values, batch)
        spent.append(True)

    def __iter__(self) -> Iterator[Any]:
        if self.spent:
            raise PipelineError(
                "It read a key's values twice or late, but they pass once. Start with values = list(values)."
            )
        return self._values

    def __next__(self) -> Any:
        return next(self._values)


def _read(decode: Callable[[bytes], Any], data: bytes) -> Any:
    try:
        return decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        shown = data[:80].partition(b"\n")[0].decode(errors="replace")
        raise PipelineError(f"What it was given is not of the type it takes: {error}. It starts: {shown}") from None


def group_lines(groups: Iterable[Group]) -> Iterator[bytes]:
    """Groups as the blocks of `key TAB value` lines that a Streaming reducer reads."""
    for key, batches in groups:
        for batch in batches:
            for value in batch.split(b"\n")[:-1]:
                yield b"%b\t%b\n" % (key, value)
