"""The warehouse as a folder of XML, with a file for each day. `readers/marked/exported` reads it back."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hansard.record.errors import UsageError
from hansard.warehouse.exports.tables import Tables
from hansard.warehouse.exports.xml.akoma_ntoso import debates
from hansard.warehouse.exports.xml.folder import Folder
from hansard.warehouse.exports.xml.outline import Day, outline
from hansard.warehouse.exports.xml.parlamint import LICENCE_NOTE
from hansard.warehouse.exports.xml.parlamint_corpus import corpora


def write_corpus(tables: Tables, path: Path, format: str, say: Callable[[str], None]) -> dict[str, int]:
    """Return the number of speeches written."""
    tallies = [facts.tally for facts in tables.warehouse.facts(tables.since, tables.until)]
    if not any(tally.subtotals for tally in tallies):
        raise UsageError("Nothing is said in the days to be exported. Check --from and --until, or run: hansard check")
    days = _days(tables, len(tallies))
    documents = corpora(days, tables.rows("ministers")) if format == "parlamint" else debates(days)
    if removed := Folder(path, format).mirror(documents):
        say(f"Removed {removed:,} file(s) of an earlier export, which this one does not hold.")
    if format == "parlamint":
        say(LICENCE_NOTE)
    return {"speeches": sum(share.speeches for tally in tallies for share in tally.subtotals)}


def _days(tables: Tables, count: int) -> Iterator[Day]:
    for at, facts in enumerate(tables.warehouse.facts(tables.since, tables.until)):
        tables.progress("Writing the days", at / count)
        yield outline(facts)
