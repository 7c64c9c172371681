"""The answers of `top`, `show` and `search`, as text for people."""

import shutil
import sys
from collections.abc import Callable, Iterable
from itertools import groupby
from sqlite3 import Row
from textwrap import fill
from typing import Any

import typer

from hansard.cli.terminal import echo, plain
from hansard.warehouse.asking.evidence import ParagraphRow
from hansard.warehouse.asking.ranking import Standing
from hansard.warehouse.asking.search import Hit
from hansard.warehouse.asking.selection import MEASURES

_GROUPS = {"member": "Members", "chair": "In the chair", "officer": "Officers", "other": "Other voices"}


def print_ranking(standings: list[Standing], by: str) -> None:
    others = [measure for measure in MEASURES[:4] if measure != by]
    header = ["", "", by, "per sitting", "sittings", *others]

    def cells(one: Standing) -> list[str]:
        rate = getattr(one, f"{by}_per_sitting")
        name = one.member + (" (unresolved)" if one.kind == "unresolved" and one.role == "member" else "")
        per_sitting = "-" if rate is None else f"{rate:,.{1 if by == 'words' else 2}f}"
        total, sittings, *rest = (_number(getattr(one, field)) for field in (by, "sittings", *others))
        return [str(one.rank), name, total, per_sitting, sittings, *rest]

    widths = [max(map(len, column)) for column in zip(header, *map(cells, standings), strict=True)]
    widths[1] = max(widths[1], *map(len, _GROUPS.values()))

    def line(row: list[str]) -> None:
        padded = (cell.ljust(widths[1]) if at == 1 else cell.rjust(widths[at]) for at, cell in enumerate(row))
        echo("  ".join(padded))

    several = len({one.parliament for one in standings}) > 1
    for parliament, own in groupby(standings, lambda one: one.parliament):
        if several:
            echo(parliament, bold=True)
        for role, group in groupby(own, lambda one: one.role):
            line(["", _GROUPS[role], *header[2:]])
            for one in group:
                line(cells(one))
            echo()


def print_paragraphs(paragraphs: Iterable[ParagraphRow]) -> None:
    for _, group in groupby(paragraphs, lambda one: one.speech_id):
        own = list(group)
        first = own[0]
        count = sum(one.words for one in own)
        words = f"{count:,} word{'' if count == 1 else 's'}"
        _heading(first.member, str(first.date), first.time, f"{first.item} {first.subject}".strip(), words)
        _body(first.source)
        for one in own:
            _body(f"[{one.sitting_id}:{one.paragraph}] {one.text}")
        echo()


def print_questions(questions: Iterable[Row]) -> None:
    for one in questions:
        number = one["reference"] or one["number"]
        _heading(one["member"], one["date"], one["time"], f"{one['type']} question {number}".strip(), one["topic"])
        _body(one["source"])
        for text in f"[{one['sitting_id']}:{one['paragraph']}] {one['text']}".split("\n"):
            _body(text)
        echo()


def print_votes(votes: Iterable[Row]) -> None:
    for _, group in groupby(votes, lambda one: one["division_id"]):
        own = list(group)
        _heading(own[0]["date"], own[0]["subject"])
        _body(f"[{own[0]['sitting_id']}:{own[0]['paragraph']}] {own[0]['source']}")
        for one in own:
            _body(f"{one['vote']:8} {one['member']}")
        echo()


PRINTERS: dict[str, Callable[[Any], None]] = {
    "words": print_paragraphs,
    "questions": print_questions,
    "votes": print_votes,
}


def print_hits(hits: Iterable[tuple[Hit, list[str]]]) -> None:
    for hit, pieces in hits:
        kind = "" if hit.kind == "speech" else f"written {hit.kind}"
        _heading(hit.member, kind, str(hit.date), hit.time, hit.subject)
        marked = (
            typer.style(plain(text), bold=True, fg="yellow") if at % 2 else plain(text)
            for at, text in enumerate(pieces)
        )
        typer.echo(f"  {''.join(marked)}")
        _body(f"[{hit.sitting_id}:{hit.paragraph}] {hit.source}")
        echo()


def _number(amount: int | None) -> str:
    return "-" if amount is None else f"{amount:,}"


def _heading(*parts: str) -> None:
    echo(" | ".join(filter(None, parts)), bold=True)


def _body(text: str) -> None:
    """Wrapped on a terminal, and a line to a paragraph for a file or `grep`."""
    text = f"  {text}"
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 110)
        text = fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    echo(text)
