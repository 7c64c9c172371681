"""The exact CSV and its SQL, in a real PostgreSQL that the test starts."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pytest

import hansard
from hansard.warehouse.schema import TABLES
from tests.hansard.asked import AWKWARD, FORMULA, ROOT, SAMPLE, add_sitting, speech
from tests.pipeline.command import hansard as command

pytestmark = pytest.mark.postgres

SUMS = {
    "contributions": ("member_id", "words"),
    "speeches": ("member_id", "words"),
    "questions": ("asker_id", "paragraph"),
    "divisions": ("subject", "paragraph"),
    "sittings": ("sitting_id", "words"),
}


@pytest.fixture
def psql(monkeypatch):
    """Runs psql against a new server, which listens only on a socket in its own folder."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])).parent
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
    for name in [name for name in os.environ if name.startswith(("PG", "HANSARD_WORKSPACE"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", os.pathsep.join([str(programs), sysconfig.get_path("scripts"), os.environ["PATH"]]))
    with TemporaryDirectory(prefix="hansard-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def server(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, timeout=120)

        def client(*arguments, cwd=None):
            return subprocess.run(["psql", "-XAt", *arguments], cwd=cwd, capture_output=True, encoding="utf-8")

        for name, value in {"PGHOST": folder, "PGUSER": "tester", "PGDATABASE": "postgres"}.items():
            monkeypatch.setenv(name, value)

        server("initdb", "-U", "tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        server("pg_ctl", "-l", "log", "-o", f"-k {folder} -c listen_addresses='' -c fsync=off", "start")
        try:
            yield client
        finally:
            server("pg_ctl", "-m", "immediate", "stop")


def load_and_compare(workspace, psql, folder):
    counts = workspace.export(folder, everything=True, exact=True)
    workspace.export(folder / "all.duckdb")
    loaded = psql("-f", "load.sql", cwd=folder)
    assert loaded.returncode == 0, loaded.stderr
    assert {table: int(psql("-c", f"SELECT count(*) FROM {table}").stdout) for table in TABLES} == counts
    with duckdb.connect(folder / "all.duckdb", read_only=True) as database:
        for table, (key, amount) in SUMS.items():
            query = f"SELECT {key}, sum({amount}) FROM {table} GROUP BY 1"
            lines = (line.rpartition("|") for line in psql("-c", query).stdout.splitlines())
            in_postgres = {name: int(total) for name, _, total in lines}
            assert in_postgres and in_postgres == dict(database.sql(query).fetchall())
            assert in_postgres == workspace.table(table).groupby(key)[amount].sum().to_dict()
    for statement in (
        "DELETE FROM members",
        "DELETE FROM subjects",
        "DELETE FROM sittings",
        "UPDATE votes SET division_id = 'none'",
        "INSERT INTO contributions SELECT * FROM contributions",
    ):
        assert "violates" in psql("-c", statement).stderr, statement


def test_the_sample_loads_with_its_text_and_the_users_columns(awkward, psql, tmp_path):
    (awkward.path / "corrections.toml").write_text('[[member]]\nmember = "A.C. Vaudrel"\ngroup = "Reform"\n')
    load_and_compare(awkward, psql, tmp_path / "tables")
    query = """SELECT "group", text FROM speeches JOIN members USING (member_id) WHERE text LIKE '=%'"""
    assert psql("-c", query).stdout == f"Reform|{FORMULA}\nNULL\n"


def test_ontario_loads_with_keys_enforced_and_the_same_sums(psql, tmp_path):
    if "HANSARD_CORPORA" not in os.environ:
        pytest.skip("HANSARD_CORPORA does not name the real transcripts")
    workspace = hansard.open_workspace(tmp_path / "workspace")
    workspace.load(Path(os.environ["HANSARD_CORPORA"], "ontario/hansard.json"), parliament="ontario")
    workspace.run()
    load_and_compare(workspace, psql, tmp_path / "tables")


def contents(psql, database):
    """Every row of every table, by the names of its columns."""
    query = " UNION ALL ".join(
        f"SELECT '{one}', to_jsonb({one})::text FROM {one}" for one in [*TABLES, "hansard_digests"]
    )
    done = psql("-d", database, "-c", query)
    assert done.returncode == 0, done.stderr
    return sorted(done.stdout.splitlines())


def loaded_afresh(workspace, psql, folder):
    workspace.export(folder, everything=True, exact=True)
    psql("-c", "DROP DATABASE IF EXISTS fresh", "-c", "CREATE DATABASE fresh")
    assert psql("-d", "fresh", "-f", "load.sql", cwd=folder).returncode == 0
    return contents(psql, "fresh")


def test_a_database_kept_by_changes_equals_one_loaded_afresh(sample, psql, tmp_path):
    corrections, register = sample.path / "corrections.toml", tmp_path / "members.csv"
    register.write_text("name,party,born\nG.H. Quesnard,Harbour,1950\nS.I. Lent,Harbour,1960\n")

    def remove(day):
        assert command("remove", day, cwd=tmp_path).returncode == 0
        sample.run()

    steps = {
        "a load": lambda: add_sitting(sample, "2025-01-14", AWKWARD),
        "another house": lambda: add_sitting(sample, "2016-04-12", speech("The Speaker", "Order."), "u", "moot"),
        "a revision": lambda: add_sitting(sample, "2025-01-14", AWKWARD.replace("A sprocket", "One cog")),
        "a removal": lambda: remove("2007-03-13"),
        "a register": lambda: sample.register(register, "jersey"),
        "a column": lambda: corrections.write_text('[[member]]\nmember = "A.C. Vaudrel"\norder = "First"\n'),
        "a merge": lambda: corrections.write_text('[[merge]]\nmembers = ["A.C. Vaudrel", "Z.Z. Éprouvé"]\n', "utf-8"),
        "no register": lambda: sample.register(None, "jersey"),
    }
    earlier = tmp_path / "whole"
    sample.export(earlier, everything=True, exact=True)
    assert psql("-f", "load.sql", cwd=earlier).returncode == 0
    own = "CREATE TABLE notes (member_id text REFERENCES members ON DELETE CASCADE)"
    psql("-c", own, "-c", "INSERT INTO notes VALUES ('jersey-ac-vaudrel')", "-c", "CREATE VIEW mine AS TABLE speeches")
    for name, step in steps.items():
        before = contents(psql, "postgres")
        step()
        sample.export(tmp_path / name, changes_since=earlier)
        applied = psql("-f", "apply.sql", cwd=(earlier := tmp_path / name))
        assert applied.returncode == 0, applied.stderr
        assert before != contents(psql, "postgres") == loaded_afresh(sample, psql, tmp_path / "fresh"), name
    assert psql("-c", "SELECT count(*) FROM mine WHERE text LIKE 'One cog:%'").stdout == "1\n"
    assert psql("-c", "TABLE notes").stdout == "jersey-ac-vaudrel\n"


def test_changes_apply_only_in_order_and_only_whole(sample, psql, tmp_path):
    sample.export(tmp_path / "0", everything=True, exact=True)
    psql("-f", "load.sql", cwd=tmp_path / "0")
    for night in (1, 2):
        add_sitting(sample, f"2025-01-0{night}", speech("The Bailiff", f"Day {night}."), f"https://example.org/{night}")
        sample.export(tmp_path / str(night), changes_since=tmp_path / str(night - 1))

    def refusal(night):
        before, done = contents(psql, "postgres"), psql("-f", "apply.sql", cwd=tmp_path / night)
        assert done.returncode == 3 and contents(psql, "postgres") == before
        return done.stderr

    assert "follow another export" in refusal("2")
    assert psql("-f", "apply.sql", cwd=tmp_path / "1").returncode == 0
    assert "already applied" in refusal("1")
    (tmp_path / "2/speeches.csv").unlink()
    assert "speeches.csv" in refusal("2")


def test_the_nightly_recipe_in_the_docs(psql, tmp_path):
    once, nightly = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/nightly.md").read_text("utf-8"), re.S)

    def status_of(script):
        return subprocess.run(["sh", "-c", script], cwd=tmp_path).returncode

    def scrape(day, html):
        (tmp_path / f"inbox/{day}.json").write_text(json.dumps({"date": day, "html": html}))

    (tmp_path / "inbox").mkdir()
    shutil.copy(SAMPLE, tmp_path / "inbox")
    assert status_of(once) == status_of(nightly) == 0
    scrape("2025-01-14", AWKWARD)
    assert status_of(nightly.replace("-f apply.sql", "-f lost.sql")) != 0
    scrape("2025-02-30", AWKWARD + "<p>On no such day.</p>")
    assert status_of(nightly) == 1 and "2025-02-30" in (tmp_path / "loaded.json").read_text()
    assert psql("-c", "SELECT max(date) FROM speeches").stdout == "2025-01-14\n"
    scrape("2025-03-04", "<p>I say some words, and no label says who I am.</p>" * 60 + speech("The Bailiff", "Order."))
    assert status_of(nightly) == 3
    workspace = hansard.open_workspace(tmp_path / ".hansard")
    assert contents(psql, "postgres") == loaded_afresh(workspace, psql, tmp_path / "fresh")
