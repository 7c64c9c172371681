"""The tables in SQL that both DuckDB and PostgreSQL read."""

from collections.abc import Iterable, Mapping
from datetime import date

from hansard.warehouse.schema import KEYS, REFERENCES, Column

TYPES = {str: "text", int: "bigint", bool: "boolean", date: "date"}
POSTGRES_HEADING = "-- Loads a hansard export into PostgreSQL."


def create_table(table: str, columns: list[Column]) -> str:
    lines = [f'    "{one.name}" {TYPES[one.type]}{"" if one.nullable else " NOT NULL"}' for one in columns]
    return f"CREATE TABLE {table} (\n" + ",\n".join(lines) + "\n);"


def postgres_script(tables: Mapping[str, list[Column]]) -> str:
    """A psql script that loads every table's exact CSV, all or nothing, and then enforces the keys."""
    lines = [
        POSTGRES_HEADING,
        "-- In this folder, run: psql -d DATABASE -f load.sql",
        "-- It drops nothing, and stops if a table of the same name exists.",
        r"\set ON_ERROR_STOP on",
        r"\encoding UTF8",
        "BEGIN;",
    ]
    for table, key in KEYS.items():
        columns = tables[table]
        texts = _listed(one.name for one in columns if one.type is str and not one.nullable)
        lines += ["", create_table(table, columns)]
        lines.append(rf"\copy {table} FROM '{table}.csv' (FORMAT csv, HEADER true, FORCE_NOT_NULL ({texts}))")
        if key:
            lines.append(f"ALTER TABLE {table} ADD PRIMARY KEY ({_listed(key)});")
        own = {one.name for one in columns} if table not in ("members", "sittings", "subjects") else set()
        for names, other in REFERENCES.items():
            if own.issuperset(names) and names != key:
                lines.append(f"ALTER TABLE {table} ADD FOREIGN KEY ({_listed(names)}) REFERENCES {other};")
    return "\n".join([*lines, "", "COMMIT;", ""])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
