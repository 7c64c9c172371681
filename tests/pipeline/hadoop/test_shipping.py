import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansard.job.inputs import STEPS
from pipeline import Job
from pipeline.engines.hadoop import launcher
from pipeline.engines.hadoop.bundle import gather
from pipeline.engines.hadoop.imports import needs_of
from pipeline.engines.hadoop.packs import cut, write_packs
from pipeline.engines.hadoop.task import Launch, map_packs
from pipeline.errors import InvalidJob, TaskFailed


def test_the_main_job_imports_on_a_python_that_has_nothing_else(tmp_path):
    bundle = gather(needs_of(STEPS).names)
    bundle.write(tmp_path / "code.zip")
    zipfile.ZipFile(tmp_path / "code.zip").extractall(tmp_path)
    code = "import hansard.job.steps, pipeline.engines.hadoop.task, ftfy"
    subprocess.run([sys.executable, "-E", "-S", "-c", code], cwd=tmp_path, check=True)
    assert not [name for name in bundle.files if name.startswith(("duckdb", "pandas", "typer", "flask"))]


def test_a_jobs_imports_are_found_by_reading_it(tmp_path):
    (tmp_path / "job.py").write_text("import os, beside.inner\ndef step(line):\n    import absent\n    import dateutil")
    (tmp_path / "beside").mkdir()
    (tmp_path / "beside/inner.py").write_text("from . import other\nif TYPE_CHECKING:\n    import pandas")
    (tmp_path / "beside/other.py").write_text("from regex import compile")
    needs = needs_of(Job(name="job", mapper=f"{tmp_path}/job.py:step"))
    assert needs.names == {"pipeline", "msgspec", "dateutil", "regex"}
    assert needs.neighbours == {tmp_path / "beside"}


def test_a_library_brings_what_it_requires_and_an_archive_replaces_only_libraries():
    assert "soupsieve/__init__.py" in gather(["bs4"]).files
    assert {name.partition("/")[0] for name in gather(["bs4", "pipeline"], with_libraries=False).files} == {"pipeline"}
    with pytest.raises(InvalidJob, match="absent, which is not installed"):
        gather(["absent"])


def test_only_compiled_code_ties_a_job_to_one_python():
    assert launcher.mismatch([3, 99], None) == ""
    assert "packed from 3.99 (cpython-399-darwin)" in launcher.mismatch([3, 99], ".cpython-399-darwin.so")


def mapped(folder, files, task_bytes, step):
    (folder / "job.py").write_text(f"def step(line, context):\n    yield context.input_name, {step}")
    job, output = Job(name="job", mapper=f"{folder}/job.py:step"), io.BytesIO()
    pieces = (
        piece for name, lines in files.items() for piece in cut(name, (f"{x}\n".encode() for x in lines), task_bytes)
    )
    tasks = 0
    for pack in write_packs(pieces, task_bytes, folder):
        with gzip.open(pack) as stdin:
            map_packs(Launch(job, [], "hdfs://", ""), stdin, output, Path())
        tasks += 1
    return output.getvalue().decode().splitlines(), tasks


@given(st.dictionaries(st.text("abé", min_size=1), st.lists(st.integers(0, 999))), st.integers(1, 40))
def test_each_line_reaches_a_mapper_once_under_its_files_name(tmp_path_factory, files, task_bytes):
    lines, _ = mapped(tmp_path_factory.getbasetemp(), files, task_bytes, "int(line)")
    assert lines == [f"{name}\t{number}" for name, numbers in files.items() for number in numbers]


def test_many_small_files_share_a_task(tmp_path):
    assert mapped(tmp_path, {f"{number}.txt": ["a"] for number in range(500)}, 400, "1")[1] == 3


def test_a_failure_names_the_line_of_the_file_wherever_that_was_cut(tmp_path):
    with pytest.raises(TaskFailed, match=r"in/big\.txt, line 31\."):
        mapped(tmp_path, {"in/big.txt": [*range(30), "many"]}, 20, "int(line)")
