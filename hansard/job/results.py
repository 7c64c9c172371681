"""Reading one day of the job's output."""

import msgspec

from hansard.job.day_record import Business, DayRecord, SittingEntry, Tally
from hansard.record.errors import NotCurrent
from hansard.workspace.output import Output
from pipeline.codecs import split_fields

_TALLY = msgspec.json.Decoder(Tally)
_BUSINESS = msgspec.json.Decoder(Business)
_RECORD = msgspec.json.Decoder(DayRecord)


def read_tally(output: Output, day_key: str) -> Tally:
    try:
        return _TALLY.decode(_only_value(output, day_key, "tally"))
    except msgspec.ValidationError:  # only the last good output, which the site reads, can be so old
        raise NotCurrent("The output was made by another release of hansard. First: hansard run") from None


def read_record(output: Output, day_key: str) -> DayRecord:
    return _RECORD.decode(_only_value(output, day_key, "day"))


def read_business(output: Output, day_key: str) -> Business:
    return _BUSINESS.decode(_only_value(output, day_key, "day"))


def _only_value(output: Output, day_key: str, kind: str) -> memoryview | str:
    (line,) = output.blocks(day_key, kind)
    value = memoryview(line)[line.index(b"\t") + 1 : -1]
    return split_fields(str(value, "utf-8"))[0] if b"\\" in line else value


def warning_about(sitting: SittingEntry) -> str | None:
    """Why a sitting's numbers should not be trusted as they are, if there is a reason."""
    if not sitting.distrust:
        return None
    name = sitting.sitting_id
    return f"{name} ({sitting.source}) is doubtful: {sitting.distrust}. See: hansard explain {name}"
