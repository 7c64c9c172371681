"""Time every kind of page of the site, and the asking commands, on an archive repeated with shifted dates.

    python scripts/benchmark_site.py archive.json.gz --parliament ontario --times 10

The archive has a record on each line, with an ISO `date`. Each time is that of a whole request or command, and the
median of several. It is by the wall clock or, for a busy machine, with --cpu by the processor's. The exit status is 1
if any takes longer than --limit.
"""

import argparse
import csv
import gzip
import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, build_opener

import psutil

HANSARD = (sys.executable, "-P", "-c", "from hansard.cli import main; main()")
DAYS_BETWEEN_COPIES = 1500
QUERIES = ("hospital", "minimum wage", "the", "of the")  # the last two are the worst that English offers


def repeat(archive: Path, times: int, target: Path) -> None:
    with target.open("w", encoding="utf-8") as out:
        for copy in range(times):
            with (gzip.open if archive.suffix == ".gz" else open)(archive, "rt", encoding="utf-8") as lines:
                for record in (json.loads(line.rstrip(",\n")) for line in lines if line.startswith("{")):
                    record["date"] = str(date.fromisoformat(record["date"]) - timedelta(DAYS_BETWEEN_COPIES * copy))
                    print(json.dumps(record, ensure_ascii=False), file=out)


def hansard(workspace: Path, *arguments: str) -> str:
    done = subprocess.run([*HANSARD, *arguments, "--workspace", workspace], capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


@contextmanager
def serving(workspace: Path) -> Iterator[Callable[[str], str]]:
    command = [*HANSARD, "serve", "--port", "0", "--workspace", str(workspace)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}))
            yield lambda path: opener.open(address + path).read().decode("utf-8-sig")
        finally:
            server.terminate()


def pages(get: Callable[[str], str]) -> list[str]:
    """Each kind of page, for the busiest member, the chair, the longest subject and the longest sitting."""

    def first(path: str) -> dict[str, str]:
        return next(csv.DictReader(io.StringIO(get(path))))

    def most_words(path: str, **having: str) -> dict[str, str]:
        rows = [row for row in csv.DictReader(io.StringIO(get(path))) if having.items() <= row.items()]
        return max(rows, key=lambda row: int(row["words"]))

    member, chair = (most_words("?csv=ranking", role=role)["member_id"] for role in ("member", "chair"))
    leader = first("?csv=ranking")
    party = urlencode({"party": leader["party"]})
    subject = urlencode({"subject": most_words("subjects?csv=subjects")["subject"]})
    return [
        *("", "?by=questions&rate=1&all=1", "?role=member", "?from=2000&until=2009"),
        *(f"members/{quote(member)}", f"members/{quote(chair)}", f"subject?{subject}"),
        f"sittings/{most_words('sittings?csv=sittings')['sitting_id']}",
        *("paragraphs", "paragraphs?page=999999", f"paragraphs?member={quote(chair)}&role=chair"),
        *(f"paragraphs?{subject}", "questions", "votes?page=999999", "divisions"),
        *("subjects", "propositions", "sittings", "check", "method", "members", "ministers", "bills", "absences"),
        *(f"?by={measure}" for measure in ("answers", "rebellions", "absences")),
        f"bills/{most_words('bills?csv=bills')['bill_id']}",
        f"divisions/{first('divisions?csv=divisions')['division_id']}",
        f"minister?{urlencode({'office': first('ministers?csv=offices')['office']})}",
        *(f"feed?member={quote(member)}", f"keywords?member={quote(member)}"),
        *("trend?q=hydro*,+minimum+wage", "concord?q=minimum+wage&page=999999"),
        *(
            ["?group=party", f"party?{party}", f"keywords?{party}", "trend?q=hydro&group=party"]
            if leader["party"]
            else []
        ),
        *(f"search?{urlencode({'q': query})}" for query in QUERIES),
        *(f"search?q=of+the&member={quote(chair)}", "search?q=of+the&role=member"),
    ]


def commands(run: Callable[..., str], day: str) -> list[tuple[str, ...]]:
    leader = next(csv.DictReader(io.StringIO(run("top", "--format", "csv"))))
    member, party = ("--member", leader["member_id"]), ("--party", leader["party"])
    of_parties = [("top", "--group", "party"), ("trend", "hydro", "--group", "party"), ("keywords", *party)]
    return [
        *(("top", "--by", measure) for measure in ("words", "answers", "rebellions", "absences")),
        *(("search", query) for query in QUERIES),
        *(("show", "--date", day), ("trend", "hydro*", "minimum wage"), ("concord", "hydro*"), ("keywords", *member)),
        *(of_parties if leader["party"] else []),
    ]


def latest(run: Callable[..., str]) -> str:
    return max(row["date"] for row in csv.DictReader(io.StringIO(run("export", "--table", "sittings", "--exact"))))


def processor_time() -> float:
    """Of the commands that have ended, and of any server."""
    own = psutil.Process()
    return sum(own.cpu_times()[2:4]) + sum(sum(child.cpu_times()[:2]) for child in own.children())


def median_time(clock: Callable[[], float], call: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = clock()
        call()
        times.append(clock() - start)
    return statistics.median(times)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--parliament", default="ontario")
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=1.0, help="seconds")
    parser.add_argument("--workspace", type=Path, help="keep the workspace here, and reuse it if it exists")
    parser.add_argument("--register", type=Path, help="a list of members, for the pages about parties")
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    seconds = partial(median_time, processor_time if options.cpu else time.perf_counter)
    with tempfile.TemporaryDirectory() as scratch:
        workspace = options.workspace or Path(scratch, "workspace")
        run = partial(hansard, workspace)
        if not workspace.exists():
            repeat(options.archive, options.times, Path(scratch, "hansard.json"))
            run("load", f"{scratch}/hansard.json", "--parliament", options.parliament)
        if options.register:
            run("register", str(options.register))
        run("run")
        last_day = latest(run)
        print(f"{seconds(partial(run, 'keywords', '--from', last_day)):6.2f} s  to fill the whole index")
        size = sum(file.stat().st_size for file in workspace.glob("index/*"))
        print(f"{size / 1e6:6.0f} MB of index", flush=True)
        asked = commands(run, last_day)
        times = {f"hansard {' '.join(one)}": seconds(partial(run, *one), options.rounds) for one in asked}
        with serving(workspace) as get:
            times |= {f"/{path}": seconds(partial(get, path), options.rounds) for path in pages(get)}
    for name, taken in times.items():
        print(f"{taken:6.2f} s  {name}{'  (too slow)' if taken > options.limit else ''}")
    return any(taken > options.limit for taken in times.values())


if __name__ == "__main__":
    sys.exit(main())
