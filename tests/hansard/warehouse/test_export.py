import csv
import re
import subprocess
import sys
from datetime import date, datetime

import duckdb
import pytest

from hansard.record.errors import HansardError, NotCurrent, UsageError
from hansard.warehouse.exports.duckdb_file import write_duckdb
from hansard.warehouse.exports.sql import TYPES
from hansard.warehouse.periods import period
from hansard.warehouse.schema import KEYS, REFERENCES, TABLES, Column, typed_columns
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace
from tests.hansard.asked import FORMULA, ROOT, SAMPLE, add_sitting, speech
from tests.pipeline.command import hansard


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_spreadsheet_gets_a_mark_and_no_formula_and_a_database_the_text_exactly(awkward, tmp_path):
    awkward.export(tmp_path / "sheet.csv", "speeches")
    awkward.export(tmp_path / "exact.csv", "speeches", exact=True)
    assert (tmp_path / "sheet.csv").read_bytes().startswith(b"\xef\xbb\xbfspeech_id,")
    assert (tmp_path / "exact.csv").read_bytes().startswith(b"speech_id,")
    assert read(tmp_path / "sheet.csv")[-1]["text"] == f"'{FORMULA}\nNULL"
    assert read(tmp_path / "exact.csv")[-1]["text"] == f"{FORMULA}\nNULL"
    assert read(tmp_path / "sheet.csv")[-2]["member"] == "Z.Z. Éprouvé"


def test_duckdb_and_parquet_hold_every_row_exactly_and_typed(awkward, tmp_path):
    (awkward.path / "corrections.toml").write_text('[[member]]\nmember = "A.C. Vaudrel"\norder = "Reform"\n')
    folder = tmp_path / "l'été 2025"
    awkward.export(folder, everything=True, format="parquet")
    awkward.export(folder / "all.duckdb")
    warehouse = Warehouse(Workspace(awkward.path))
    with duckdb.connect(folder / "all.duckdb", read_only=True) as database:
        for table in TABLES:
            for stored in (database.table(table), database.read_parquet(str(folder / f"{table}.parquet"))):
                assert tuple(stored.columns) == warehouse.columns(table)
                assert stored.fetchall() == list(warehouse.rows(table))
        assert database.sql('SELECT count("order") FROM members').fetchall() == [(1,)]
    assert not list(folder.glob(".*"))


def test_the_database_is_in_the_storage_version_that_duckdb_1_0_reads(sample, tmp_path):
    sample.export(tmp_path / "w.duckdb")
    assert (tmp_path / "w.duckdb").read_bytes()[8:20] == b"DUCK" + (64).to_bytes(8, "little")


def test_text_is_kept_wherever_in_a_column_it_stands_among_nulls(tmp_path):
    rows = [(None,)] * 9_998 + [("<NA>",), ("007",)] + [(None,)] * 3
    write_duckdb([("notes", [Column("note", str, True)], rows)], tmp_path / "w.duckdb")
    with duckdb.connect(tmp_path / "w.duckdb", read_only=True) as database:
        assert database.table("notes").fetchall() == rows


def test_a_period_with_no_rows_keeps_its_types(sample, tmp_path):
    assert sample.export(tmp_path / "none.parquet", "divisions", until=1999) == {"divisions": 0}
    stored = duckdb.read_parquet(str(tmp_path / "none.parquet"))
    types = dict(zip(stored.columns, map(str, stored.types), strict=True))
    assert [types[name] for name in ("date", "votes_for", "listed", "subject")] == [
        "DATE",
        "BIGINT",
        "BOOLEAN",
        "VARCHAR",
    ]


@pytest.mark.parametrize("dates", [{}, {"since": 2016, "until": "2017-10"}])
def test_keys_are_unique_and_every_reference_has_its_row(sample, tmp_path, dates):
    sample.export(tmp_path / "all", everything=True, **dates)
    tables = {table: read(tmp_path / f"all/{table}.csv") for table in TABLES}
    keys = {table: {tuple(row[name] for name in key) for row in tables[table]} for table, key in KEYS.items()}
    assert all(len(keys[table]) == len(tables[table]) for table in TABLES if KEYS[table])
    assert all(tables[table] for table in TABLES if KEYS[table] and table != "bills")  # the sample debates none
    for names, other in REFERENCES.items():
        used = {tuple(row[name] for name in names) for rows in tables.values() for row in rows if names[-1] in row}
        assert used - {("",)} <= keys[other]
    if dates:
        assert {row["date"] for row in tables["speeches"]} == {"2016-04-12", "2017-10-10"}


