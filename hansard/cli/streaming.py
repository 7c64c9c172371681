"""`map`, `combine` and `reduce`: the main job's steps, from standard input to standard output."""

import sys

import typer

from hansard.cli.options import ParliamentOption
from hansard.cli.progress import say


def map_step(parliament: ParliamentOption = "jersey") -> None:
    """The mapper: transcripts in, keys and values out. It knows nothing of revisions."""
    from hansard.job.inputs import RecordsAsDays, main_job
    from hansard.parliaments import find_profile
    from pipeline.driver import stream

    profile = find_profile(parliament)
    days = RecordsAsDays(sys.stdin.buffer, profile, say)
    counters = stream(main_job(profile), "map", days.stream(), sys.stdout.buffer)
    say(f"Mapped {counters.get('transcripts', 0):,} transcript(s).")
    if days.refused:
        raise typer.Exit(1)


def combine_step() -> None:
    """The combiner: adds up the counts of neighbouring lines."""
    from hansard.job.inputs import STEPS
    from pipeline.driver import stream

    stream(STEPS, "combine", sys.stdin.buffer, sys.stdout.buffer)


def reduce_step() -> None:
    """The reducer: sorted keys and values in, each key's count or text out."""
    from hansard.job.inputs import STEPS
    from pipeline.driver import stream

    stream(STEPS, "reduce", sys.stdin.buffer, sys.stdout.buffer)
