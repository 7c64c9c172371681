from textwrap import dedent

import pytest

from pipeline import Job
from pipeline.engines.embedded import EmbeddedEngine
from tests.pipeline.command import lines_of

IMPORTS = """\
import os, sys, time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pipeline import *

def words(line): yield from ((word, 1) for word in line.split())
def add(key, values): yield key, sum(values)
"""


class Bench:
    """A folder in which a test writes steps and inputs, and runs them on the embedded engine."""

    def __init__(self, folder):
        self.folder = folder
        self.output = folder / "out"
        self.counters = {}
        self.steps("")

    def steps(self, code):
        (self.folder / "job.py").write_text(IMPORTS + dedent(code), encoding="utf-8")

    def write(self, name, content):
        path = self.folder / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def job(self, mapper="words", combiner=None, reducer=None, **options):
        steps = {"mapper": mapper, "combiner": combiner, "reducer": reducer}
        steps = {role: f"{self.folder}/job.py:{s}" if isinstance(s, str) else s for role, s in steps.items()}
        return Job(name="test", **steps, **options)

    def run(self, *steps, engine=None, progress=None, **options):
        engine = engine or EmbeddedEngine(workers=2)
        result = engine.run(self.job(*steps, **options), [str(self.folder / "in")], str(self.output), progress)
        self.counters = result.counters
        return lines_of(self.output)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
