"""Reading the catalog. If it is older than the packs, or damaged, or gone, they make up for it."""

from pathlib import Path

import msgspec

from hansard.record.errors import HansardError
from hansard.workspace.catalog import FORMAT, Catalog
from hansard.workspace.packs import Packs


class _Format(msgspec.Struct):
    format: int


def read_catalog(file: Path, packs: Packs) -> tuple[Catalog, str]:
    """The catalog, and what was wrong with its file, if anything."""
    fault = ""
    try:
        catalog = _decoded(file.read_bytes(), packs)
    except (FileNotFoundError, NotADirectoryError):
        catalog, fault = Catalog(), "missing"
    except (msgspec.DecodeError, UnicodeDecodeError):
        catalog, fault = Catalog(), "damaged"
    later = [packs.changes(number) for number in packs.numbers() if number > catalog.last_pack]
    catalog.take_in([_decoded(changes, packs) for changes in later if changes])
    if fault and (lost := unlisted_packs(catalog, packs)):
        raise HansardError(
            f"{file} is {fault}, and {lost[0]} does not list what it holds. Restore the catalog from a backup. "
            "Without one, move that pack elsewhere and load its transcripts again."
        )
    if fault == "damaged" and not later:
        raise HansardError(f"{file} is damaged, or is no catalog of ours. Restore it from a backup.")
    return catalog, fault or ("older than the packs" if any(later) else "")


def unlisted_packs(catalog: Catalog, packs: Packs) -> list[Path]:
    """Those whose transcripts neither the catalog nor the pack itself can account for."""
    listed = {transcript.pack for transcript in catalog.transcripts}
    return [packs.path(number) for number in packs.numbers() if number not in listed and not packs.changes(number)]


def _decoded(content: bytes, packs: Packs) -> Catalog:
    found = msgspec.json.decode(content, type=_Format).format
    if found > FORMAT:
        raise HansardError(
            f"{packs.workspace} has workspace format {found}, and this release reads only up to {FORMAT}. "
            "Nothing was changed. Upgrade hansard-pipeline to open it."
        )
    return msgspec.json.decode(content, type=Catalog)
