import io
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hansard.job.inputs import STEPS
from hansard.record.words import count_words
from pipeline.codecs import split_fields
from pipeline.driver import stream
from tests.sittings import COMMAND, OPENING, SAMPLE, Desk, debate, environment, page

ANSWERS = json.loads((Path(__file__).parent / "sample_answers.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("sample"))
    assert "Loaded 11 transcripts" in desk.hansard("load", SAMPLE).err
    assert "have not been run" in desk.hansard("status").out
    assert "hansard run" in desk.hansard("export", "--to", "warehouse.csv", status=1).err
    assert "Ran 10 day(s)" in desk.hansard("run").err
    assert "is current" in desk.hansard("status").out
    return desk


@pytest.fixture(scope="module")
def mapped(sample):
    return sample.hansard("map", input=SAMPLE.read_bytes()).stdout.splitlines(keepends=True)


def step(stage, lines):
    out = io.BytesIO()
    stream(STEPS, stage, io.BytesIO(b"".join(sorted(lines, key=lambda line: line.partition(b"\t")[0]))), out)
    return out.getvalue().splitlines(keepends=True)


def test_the_sample_gives_the_numbers_that_it_was_written_with(sample):
    rows = sample.exported("contributions")
    for column in ("words", "questions"):
        totals = Counter()
        for row in rows:
            totals[row["member"]] += int(row[column])
        assert +totals == ANSWERS[column]
    assert Counter(row["member"] for row in sample.exported("votes")) == ANSWERS["votes"]
    assert {row["unattributed_words"] for row in sample.exported("sittings")} == {"0"}


def test_every_number_is_the_words_of_its_speeches(sample):
    spoken, counted = Counter(), Counter()
    speeches = sample.table("speeches")
    for row in speeches:
        spoken[row["date"], row["member_id"]] += count_words(row["text"].replace("\n", " "))
    for row in sample.table("contributions"):
        counted[row["date"], row["member_id"]] += row["words"]
    assert spoken == +counted
    assert len({row["speech_id"] for row in speeches}) == len(speeches)


def test_a_shell_pipe_gives_the_output_of_the_run(sample, mapped):
    sort = subprocess.run(
        ["sort"], input=b"".join(mapped), capture_output=True, env=environment(LC_ALL="C"), check=True
    )
    piped = sample.hansard("reduce", input=sample.hansard("combine", input=sort.stdout).stdout).stdout.splitlines()
    filed = [line for part in sample.path.glob("output/*/part-*") for line in part.read_bytes().splitlines()]
    assert sorted(piped) == sorted(filed)


def test_the_mapper_takes_any_share_of_a_files_lines(sample, mapped):
    lines = SAMPLE.read_bytes().splitlines(keepends=True)
    shares = [sample.hansard("map", input=b"".join(share)).stdout for share in (lines[:3], [], lines[3:-1], lines[-1:])]
    assert b"".join(shares) == b"".join(mapped)


def test_a_count_has_its_paragraphs_behind_it(mapped):
    pairs = [map(split_fields, line.decode().rstrip("\n").split("\t")) for line in step("reduce", mapped)]
    output = dict(pairs)
    counts = {key[1:]: int(value[0]) for key, value in output.items() if key[0] == "count"}
    for key, count in counts.items():
        paragraphs = [paragraph.partition("] ")[2] for paragraph in output["text", *key]]
        assert key[1] == "Written Questions" or count == sum(map(count_words, paragraphs))
    assert any(subject == "Written Questions" for _, subject, _ in counts)


@settings(max_examples=15)
@given(st.integers(0, 3), st.integers(0, 1000))
def test_combining_and_the_order_of_values_change_nothing(mapped, rounds, seed):
    random, lines = Random(seed), mapped * 2
    for _ in range(rounds):
        random.shuffle(lines)
        cut = random.randrange(len(lines))
        lines = step("combine", lines[:cut]) + step("combine", lines[cut:])
    random.shuffle(lines)
    assert step("reduce", lines) == step("reduce", mapped * 2)


def test_bars_and_backslashes_survive_the_job(desk):
    html = debate(("Senator C.D. Orrin", "a|b \\p c\\")).replace("Pier Lamps", "Pier | Lamps\\t")
    desk.load({"date": "2012-06-05", "html": html})
    assert [(row["subject"], row["text"]) for row in desk.table("speeches")] == [
        ("Pier | Lamps\\t (P.7/2012)", "a|b \\p c\\")
    ]


def test_a_task_imports_nothing_heavy():
    code = "import sys, hansard.job.steps, pipeline.driver; print(*sys.modules)"
    modules = subprocess.run([COMMAND[0], "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"typer", "rich", "pandas", "duckdb", "bs4", "flask", "hdfs", "docx", "pypdfium2"}.isdisjoint(modules)


def test_explain_names_each_paragraphs_kind_and_rule(sample):
    rows = json.loads(sample.hansard("explain", "2016-04-12", "--format", "json").out)
    assert {"label", "speech", "heading", "mark", "narration"} <= {row["kind"] for row in rows}
    assert all(row["rule"] for row in rows)
    assert len({row["sitting_id"] for row in rows}) == 2


def test_the_tables_are_the_same_in_any_locale_time_zone_and_order_of_loading(sample, desk):
    env = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0", TZ="Pacific/Kiritimati")
    desk.write("hansard.json", json.dumps(json.loads(SAMPLE.read_bytes())[::-1]))
    for arguments in (("load", "hansard.json"), ("run", "--reducers", "3"), ("check",)):
        desk.hansard(*arguments, env=env)
    for table in ("speeches", "members"):
        arguments = ("export", "--table", table)
        assert desk.hansard(*arguments, env=env).stdout == sample.hansard(*arguments).stdout


def test_accents_in_names_and_arguments_survive_an_ascii_locale(desk):
    env = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    desk.write("séance 2012-06-05.html", page(OPENING + "#Deputy A. Éprouvé:\nThe café is shut."))
    for arguments in (("load", "séance 2012-06-05.html"), ("run",)):
        desk.hansard(*arguments, env=env)
    (hit,) = json.loads(desk.hansard("search", "café", "--member", "Éprouvé", "--format", "json", env=env).out)
    assert hit["source"] == "séance 2012-06-05.html"


def test_exit_statuses(desk):
    assert "no such file" in desk.hansard("load", "absent.json", status=2).err
    assert "Did you mean" in desk.hansard("load", SAMPLE, "--parliament", "jersy", status=2).err
    assert "hansard load" in desk.hansard("run", status=1).err
    desk.write("mixed.json", json.dumps({"date": "2012-06-05", "html": "<p>a</p>"}) + "\n{]\n")
    assert "mixed.json, line 2" in desk.hansard("load", "mixed.json", status=1).err
    assert "1 transcript(s)" in desk.hansard("status").out


@pytest.mark.parametrize(
    "interrupted",
    [
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'typer' and stop())",
        "import hansard.warehouse.exports.duckdb_file as file;"
        "file.create_table = lambda *_: threading.Timer(0.3, stop).start() or "
        "'CREATE TABLE t AS SELECT sum(hash(range)) FROM range(1000000000000)'",
    ],
    ids=["while starting", "inside DuckDB"],
)
def test_ctrl_c_gives_no_traceback(sample, desk, interrupted):
    program = (
        "import os, signal, sys, threading; from hansard.cli import main;"
        f"stop = lambda: os.kill(os.getpid(), signal.SIGINT); {interrupted}; main()"
    )
    words = ["export", "--to", desk.folder / "a.duckdb", "--workspace", sample.folder / ".hansard"]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, "")
    assert not list(desk.folder.iterdir())


def test_a_question_counts_when_its_words_come_under_a_second_label(desk):
    header = "#3. Oral Questions\n#3.1 Deputy E.F. Gorn of Trinity of the Chief Minister regarding nets:\n"
    desk.load({"date": "2012-06-05", "html": page(OPENING + header + "#The Deputy of Trinity:\nWhy?")})
    assert [(row["member"], row["words"], row["questions"]) for row in desk.table("contributions")] == [
        ("E.F. Gorn", 1, 1)
    ]
