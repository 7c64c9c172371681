"""`check` and `explain`."""

from itertools import groupby
from textwrap import indent
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, SittingArgument, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.rows import print_rows
from hansard.cli.terminal import echo
from hansard.record.errors import UsageError

_FOUND = 3  # unlike 1 and 2, which say that the check itself could not be made


def check(
    limit: Annotated[int, typer.Option(min=0, help="How many of each kind to print as text; 0 for all.")] = 30,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="Exit with 3 on a finding of this kind, such as doubtful, or of any."),
    ] = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List what to distrust, with the words at stake and the correction to paste."""
    from hansard.warehouse.findings import TITLES, Finding, findings
    from hansard.warehouse.tables import Warehouse
    from hansard.workspace import Workspace

    failing = {kind for typed in fail_on or () for kind in _kinds(typed, list(TITLES))}
    warehouse = Warehouse(Workspace(workspace))
    found = findings(warehouse)
    if format != Format.TEXT:
        print_rows(Finding._fields, found, format)
    for kind, group in groupby(found if format == Format.TEXT else (), lambda finding: finding.kind):
        alike = list(group)
        echo(f"{TITLES[kind]} ({len(alike):,})")
        for one in alike[: limit or None]:
            place = one.sitting_id + (f":{one.paragraph}" if one.paragraph else "")
            stake = f" ({one.words:,} words)" if one.words else ""
            echo(
                f"  {place}  {one.detail}{stake}" if place and kind != "doubtful sitting" else f"  {one.detail}{stake}"
            )
            if one.correction:
                echo(indent(one.correction, " " * 6))
        echo(f"  and {len(alike) - limit:,} more; see --limit 0\n" if 0 < limit < len(alike) else "")
    sittings = sum(len(tally.sittings) for tally in warehouse.tallies.values())
    say(f"Checked {sittings:,} sitting(s): {len(found):,} finding(s). Corrections go in {warehouse.corrections.path}")
    if any(finding.kind in failing for finding in found):
        raise typer.Exit(_FOUND)


def _kinds(typed: str, kinds: list[str]) -> list[str]:
    """A kind can be given by its first word."""
    wanted = typed.lower().replace("-", " ")
    if chosen := [kind for kind in kinds if wanted in ("any", kind, kind.split()[0])]:
        return chosen
    raise UsageError(f"No finding is of the kind {typed!r}. Choose any, or from: {', '.join(kinds)}.")


def explain(
    sitting: SittingArgument, format: FormatOption = Format.TEXT, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """Show each paragraph of a sitting, what it was taken for, and by which rule."""
    from hansard.record.words import count_words
    from hansard.workspace import Workspace
    from hansard.workspace.lookup import find_sittings

    parts = [part for _, part in find_sittings(Workspace(workspace), sitting)]
    rows = [
        (part.sitting_id, one.paragraph, one.kind, one.rule, count_words(one.text), one.text)
        for part in parts
        for one in part.verdicts
    ]
    if format != Format.TEXT:
        print_rows(("sitting_id", "paragraph", "kind", "rule", "words", "text"), rows, format)
    for sitting_id, own in groupby(rows if format == Format.TEXT else (), lambda row: row[0]):
        echo(sitting_id)
        for _, paragraph, kind, rule, _, text in own:
            echo(f"{paragraph:6}  {kind:15}  {text if len(text) <= 70 else text[:69] + '…':70}  [{rule}]")
    say(f"Explained {len({row[:2] for row in rows}):,} paragraphs of {len(parts)} sitting(s).")
