"""Reading one day of the job's output."""

import msgspec

from hansard.job.day_record import Business, DayRecord, SittingEntry, Tally
from hansard.record.errors import NotCurrent
from hansard.workspace.output import Output
from pipeline.codecs import unescape

_TALLY = msgspec.json.Decoder(Tally)
_BUSINESS = msgspec.json.Decoder(Business)
_RECORD = msgspec.json.Decoder(DayRecord)


def read_tally(output: Output, day_key: str) -> Tally:
    try:
        return _TALLY.decode(_value_of(_only_line(output, day_key, "tally")))
    except msgspec.ValidationError:  # only the last good output, which the site reads, can be so old
        raise NotCurrent("The output was made by another release of hansard. First: hansard run") from None


def read_record(output: Output, day_key: str) -> DayRecord:
    return _RECORD.decode(_value_of(_only_line(output, day_key, "day")))


def read_business(output: Output, day_key: str) -> Business:
    line = _only_line(output, day_key, "day")
    # It is the end of the record. No text can look like its start, since JSON escapes a text's quotes.
    return _BUSINESS.decode(_unescaped(b"{" + line[line.rindex(b'"questions":[') :]))


def _only_line(output: Output, day_key: str, kind: str) -> bytes:
    (line,) = output.blocks(day_key, kind)
    return line


def _value_of(line: bytes) -> bytes | str:
    return _unescaped(line.partition(b"\t")[2])


def _unescaped(value: bytes) -> bytes | str:
    return unescape(value.decode()) if b"\\" in value else value


def warning_about(sitting: SittingEntry) -> str | None:
    """Why a sitting's numbers should not be trusted as they are, if there is a reason."""
    if not sitting.distrust:
        return None
    name = sitting.sitting_id
    return f"{name} ({sitting.source}) is doubtful: {sitting.distrust}. See: hansard explain {name}"
