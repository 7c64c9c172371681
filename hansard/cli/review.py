"""`check` and `explain`."""

from itertools import groupby
from textwrap import indent
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, SittingArgument, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.rows import print_rows

_TITLES = {
    "bad sitting": "Sittings that parsed badly",
    "unresolved label": "Labels that are tied to nobody",
    "likely duplicate": "People who may be one",
    "missed label": "Paragraphs that look like missed labels",
    "vote list": "Vote lists",
    "date": "Dates that disagree",
    "attribution": "Words attributed in each sitting, worst first",
}


def check(
    limit: Annotated[int, typer.Option(min=0, help="How many of each kind to print as text; 0 for all.")] = 30,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List what to distrust, with the words at stake and the correction to paste."""
    from hansard.warehouse.findings import Finding, findings
    from hansard.warehouse.tables import Warehouse
    from hansard.workspace import Workspace

    warehouse = Warehouse(Workspace(workspace))
    found = findings(warehouse)
    if format != Format.TEXT:
        print_rows(Finding._fields, found, format)
    for kind, group in groupby(found if format == Format.TEXT else (), lambda finding: finding.kind):
        alike = list(group)
        typer.echo(f"{_TITLES[kind]} ({len(alike):,})")
        for one in alike[: limit or None]:
            place = one.sitting_id + (f":{one.paragraph}" if one.paragraph else "")
            stake = f" ({one.words:,} words)" if one.words and kind != "attribution" else ""
            typer.echo(
                f"  {place}  {one.detail}{stake}" if place and kind != "bad sitting" else f"  {one.detail}{stake}"
            )
            if one.correction:
                typer.echo(indent(one.correction, " " * 6))
        typer.echo(f"  and {len(alike) - limit:,} more; see --limit 0\n" if 0 < limit < len(alike) else "")
    doubts = sum(finding.kind != "attribution" for finding in found)
    sittings = len(found) - doubts
    say(f"Checked {sittings:,} sitting(s): {doubts:,} finding(s). Corrections go in {warehouse.corrections.path}")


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
        typer.echo(sitting_id)
        for _, paragraph, kind, rule, _, text in own:
            typer.echo(f"{paragraph:6}  {kind:15}  {text if len(text) <= 70 else text[:69] + '…':70}  [{rule}]")
    say(f"Explained {len({row[:2] for row in rows}):,} paragraphs of {len(parts)} sitting(s).")
