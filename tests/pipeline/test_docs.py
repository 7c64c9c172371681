import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.components.standard import STANDARD
from pipeline.request import Request
from tests.pipeline.command import hansard, lines_of

DOCS = Path(__file__).parents[2] / "docs"
JOBS, JOB_FILES = ((DOCS / name).read_text(encoding="utf-8") for name in ("jobs.md", "job-files.md"))


@pytest.fixture
def folder(tmp_path):
    """Holds each listing that starts with its file's name."""
    for listing, name in re.findall(r"(?s)```\w+\n(# (\w+\.\w+)\n.*?)```", JOBS + JOB_FILES):
        (tmp_path / name).write_text(listing, encoding="utf-8")
    (tmp_path / "README.md").write_text("b a b")
    return tmp_path


def run_first_command(page, folder):
    done = hansard(*shlex.split(re.search(r"\n    hansard (submit .*)", page)[1]), cwd=folder)
    assert done.returncode == 0, done.stderr


def test_the_word_counts_run_as_written(folder):
    run_first_command(JOBS, folder)
    script = re.search(r"(?s)```python\n(from pipeline import Job.*?)```", JOBS)[1]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True) == "{'lines': 1}\n"
    assert lines_of(folder / "counts") == lines_of(folder / "counted") == ["a\t1", "b\t2"]


def test_the_job_file_runs_as_written(folder):
    order = '{"status": "%s", "price": 2, "customer": {"town": "Aby"}}\n'
    (folder / "orders.jsonl").write_text("".join(order % status for status in ("paid", "due", "paid")))
    run_first_command(JOB_FILES, folder)
    assert lines_of(folder / "spending") == ["Aby\t4"]


def test_every_field_and_component_is_described():
    assert [
        name for name in (*Request.__struct_fields__, *STANDARD) if not re.search(rf"`\[?{name}]?`", JOB_FILES)
    ] == []
