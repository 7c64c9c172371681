"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


class Report(StrEnum):
    TEXT = "text"
    JSON = "json"


DEFAULT_WORKSPACE = Path(".hansard")
WorkspaceOption = Annotated[
    Path, typer.Option("--workspace", envvar="HANSARD_WORKSPACE", help="The folder that holds what is loaded.")
]
ParliamentOption = Annotated[
    str, typer.Option(help="jersey, ontario, singapore, winnipeg, generic, or the path of your own .toml profile.")
]
SittingArgument = Annotated[str, typer.Argument(help="A date, a sitting_id, or an id from `status --all`.")]
FormatOption = Annotated[Format, typer.Option("--format", help="Text for people, or rows for programs.")]
ReportOption = Annotated[Report, typer.Option("--format", help="With json, what was done goes to standard output.")]
FromOption = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The first day, month or year: 2016-04-12, 2016-04, 2016.")
]
UntilOption = Annotated[str | None, typer.Option("--until", metavar="DATE", help="The last day, month or year.")]
