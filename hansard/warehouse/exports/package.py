"""A Frictionless Data Package: what a folder of tables holds, and all that it was made from."""

import hashlib
from collections.abc import Iterator, Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from hansard.parliaments.toml_files import read_toml
from hansard.warehouse.exports.sql import foreign_keys
from hansard.warehouse.links import address_of
from hansard.warehouse.registers import register_files
from hansard.warehouse.schema import KEYS, Column
from hansard.warehouse.tables import Warehouse
from hansard.workspace.catalog import Day

FILE = "datapackage.json"
Json = dict[str, Any]
_TYPES = {str: "string", int: "integer", bool: "boolean", date: "date"}
_DIALECT = {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False}


def earlier_package(file: Path) -> Json | None:
    """Ours, with whatever the user has added, such as a licence. None if the file is somebody else's."""
    try:
        found = msgspec.json.decode(file.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Json) if file.exists() else {}
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return found if "hansard" in found or not file.exists() else None


def resource(table: str, columns: list[Column], format: str, exact: bool, file: Path) -> Json:
    about: Json = {"name": table, "profile": "tabular-data-resource", "path": f"{table}.{format}", "format": format}
    if format == "csv":
        about |= {"mediatype": "text/csv", "encoding": "utf-8" if exact else "utf-8-sig", "dialect": _DIALECT}
    return about | {"bytes": file.stat().st_size, "hash": _checksum(file), "schema": _schema(table, columns)}


def package(
    warehouse: Warehouse, since: date | None, until: date | None, resources: list[Json], earlier: Mapping[str, Any]
) -> bytes:
    """Nothing in it comes from the clock, or from where the files were on this machine."""
    days = [day for day in warehouse.days if (since or date.min) <= day.date <= (until or date.max)]
    parliaments = sorted({day.parliament for day in warehouse.days})
    made = {
        "version": version("hansard-pipeline"),
        "from": since,
        "until": until,
        "parliaments": {name: _settings(warehouse, name) for name in parliaments},
        "corrections": _corrections(warehouse.workspace.path / "corrections.toml"),
    }
    named = {"name": "-".join(["hansard", *parliaments]), "title": f"Who said what: {', '.join(parliaments)}"}
    own = {"profile": "data-package", "hansard": made, "sources": list(_sources(warehouse, days))}
    return msgspec.json.format(msgspec.json.encode({**named, **earlier, **own, "resources": resources})) + b"\n"


def _schema(table: str, columns: list[Column]) -> Json:
    schema: Json = {"fields": [_field(column) for column in columns]}
    if KEYS[table]:
        schema["primaryKey"] = KEYS[table]
    if references := foreign_keys(table):
        schema["foreignKeys"] = [
            {"fields": names, "reference": {"resource": "" if other == table else other, "fields": KEYS[other]}}
            for names, other in references.items()
        ]
    return schema


def _field(column: Column) -> Json:
    field: Json = {"name": column.name, "type": _TYPES[column.type]}
    if not column.nullable and column.type is str:
        field["missingValues"] = []  # an empty cell is empty text
    elif not column.nullable:
        field["constraints"] = {"required": True}
    return field


def _sources(warehouse: Warehouse, days: list[Day]) -> Iterator[Json]:
    for day in days:
        for sitting in warehouse.tallies[day.key].sittings:
            address = address_of(sitting.source)
            loaded = warehouse.workspace.packs.raw(day.transcripts[sitting.position])
            # A scraper may have recorded the path of its own copy. This kind of path knows both kinds of slash.
            place = {"title": address, "path": address} if address else {"title": PureWindowsPath(sitting.source).name}
            yield place | {"sitting_id": sitting.sitting_id, "hash": f"sha256:{hashlib.sha256(loaded).hexdigest()}"}


def _settings(warehouse: Warehouse, parliament: str) -> Json:
    profile = hashlib.sha256(msgspec.json.encode(warehouse.workspace.profile(parliament))).hexdigest()
    register = [_checksum(file) for file in register_files(warehouse.workspace, parliament)]
    return {"profile": f"sha256:{profile}", "register": register}


def _corrections(file: Path) -> Json | None:
    """Without their comments, which are the user's own notes."""
    return {"hash": _checksum(file), "entries": read_toml(file)[0]} if file.exists() else None


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"
