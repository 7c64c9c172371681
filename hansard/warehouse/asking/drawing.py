"""Bars and lines as SVG or PNG, under a title and over a source."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from textwrap import shorten, wrap
from typing import Any, NamedTuple

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hansard.record.errors import UsageError
from hansard.workspace.files import replacing

# Paul Tol's muted scheme, which colour-blind readers can tell apart, and which is no party's.
COLOURS = ("#332288", "#44aa99", "#aa4499", "#999933", "#88ccee", "#882255", "#ddcc77", "#117733")
_MARKERS = "osD^vPXh"
_WIDTH, _MARGIN = 8.0, 0.25  # inches
_TICK_LETTERS = 42  # of all the labels under a plot
_STYLE: dict[str, Any] = {
    "text.parse_math": False,  # a $ is only text
    "svg.fonttype": "none",
    "svg.hashsalt": "hansard",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#888888",
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
}


class Caption(NamedTuple):
    title: str
    subtitle: str
    footnote: str


def save_bars(file: Path, caption: Caption, bars: Sequence[tuple[str, float]], form: str) -> None:
    amounts = [amount for _, amount in bars]
    with _chart(file, caption, 0.3 + 0.28 * len(bars)) as axes:
        drawn = axes.barh(range(len(bars)), amounts, height=0.72, color=COLOURS[0])
        axes.bar_label(drawn, [form.format(amount) for amount in amounts], padding=4)
        axes.set_yticks(range(len(bars)), [_label(name, 48) for name, _ in bars])
        axes.set(xticks=[], xlim=(0, 1.13 * (max(amounts) or 1)), ylim=(len(bars) - 0.4, -0.6))
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)


def save_lines(file: Path, caption: Caption, lines: Sequence[tuple[str, Mapping[str, float]]]) -> None:
    """Each line's amounts are by period. A mark shows where there is one, since a recess has none."""
    periods = sorted({period for _, amounts in lines for period in amounts})
    size = 5 if len(periods) < 40 else 2
    with _chart(file, caption, 3.8) as axes:
        for (_, amounts), colour, marker in zip(lines, COLOURS, _MARKERS, strict=False):
            points = list(map(_position, amounts)), list(amounts.values())
            axes.plot(*points, color=colour, marker=marker, markersize=size, clip_on=False)
        ticks = _spaced(periods)
        axes.set_xticks(list(map(_position, ticks)), ticks)
        axes.set_ylim(0, max(axes.get_ylim()[1], 1))
        axes.yaxis.set_major_formatter(lambda amount, _: f"{amount:,.10g}")
        axes.grid(axis="y")
        if len(lines) > 1:
            names = [_label(name, 32) for name, _ in lines]
            axes.legend(axes.lines, names, loc="upper left", bbox_to_anchor=(1, 1))


@contextmanager
def _chart(file: Path, caption: Caption, height: float) -> Iterator[Axes]:
    """`height` is that of the plot alone, in inches."""
    kind = file.suffix.lower().removeprefix(".")
    if kind not in ("svg", "png"):
        raise UsageError(f"A chart is saved as .svg or .png. Change the ending of {file}.")
    title, subtitle, footnote = map(_lines, caption, (58, 92, 118))
    heading = _MARGIN + 0.26 * len(title) + 0.05
    top, bottom = heading + 0.19 * len(subtitle) + 0.1, _MARGIN + 0.15 * len(footnote)
    whole, left = top + height + bottom, _MARGIN / _WIDTH
    with style.context(["default", _STYLE]):
        figure = Figure((_WIDTH, whole), dpi=200)
        figure.set_layout_engine("constrained", rect=(left, bottom / whole, 1 - 2 * left, height / whole))
        figure.text(left, 1 - _MARGIN / whole, "\n".join(title), size=14, weight="bold", va="top")
        figure.text(left, 1 - heading / whole, "\n".join(subtitle), color="#444444", va="top")
        figure.text(left, 0.6 * _MARGIN / whole, "\n".join(footnote), size=8, color="#555555", va="bottom")
        yield figure.add_subplot()
        with replacing(file) as aside:
            figure.savefig(aside, format=kind, metadata={"Title": " ".join(title), "Date": None})


def _position(period: str) -> int:
    return date.fromisoformat(f"{period}-01-01"[:10]).toordinal()


def _spaced(periods: list[str]) -> list[str]:
    """As many as can be named on the axis without touching."""
    most = _TICK_LETTERS / len(periods[0])
    gap, chosen = (_position(periods[-1]) - _position(periods[0])) / (most - 1), periods[:1]
    for period in periods[1:]:
        if _position(period) - _position(chosen[-1]) >= gap:
            chosen.append(period)
    return chosen


def _lines(text: str, width: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(_printable(paragraph), width)]


def _label(text: str, width: int) -> str:
    return shorten(_printable(text), width, placeholder="…")


def _printable(text: str) -> str:
    """XML cannot hold control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
