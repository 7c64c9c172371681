"""Reading one day of the job's output."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from hansard.job.day_record import Detail, SittingTotals, Tally
from hansard.record.sitting import Passage
from hansard.workspace.output import Output
from pipeline.codecs import split_fields


class _Sittings(msgspec.Struct):
    """The start of a Tally."""

    sittings: list[SittingTotals]


_WORRYING_SHARE = 0.05  # of a sitting's words without a speaker
_SITTINGS = msgspec.json.Decoder(_Sittings)
_TALLY = msgspec.json.Decoder(Tally)
_DETAIL = msgspec.json.Decoder(Detail)


def read_tally(output: Output, day_key: str) -> Tally:
    return _TALLY.decode(_only_value(output, day_key, "tally"))


def read_sittings(output: Output, day_key: str) -> list[SittingTotals]:
    return _SITTINGS.decode(_only_value(output, day_key, "tally")).sittings


def read_detail(output: Output, day_key: str) -> Detail:
    return _DETAIL.decode(_only_value(output, day_key, "detail"))


def _only_value(output: Output, day_key: str, kind: str) -> bytes | str:
    (line,) = output.lines(day_key, kind)
    value = line.partition(b"\t")[2]
    return split_fields(value.decode())[0] if b"\\" in value else value


def read_texts(output: Output, day_key: str) -> dict[tuple[str, str], Iterator[Passage]]:
    """The paragraphs under each subject and member, in order."""
    texts: dict[tuple[str, str], Iterator[Passage]] = defaultdict(lambda: iter(()))
    for line in output.lines(day_key, "text"):
        key, _, value = line.decode().partition("\t")
        _, _, subject, member = split_fields(key)
        texts[subject, member] = map(_passage, split_fields(value))
    return texts


def _passage(located: str) -> Passage:
    location, _, text = located.partition("] ")
    return Passage(int(location.rpartition(":")[2]), text)


def warning_about(sitting: SittingTotals) -> str | None:
    """Why a sitting's numbers should not be trusted as they are, if there is a reason."""
    name = f"{sitting.sitting_id} ({sitting.source})"
    if sitting.resembles:
        return (
            f"{name} looks like the Hansard of {sitting.resembles}. Load it again with --parliament {sitting.resembles}"
        )
    total = sitting.words + sitting.unattributed_words
    if sitting.unattributed_words > _WORRYING_SHARE * total or not total:
        share = (
            f"{sitting.unattributed_words / total:.0%} of its words have no speaker" if total else "nobody speaks in it"
        )
        return f"{name} parsed badly: {share}. Is --parliament right? See: hansard explain {sitting.sitting_id}"
    return None
