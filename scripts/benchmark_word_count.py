"""Time word count on the embedded engine, beside a one-core Counter loop and mrjob, and check that they agree.

    python scripts/benchmark_word_count.py hansard.json --mrjob

Each time is the wall clock of a whole command, start-up included: the best of several, or of one for mrjob.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from shutil import rmtree

import lxml.html

from pipeline.codecs import unescape

STEPS = """
from collections import Counter
from pipeline import Mapper

def words(line): yield from ((word, 1) for word in line.split())
def add(key, values): yield key, sum(values)

class Counting(Mapper):
    def setup(self): self.counts = Counter()
    def map(self, line): self.counts.update(line.split())
    def cleanup(self): return self.counts.items()
"""
LOOP = """
import os
from collections import Counter
counts = Counter()
with open("text.txt", encoding="utf-8") as lines:
    for line in lines:
        counts.update(line.split())
os.mkdir("out")
with open("out/part-00000", "w", encoding="utf-8") as output:
    output.writelines(f"{word}\\t{count}\\n" for word, count in counts.items())
"""
MRJOB = """
from mrjob.job import MRJob

class Count(MRJob):
    def mapper(self, _, line): yield from ((word, 1) for word in line.split())
    def combiner(self, key, values): yield key, sum(values)
    def reducer(self, key, values): yield key, sum(values)

if __name__ == "__main__":
    Count.run()
"""
# What each may cost, as a multiple of the loop.
TARGETS = {"in-mapper combining": 1.5, "two generators": 5, "two generators, no combiner": 5}


def write_text(transcripts: Path, target: Path, size: int) -> None:
    """The transcripts' paragraphs, one a line, repeated up to the size."""
    source = transcripts.read_text(encoding="utf-8-sig")
    records = json.loads(source) if source.lstrip().startswith("[") else map(json.loads, source.splitlines())
    pages = (lxml.html.fromstring(max(map(str, record.values()), key=len)) for record in records)
    paragraphs = [" ".join(paragraph.text_content().split()) for page in pages for paragraph in page.iter("p")]
    with target.open("wb") as text:
        for paragraph in cycle(filter(None, paragraphs)):
            if text.write(f"{paragraph}\n".encode()) and text.tell() >= size:
                return


def install_mrjob(folder: Path) -> str:
    """Into an environment of its own, which goes with the folder. It needs the distutils that setuptools provides."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = str(folder / "bin" / "python")
    subprocess.run([python, "-m", "pip", "install", "-q", "mrjob==0.7.4", "setuptools"], check=True)
    return python


def cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def timed(command: list[str], folder: Path, repeats: int) -> tuple[float, float]:
    """The best run's seconds on the wall clock, and on all cores together."""
    times = []
    for _ in range(repeats):
        rmtree(folder / "out", ignore_errors=True)
        start, used = time.perf_counter(), cpu_seconds()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        times.append((time.perf_counter() - start, cpu_seconds() - used))
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return min(times)


def counts(folder: Path, read_key: Callable[[str], str]) -> list[tuple[str, str]]:
    lines = (line for part in folder.glob("out/part-*") for line in part.read_text(encoding="utf-8").splitlines())
    return sorted((read_key(key), count) for key, _, count in (line.partition("\t") for line in lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("transcripts", type=Path, help="a hansard.json, whose text is counted")
    parser.add_argument("--megabytes", type=float, default=50)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--mrjob", action="store_true", help="install mrjob and time it too (Python 3.12 or older)")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a target is missed")
    options = parser.parse_args()
    if options.mrjob and sys.version_info >= (3, 13):
        parser.error("mrjob does not start on Python 3.13 or later")

    submit = [str(Path(sys.executable).with_name("hansard")), "submit", "--input", "text.txt", "--output", "out"]
    submit += ["--reducer", "steps.py:add", "--mapper"]
    contenders: dict[str, tuple[list[str], Callable[[str], str]]] = {
        "Counter loop, one core": ([sys.executable, "loop.py"], str),
        "in-mapper combining": ([*submit, "steps.py:Counting"], unescape),
        "two generators": ([*submit, "steps.py:words", "--combiner", "steps.py:add"], unescape),
        "two generators, no combiner": ([*submit, "steps.py:words"], unescape),
    }
    os.environ.pop("HANSARD_HDFS", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_text(options.transcripts, folder / "text.txt", int(options.megabytes * 1e6))
        for file, code in {"steps.py": STEPS, "loop.py": LOOP, "count.py": MRJOB}.items():
            (folder / file).write_text(code)
        if options.mrjob:
            local = ["count.py", "--no-conf", "--runner", "local", "--output-dir", "out", "text.txt"]
            contenders["mrjob, local runner"] = [install_mrjob(folder / "environment"), *local], json.loads
        print(f"{options.megabytes:g} MB, Python {sys.version.split()[0]}, {os.cpu_count()} cores")
        loop, expected, missed = 0.0, None, []
        for label, (command, read_key) in contenders.items():
            seconds, cpu = timed(command, folder, 1 if label.startswith("mrjob") else options.repeats)
            found = counts(folder, read_key)
            loop, expected = loop or seconds, expected or found
            if not found or found != expected:
                sys.exit(f"{label} gave no counts, or others than the loop's.")
            target = f"  (target {TARGETS[label]:g})" if label in TARGETS else ""
            print(
                f"{label:30}{cpu:7.2f} s of CPU {seconds:7.2f} s {seconds / loop:6.2f} x the loop{target}", flush=True
            )
            if seconds / loop > TARGETS.get(label, float("inf")):
                missed.append(label)
    if missed and options.check:
        sys.exit(f"Slower than the target: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
