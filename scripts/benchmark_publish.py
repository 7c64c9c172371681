"""Time publishing an archive that is repeated with shifted dates, and then publishing one sitting more.

    python scripts/benchmark_publish.py archive.json.gz --parliament ontario --register members.csv --times 10

The archive is as benchmark_site.py takes it. The time to fill the index is left out of the first figure.
"""

import argparse
import json
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmark_site import hansard, processor_time, repeat


def measure(name: str, workspace: Path, site: Path) -> None:
    def files() -> dict[Path, tuple[int, int]]:
        return {file: (file.stat().st_mtime_ns, file.stat().st_size) for file in site.rglob("*") if file.is_file()}

    before, start, used = files(), time.perf_counter(), processor_time()
    hansard(workspace, "publish", "--to", str(site))
    clock, used = time.perf_counter() - start, processor_time() - used
    written = [stat[1] for file, stat in files().items() if before.get(file) != stat]
    print(
        f"{name}: {clock:.0f} s, {used:.0f} s of processor, {len(written):,} files, {sum(written) / 1e6:,.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--parliament", default="ontario")
    parser.add_argument("--register", type=Path)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        workspace, site, records = (Path(scratch, name) for name in ("workspace", "site", "hansard.json"))
        run = partial(hansard, workspace)
        repeat(options.archive, options.times, records)
        *earlier, latest = sorted(records.read_bytes().splitlines(), key=lambda line: json.loads(line)["date"])
        for name, lines in ((f"{len(earlier):,} sittings", earlier), ("one more", [latest])):
            records.write_bytes(b"\n".join(lines))
            run("load", str(records), "--parliament", options.parliament)
            run("run")
            if lines is earlier:
                if options.register:
                    run("register", str(options.register))
                run("search", "order")
            measure(name, workspace, site)


if __name__ == "__main__":
    main()
