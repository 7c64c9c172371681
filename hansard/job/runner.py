"""Running the main job over the days that have changed."""

import shutil
from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

import msgspec

from hansard.job import cluster, stored_days
from hansard.job.inputs import main_job
from hansard.job.results import read_tally, warning_about
from hansard.record.errors import HansardError
from hansard.workspace import Workspace
from hansard.workspace.output import Output
from pipeline.engines import Progress
from pipeline.engines.embedded import EmbeddedEngine


class Ran(msgspec.Struct):
    """What a run did."""

    days: int = 0
    unchanged: int = 0
    words: int = 0
    counters: dict[str, int] = {}
    warnings: list[str] = []

    def __str__(self) -> str:
        if not self.days:
            return f"Nothing to run: the output is current for all {self.unchanged:,} day(s)."
        counted = "".join(f", {amount:,} {name}" for name, amount in sorted(self.counters.items()))
        return f"Ran {self.days:,} day(s), {self.unchanged:,} unchanged: {self.words:,} words spoken{counted}."


def run(
    workspace: Workspace,
    everything: bool = False,
    reducers: int | None = None,
    say: Callable[[str], None] = lambda _: None,
    progress: Progress | None = None,
) -> Ran:
    """One job covers each parliament's stale days. If it fails, the last good output stands."""
    if not workspace.catalog.transcripts:
        raise HansardError(f"No transcripts are loaded in {workspace.path}. Add some with: hansard load FILE")
    with workspace.locked(say):
        workspace.copy_profiles()
        days, output = workspace.days(), Output(workspace.path)
        stale = days if everything else output.stale(days)
        ran = Ran(len(stale), len(days) - len(stale))
        scratch = output.folder.with_name("scratch")
        parts = scratch / "output"
        by_parliament = attrgetter("parliament")
        for parliament, group in groupby(sorted(stale, key=by_parliament), by_parliament):
            batch = list(group)
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            try:
                job = main_job(workspace.profile(parliament), reducers)
                if cluster.remembered(workspace):
                    counters = cluster.Mirror(workspace, say, progress).run(job, batch, parts)
                else:
                    job, inputs = stored_days.reading_from(workspace.packs, job), list(map(stored_days.as_input, batch))
                    counters = EmbeddedEngine().run(job, inputs, str(parts), progress).counters
                output.file_run(parts, batch)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
            for name, amount in counters.items():
                ran.counters[name] = ran.counters.get(name, 0) + amount
        output.keep_only(days)
        for day in stale:
            for sitting in read_tally(output, day.key).sittings:
                ran.words += sitting.words
                ran.warnings += filter(None, [warning_about(sitting)])
    return ran