def test_the_command_writes_each_format_and_says_so(sample, tmp_path):
    for arguments, said in [
        (["--to", "w.duckdb"], f"{len(TABLES)} tables to w.duckdb"),
        (["--to", "w.duckdb"], f"{len(TABLES)} tables to w.duckdb"),
        (["--to", "V.PARQUET", "--table", "divisions", "--from", "2016"], "5 rows of divisions"),
        (["--to", "tables", "--all", "--exact"], f"{len(TABLES)} tables to tables"),
        (["--table", "sittings", "--until", "2007"], "1 rows of sittings to standard output"),
    ]:
        done = hansard("export", *arguments, cwd=tmp_path)
        assert done.returncode == 0 and said in done.stderr, done.stderr
    assert (tmp_path / "tables/load.sql").exists()
    assert hansard("export", "--all", cwd=tmp_path).returncode == 2


def test_the_default_export_imports_nothing_heavy_and_builds_no_index(sample, tmp_path):
    code = (
        "import sys; from hansard.cli.commands import app_for; "
        "app_for([])(['export', '--to', 'w.csv'], standalone_mode=False); "
        "print({'duckdb', 'pandas', 'sqlite3', 'flask'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "set()"
    assert read(tmp_path / "w.csv") and not (sample.path / "index").exists()


@pytest.mark.parametrize("name", ["hansard.json", "notes.txt", "notes", "link.csv", "mine.duckdb"])
@pytest.mark.parametrize("format", [None, "csv", "parquet", "duckdb"])
def test_a_file_that_is_no_export_is_never_replaced(sample, tmp_path, name, format):
    target = tmp_path / name
    if name == "link.csv":
        target.symlink_to(tmp_path / "hansard.json")
    target.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(HansardError, match=re.escape(name)):
        sample.export(target, format=format)
    assert target.read_bytes() == SAMPLE.read_bytes()


def test_an_earlier_export_is_replaced_whatever_its_name(sample, tmp_path):
    sample.export(tmp_path / "out.txt", "votes")
    sample.export(tmp_path / "out.txt", "members")
    assert "first_seen" in read(tmp_path / "out.txt")[0]


def test_a_database_with_the_users_own_table_is_kept(sample, tmp_path):
    sample.export(tmp_path / "w.duckdb")
    with duckdb.connect(tmp_path / "w.duckdb") as database:
        database.execute("CREATE TABLE parties AS SELECT 1")
    with pytest.raises(UsageError, match="also holds parties"):
        sample.export(tmp_path / "w.duckdb")


def test_the_sql_goes_only_with_exact_csv_and_spares_the_users_own(sample, tmp_path):
    sample.export(tmp_path, everything=True, exact=True)
    sample.export(tmp_path, everything=True)
    assert not (tmp_path / "load.sql").exists()
    (tmp_path / "load.sql").write_text("SELECT 1;")
    with pytest.raises(UsageError, match="not from an export"):
        sample.export(tmp_path, everything=True, exact=True)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("w.csv", {"table": "speeches"}),
        ("w.parquet", {"table": "speeches"}),
        ("w.duckdb", {}),
        ("", {"everything": True}),
    ],
)
def test_an_export_that_fails_part_way_leaves_what_was_there(sample, tmp_path, name, options):
    (folder := tmp_path / "out").mkdir()
    sample.export(folder / name, until=2010, **options)
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    for part in sample.path.glob("output/*/part-*"):
        part.write_bytes(part.read_bytes().replace(b"How are the bats", b"How are the cats"))
    with pytest.raises(NotCurrent, match="damaged"):
        sample.export(folder / name, **options)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before


def test_stale_output_is_refused(sample, tmp_path):
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "Order."), run=False)
    with pytest.raises(NotCurrent, match="hansard run"):
        sample.export(tmp_path / "w.duckdb")


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        (2016, date(2016, 1, 1), date(2016, 12, 31)),
        ("2016-02", date(2016, 2, 1), date(2016, 2, 29)),
        (" 2016-4-12", date(2016, 4, 12), date(2016, 4, 12)),
        ("12th April 2016", date(2016, 4, 12), date(2016, 4, 12)),
        (datetime(2016, 4, 12, 9), date(2016, 4, 12), date(2016, 4, 12)),
    ],
)
def test_a_period_runs_from_the_first_day_meant_to_the_last(typed, first, last):
    assert period(typed, typed) == (first, last)


@pytest.mark.parametrize("typed", [("04/12/2016",), ("2016-02-30",), ("0000",), ("yesterday",), ("2017", "2016")])
def test_a_doubtful_period_is_refused(typed):
    with pytest.raises(UsageError):
        period(*typed)


def test_the_data_dictionary_has_every_table_column_type_and_key():
    sections = re.findall(r"^### `(\w+)`\n(.*?)(?=^##|\Z)", (ROOT / "docs/tables.md").read_text("utf-8"), re.M | re.S)
    assert [table for table, _ in sections] == list(TABLES)
    for table, text in sections:
        columns = typed_columns(TABLES[table], TABLES[table]._fields)
        documented = re.findall(r"^\| `(\w+)` \| ([\w ]+) \| \S", text, re.M)
        assert documented == [(one.name, TYPES[one.type] + " or null" * one.nullable) for one in columns], table
        assert tuple(re.findall(r"`(\w+)`", text.partition("Key: ")[2].partition(".")[0])) == KEYS[table]
