"""`map`, `combine` and `reduce`: the main job's steps, from standard input to standard output."""

import sys
from typing import Annotated

import typer

from hansard.cli.progress import say
from hansard.cli.terminal import row_stream

_Parliament = Annotated[
    str | None, typer.Option(help="A parliament's name, or the path of your own .toml profile. Default: as recognised.")
]


def map_step(parliament: _Parliament = None) -> None:
    """The mapper: transcripts in, keys and values out. It knows nothing of revisions."""
    from hansard.job.inputs import RecordsAsDays, main_job
    from hansard.parliaments import find_profile
    from pipeline.driver import stream

    days = RecordsAsDays(sys.stdin.buffer, find_profile(parliament) if parliament else None, say)
    counters = [stream(main_job(profile), "map", lines, row_stream()) for profile, lines in days.streams()]
    say(f"Mapped {sum(one.get('transcripts', 0) for one in counters):,} transcript(s).")
    if days.refused:
        raise typer.Exit(1)


def combine_step() -> None:
    """The combiner: adds up the counts of neighbouring lines."""
    from hansard.job.inputs import STEPS
    from pipeline.driver import stream

    stream(STEPS, "combine", sys.stdin.buffer, row_stream())


def reduce_step() -> None:
    """The reducer: sorted keys and values in, each key's count or text out."""
    from hansard.job.inputs import STEPS
    from pipeline.driver import stream

    stream(STEPS, "reduce", sys.stdin.buffer, row_stream())
