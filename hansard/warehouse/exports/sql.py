"""The tables in SQL that both DuckDB and PostgreSQL read, and the psql scripts that load and refresh them."""

from collections.abc import Iterable, Mapping
from datetime import date

from hansard.warehouse.exports import digests
from hansard.warehouse.exports.digests import Digests
from hansard.warehouse.schema import KEYS, REFERENCES, TABLES, Column

TYPES = {str: "text", int: "bigint", bool: "boolean", date: "date"}
LOAD_HEADING = "-- Loads a hansard export into PostgreSQL."
APPLY_HEADING = "-- Applies the changes between two hansard exports to PostgreSQL."
_BEGIN = (r"\set ON_ERROR_STOP on", r"\encoding UTF8", "BEGIN;")
_COPY_DIGESTS = rf"\copy hansard_digests FROM '{digests.FILE}'"
_ONLY_IN_ORDER = """\
LOCK TABLE hansard_digests IN EXCLUSIVE MODE;
DO $$
DECLARE held text := (
    SELECT encode(sha256(convert_to(string_agg(line, '' ORDER BY line COLLATE "C"), 'UTF8')), 'hex')
    FROM (SELECT concat(table_name, chr(9), part, chr(9), digest, chr(10)) AS line FROM hansard_digests) AS lines
);
BEGIN
    IF held IS DISTINCT FROM '{before}' THEN
        RAISE EXCEPTION 'Nothing was changed: %', CASE WHEN held = '{after}' THEN 'these changes are already applied.'
            ELSE 'these changes follow another export than the one that this database holds.' END
        USING HINT = 'Give the output of COPY hansard_digests TO STDOUT to hansard export --changes-since.';
    END IF;
END $$;"""


def create_table(table: str, columns: list[Column]) -> str:
    lines = [f'    "{one.name}" {TYPES[one.type]}{"" if one.nullable else " NOT NULL"}' for one in columns]
    return f"CREATE TABLE {table} (\n" + ",\n".join(lines) + "\n);"


def foreign_keys(table: str) -> dict[tuple[str, ...], str]:
    own = set(TABLES[table]._fields)
    return {names: other for names, other in REFERENCES.items() if own.issuperset(names) and names != KEYS[table]}


def load_script(tables: Mapping[str, list[Column]]) -> str:
    """Loads every table's exact CSV, all or nothing, and then enforces the keys."""
    lines = [
        LOAD_HEADING,
        "-- In this folder, run: psql -d DATABASE -f load.sql",
        "-- It drops nothing, and stops if a table of the same name exists.",
        *_BEGIN,
    ]
    for table, key in KEYS.items():
        lines += ["", create_table(table, tables[table]), _copy(table, tables[table], into=table)]
        if key:
            lines.append(f"ALTER TABLE {table} ADD PRIMARY KEY ({_listed(key)});")
        for names, other in foreign_keys(table).items():
            lines.append(f"ALTER TABLE {table} ADD FOREIGN KEY ({_listed(names)}) REFERENCES {other};")
    lines += ["", "CREATE TABLE hansard_digests (table_name text, part text, digest text);", _COPY_DIGESTS]
    return "\n".join([*lines, "", "COMMIT;", ""])


def apply_script(tables: Mapping[str, list[Column]], before: Digests, after: Digests) -> str:
    """Rows that stay are updated in place, so that the user's own tables and views can refer to them."""
    lines = [APPLY_HEADING, "-- In this folder, run: psql -d DATABASE -f apply.sql", *_BEGIN]
    lines.append(_ONLY_IN_ORDER.format(before=before.checksum(), after=after.checksum()))
    differing, removals = after.differing(before), list[str]()
    for table, key in KEYS.items():
        lines += _altered(table, before.added_columns(table), after.added_columns(table))
        if parts := [part for name, part in differing if name == table]:
            lines += ["", f"CREATE TEMPORARY TABLE new_{table} (LIKE {table}) ON COMMIT DROP;"]
            lines.append(_copy(table, tables[table], into=f"new_{table}"))
            removal, insertion = _removal(table, parts), _insertion(table, tables[table])
            lines += [insertion] if key else [removal, insertion]
            removals += [removal] if key else []
    # A row goes only once nothing refers to it.
    lines += ["", *reversed(removals), "", "DELETE FROM hansard_digests;", _COPY_DIGESTS]
    return "\n".join([*lines, "", "COMMIT;", ""])


def _altered(table: str, before: list[str], after: list[str]) -> list[str]:
    dropped = [f'ALTER TABLE {table} DROP COLUMN "{name}";' for name in before if name not in after]
    return dropped + [f'ALTER TABLE {table} ADD COLUMN "{name}" text;' for name in after if name not in before]


def _copy(table: str, columns: list[Column], into: str) -> str:
    names = _listed(one.name for one in columns)
    texts = _listed(one.name for one in columns if one.type is str and not one.nullable)
    return rf"\copy {into} ({names}) FROM '{table}.csv' (FORMAT csv, HEADER true, FORCE_NOT_NULL ({texts}))"


def _insertion(table: str, columns: list[Column]) -> str:
    names, key = _listed(one.name for one in columns), KEYS[table]
    updates = ", ".join(f'"{one.name}" = excluded."{one.name}"' for one in columns if one.name not in key)
    or_update = f"\n    ON CONFLICT ({_listed(key)}) DO UPDATE SET {updates}" if key else ""
    return f"INSERT INTO {table} ({names})\n    SELECT {names} FROM new_{table}{or_update};"


def _removal(table: str, parts: list[str]) -> str:
    conditions = []
    if digests.is_by_day(table):
        days = ",\n".join("    ('{}', DATE '{}')".format(*part.partition("/")[::2]) for part in parts)
        conditions.append(f"(parliament, date) IN (VALUES\n{days}\n)")
    if key := KEYS[table]:
        same = " AND ".join(f'kept."{name}" = {table}."{name}"' for name in key)
        conditions.append(f"NOT EXISTS (SELECT FROM new_{table} AS kept WHERE {same})")
    return f"DELETE FROM {table}" + (f" WHERE {' AND '.join(conditions)};" if conditions else ";")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
