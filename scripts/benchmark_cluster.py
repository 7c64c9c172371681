#!/usr/bin/env python3
"""Time `hansard run` on both engines at two sizes, and work out from what size a cluster pays.

    scripts/cluster -- python scripts/benchmark_cluster.py CORPUS.json --parliament ontario

The corpus is repeated under new dates. Each engine's time is taken as a fixed cost and a cost per MB. On Hadoop, only
the tasks' share of the cost per MB falls with more cores: fetching and filing the output stay on one machine.
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from hansard.job import cluster, runner
from hansard.parliaments import find_profile
from hansard.readers.files import local_sources
from hansard.readers.records import Record, read_records
from hansard.workspace import Workspace, loading
from pipeline.engines.hadoop import Cluster

MB = 1_000_000
CLUSTER_CORES = (8, 32, 128)


@dataclass
class Timing:
    megabytes: float
    embedded: float
    upload: float
    hadoop: float
    after_job: float


def records(corpus: Path, parliament: str, megabytes: int) -> Iterator[str]:
    (source,) = local_sources(corpus)
    read = read_records(source, lambda *_: find_profile(parliament))
    pages = [record.content.text for record in read if isinstance(record, Record)]
    size = 0
    for number, page in enumerate(cycle(pages)):
        if size >= megabytes * MB:
            return
        line = json.dumps({"date": str(date(1950, 1, 1) + timedelta(number)), "html": page}) + "\n"
        size += len(line)
        yield line


def cpu_seconds() -> float:
    """Of every process, living or ended. Under scripts/cluster, none can be seen but the cluster's and our own."""
    return sum(sum(times[:4]) for process in psutil.process_iter(["cpu_times"]) if (times := process.info["cpu_times"]))


def measure(corpus: Path, parliament: str, megabytes: int, hadoop: Cluster, now: Callable[[], float]) -> Timing:
    with TemporaryDirectory() as folder:
        source, workspace = Path(folder, "corpus.json"), Workspace(Path(folder, "workspace"))
        with source.open("w") as file:
            file.writelines(records(corpus, parliament, megabytes))
        loading.load(workspace, local_sources(source), parliament)
        started = now()
        expected = runner.run(workspace)
        embedded = now() - started

        cluster.remember(workspace, hadoop)
        started = now()
        cluster.upload(workspace, lambda _: None, lambda stage, done: None)
        uploaded = now()
        stages: dict[str, float] = {}

        def note(stage: str, done: float) -> None:
            stages.setdefault(stage, now())

        if runner.run(workspace, everything=True, progress=note) != expected:
            raise SystemExit("The engines disagree.")
        ended = now()
        size = source.stat().st_size / MB
    return Timing(size, embedded, uploaded - started, ended - uploaded, ended - stages["fetch"])


def fit(small: Timing, large: Timing, name: str) -> tuple[float, float]:
    """The fixed cost, and the cost per MB."""
    slope = (getattr(large, name) - getattr(small, name)) / (large.megabytes - small.megabytes)
    return getattr(small, name) - slope * small.megabytes, slope


def report(small: Timing, large: Timing) -> None:
    print(f"{'':<22}{small.megabytes:>7.0f} MB{large.megabytes:>7.0f} MB{'fixed':>10}{'per MB':>11}")
    for name, title in (("embedded", "embedded"), ("hadoop", "Hadoop"), ("after_job", "  of it, after the job")):
        fixed, slope = fit(small, large, name)
        times = f"{getattr(small, name):>8.1f} s{getattr(large, name):>8.1f} s"
        print(f"{title:<22}{times}{fixed:>8.1f} s{slope * 1000:>8.1f} ms")
    print(f"Uploading, which `load` does once, took {fit(small, large, 'upload')[1] * 1000:.1f} ms per MB.")


def extrapolate(small: Timing, large: Timing, cores: int) -> None:
    (our_fixed, ours), (their_fixed, theirs), (_, serial) = (
        fit(small, large, name) for name in ("embedded", "hadoop", "after_job")
    )
    if theirs <= serial or ours <= 0:
        raise SystemExit("The larger run was no slower, so nothing follows. Use a quiet machine, or larger --sizes.")
    print(f"Against this machine's {cores} cores, by extrapolation:")
    for many in CLUSTER_CORES:
        saved = ours - serial - (theirs - serial) * cores / many
        verdict = f"pays from about {(their_fixed - our_fixed) / saved:,.0f} MB" if saved > 0 else "never pays"
        print(f"  a cluster of {many} such cores {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a file of scraped transcripts")
    parser.add_argument("--parliament", default="ontario")
    parser.add_argument("--sizes", type=int, nargs=2, default=(10, 250), metavar="MB")
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds, for a machine that is not quiet")
    options = parser.parse_args()
    if "HANSARD_HDFS" not in os.environ:
        parser.error("run it under scripts/cluster")
    if not 0 < options.sizes[0] < options.sizes[1]:
        parser.error("give the smaller size first")
    hadoop = Cluster(address=os.environ["HANSARD_HDFS"])
    now = cpu_seconds if options.cpu else time.monotonic
    measure(options.corpus, options.parliament, 1, hadoop, now)  # The first job ships the code and warms the daemons.
    small, large = (measure(options.corpus, options.parliament, size, hadoop, now) for size in options.sizes)
    report(small, large)
    if not options.cpu:
        extrapolate(small, large, len(os.sched_getaffinity(0)))


if __name__ == "__main__":
    main()
