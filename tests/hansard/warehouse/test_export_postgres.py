"""The exact CSV and its SQL, in a real PostgreSQL that the test starts."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pytest

import hansard
from hansard.warehouse.schema import TABLES
from tests.hansard.asked import FORMULA

pytestmark = pytest.mark.postgres

SUMS = {
    "contributions": ("member_id", "words"),
    "speeches": ("member_id", "words"),
    "questions": ("asker_id", "paragraph"),
    "divisions": ("subject", "paragraph"),
    "sittings": ("sitting_id", "words"),
}


@pytest.fixture
def psql():
    """Runs psql against a new server, which listens only on a socket in its own folder."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])).parent
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    with TemporaryDirectory(prefix="hansard-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def server(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, env=environment, check=True, timeout=120)

        def client(*arguments, cwd=None):
            command = [programs / "psql", "-XAt", "-h", folder, "-U", "tester", "-d", "postgres", *arguments]
            return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")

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
