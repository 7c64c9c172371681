"""Answers as text for people."""

import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from sqlite3 import Row
from textwrap import fill
from typing import Any

import typer

from hansard.cli.terminal import echo, plain
from hansard.warehouse.asking.concord import Use
from hansard.warehouse.asking.evidence import ParagraphRow, what_was_put
from hansard.warehouse.asking.ranking import Standing
from hansard.warehouse.asking.search import Hit
from hansard.warehouse.asking.stints import RATES

_GROUPS = {"member": "Members", "chair": "In the chair", "officer": "Officers", "other": "Other voices"}
_ACTIVITY = ("sittings", "words", "speeches", "questions", "votes")
_BESIDE = {"rebellions": ("votes",), "absences": ("divisions", "votes")}
_FRACTIONS = ("share", RATES["rebellions"], RATES["absences"])
_SAID_ELSEWHERE = ("role", "member_id")


def print_ranking(standings: Sequence[Standing], by: str) -> None:
    others = [name for name in _BESIDE.get(by, _ACTIVITY) if name != by]
    header = ["", "", by, RATES[by].removeprefix(f"{by}_").replace("_", " "), *others]

    def cells(one: Standing) -> list[str]:
        about = "unresolved" if one.kind == "unresolved" and one.role == "member" else one.party
        figures = (_cell(field, getattr(one, field)) for field in (by, RATES[by], *others))
        return [str(one.rank), one.member + f" ({about})" * bool(about), *figures]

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


def print_table(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Text to the left and figures to the right. The parliament is named only where there are several."""
    columns = []
    for name, values in zip(names, zip(*rows, strict=True), strict=False):
        if name not in _SAID_ELSEWHERE and (name != "parliament" or len(set(values)) > 1):
            cells = [name.replace("_", " "), *(_cell(name, value) for value in values)]
            width, pad = max(map(len, cells)), str.ljust if isinstance(values[0], str) else str.rjust
            columns.append([pad(cell, width) for cell in cells])
    if columns:
        echo("\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True)))


def print_uses(uses: Iterable[Use], width: int) -> None:
    for _, group in groupby(uses, lambda one: one.speech_id):
        own = list(group)
        first = own[0]
        _heading(
            first.member, first.party or "", str(first.date), first.subject, f"[{first.sitting_id}:{first.paragraph}]"
        )
        for one in own:
            typer.echo(f"  {plain(one.left).rjust(width)}{_marked(one.match)}{plain(one.right)}")


def print_paragraphs(paragraphs: Iterable[ParagraphRow]) -> None:
    for _, group in groupby(paragraphs, lambda one: one.speech_id):
        own = list(group)
        first = own[0]
        count = sum(one.words for one in own)
        words = f"{count:,} word{'' if count == 1 else 's'}"
        _heading(first.member, str(first.date), first.time, f"{first.item} {first.subject}".strip(), words)
        _body(first.link or first.source)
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
        if one["answer"]:
            for text in f"Answered by {one['answerer'] or 'someone unnamed'}: {one['answer']}".split("\n"):
                _body(text)
        echo()


def print_votes(votes: Iterable[Row]) -> None:
    for _, group in groupby(votes, lambda one: one["division_id"]):
        own = list(group)
        _heading(own[0]["date"], own[0]["subject"])
        _body(what_was_put(own[0]))
        _body(f"[{own[0]['sitting_id']}:{own[0]['paragraph']}] {own[0]['source']}")
        for one in own:
            _body(f"{one['vote']:8} {one['member']}" + f" ({one['party']})" * bool(one["party"]))
        echo()


PRINTERS: dict[str, Callable[[Any], None]] = {
    "words": print_paragraphs,
    "questions": print_questions,
    "answers": print_questions,
    "votes": print_votes,
    "rebellions": print_votes,
    "absences": print_votes,
}


def print_hits(hits: Iterable[tuple[Hit, list[str]]]) -> None:
    for hit, pieces in hits:
        kind = "" if hit.kind == "speech" else f"written {hit.kind}"
        _heading(hit.member, kind, str(hit.date), hit.time, hit.subject)
        marked = (_marked(text) if at % 2 else plain(text) for at, text in enumerate(pieces))
        typer.echo(f"  {''.join(marked)}")
        _body(f"[{hit.sitting_id}:{hit.paragraph}] {hit.source}")
        echo()


def _cell(name: str, value: str | float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, str):
        return value or "(not known)"
    if name in _FRACTIONS:
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{1 if name == RATES['words'] else 2}f}"


def _marked(text: str) -> str:
    return typer.style(plain(text), bold=True, fg="yellow")


def _heading(*parts: str) -> None:
    echo(" | ".join(filter(None, parts)), bold=True)


def _body(text: str) -> None:
    """Wrapped on a terminal, and a line to a paragraph for a file or `grep`."""
    text = f"  {text}"
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 110)
        text = fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    echo(text)
