"""Tables and vote lists: rows whose wide gaps stand one below another. Each entry becomes a line with its cell."""

from bisect import bisect
from itertools import count, pairwise

from msgspec.structs import replace

from hansard.readers.printed.layout.pieces import Line, Piece, joined, parted, quantile
from hansard.readers.printed.layout.wording import ENUMERATOR, has_open_bracket, is_prose, label_of

_GAP = 1.0  # ems
_FLUSH = 0.2  # points

Row = tuple[Line, list[Piece]]


def with_cells(lines: list[Line]) -> list[Line]:
    rows: list[Row] = [(line, _entries(line) if len(line.pieces) > 1 else [line]) for line in lines]
    numbers = count(1)
    read: list[Line] = []
    end = 0  # of the last table
    for at in [at for at, (_, entries) in enumerate(rows) if len(entries) > 1]:
        if at >= end and (table := _table_at(rows, at)):
            read += lines[end:at] + _cells(table, [next(numbers) for _ in table])
            end = at + len(table)
    return read + lines[end:]


def _entries(line: Line) -> list[Piece]:
    """A line's parts between wide gaps, unless those are only tabs in a sentence or the stretch of justified type."""
    entries: list[Piece] = []
    for part in parted(line.pieces, _GAP):
        if entries and (ENUMERATOR.fullmatch(entries[-1].text) or entries[-1].text.endswith(":")):
            entries[-1] = joined([entries[-1], part])
        else:
            entries.append(part)
    small = sum(entry.text[0].islower() for entry in entries)
    widest = max((right.left - left.right for left, right in pairwise(entries)), default=0)
    stretched = widest < 3 * line.size and (small or is_prose(entries[0].text) or is_prose(entries[-1].text))
    spoken = _is_spoken(entries[0].text) or any(len(entry.text) > 60 and is_prose(entry.text) for entry in entries)
    return [line] if stretched or spoken or small > len(entries) / 2 else entries


def _is_spoken(text: str) -> bool:
    """It has a label, and no count such as follows the head of a vote list."""
    return bool(label_of(text)) and not text.rstrip(" .)")[-1:].isdigit()


def _table_at(rows: list[Row], start: int) -> list[Row]:
    table = [rows[start]]
    for at in range(start + 1, len(rows)):
        row = _parted_as(table[0], rows[at])
        if not _belongs(table, row):
            break
        table.append(row)
    line, entries = table[0]
    is_plainly_a_row = len(entries) > 2 and all(b.left - a.right > 4 * line.size for a, b in pairwise(entries))
    return table if len(table) > 1 or is_plainly_a_row else []


def _parted_as(head: Row, row: Row) -> Row:
    """An entry that fills its cell leaves no wide gap, but the next still starts just where its column does."""
    line, entries = row
    lefts = [entry.left for entry in head[1]]
    starts = [at for at, piece in enumerate(line.pieces) if any(abs(piece.left - left) < _FLUSH for left in lefts)]
    if len(starts) <= len(entries) or starts[0]:
        return row
    return line, [joined(line.pieces[start:end]) for start, end in pairwise([*starts, len(line.pieces)])]


def _belongs(table: list[Row], row: Row) -> bool:
    (above, upper), (line, entries) = table[-1], row
    if len(table) > 1 and all(entry.text.count(" ") < 2 for entry in upper):  # it may be only the ends of wrapped cells
        upper = [*upper, *table[-2][1]]
    step = line.baseline - above.baseline if line.block == above.block else 0
    if step > 4 * line.size:
        return False
    if len(entries) > 1:
        return any(_is_under(entry, other) for entry in entries[1:] for other in (*upper, *table[0][1]))
    # The longest list goes on alone.
    steps = (b.baseline - a.baseline for (a, _), (b, _) in pairwise(table[-6:]) if a.block == b.block)
    if step > 1.4 * quantile(steps, 0.5, 2 * line.size) or _is_spoken(line.text) or is_prose(line.text):
        return False
    if sum(other.left < line.right and line.left < other.right for other in table[0][1]) > 1:
        return False
    return any(
        _is_under(line, other) and (len(table) == 1 or other.runs[0].style == line.runs[0].style) for other in upper
    )


def _is_under(entry: Piece, other: Piece) -> bool:
    left, right = entry.left - other.left, entry.right - other.right
    return min(abs(left) / 1.5, abs(right), abs(left + right) / 3) < entry.size


def _cells(table: list[Row], numbers: list[int]) -> list[Line]:
    most = max(len(entries) for _, entries in table)
    full = [entries for _, entries in table if len(entries) == most]
    borders = [
        (quantile((row[at].right for row in full), 0.9) + quantile((row[at + 1].left for row in full), 0.1)) / 2
        for at in range(most - 1)
    ]
    cells: list[Line] = []
    latest: dict[int, Line] = {}
    for number, (line, entries) in zip(numbers, table, strict=True):
        for at, entry in enumerate(entries):
            column = at if len(entries) == most else bisect(borders, (2 * entry.left + entry.right) / 3)
            if (above := latest.get(column)) and _wraps(above.text, entry.text):
                whole = joined([above, entry])
                above.text, above.runs = whole.text, whole.runs
            else:
                latest[column] = replace(line, text=entry.text, runs=entry.runs, cell=(number, column), centred=False)
                cells.append(latest[column])
    return cells


def _wraps(above: str, below: str) -> bool:
    unfinished = has_open_bracket(above) or above.endswith((" of", " St.")) or below.startswith(("(", "of "))
    return unfinished and len(above) < 200
