"""Time the readers against their floors, in one run on one core.

    python scripts/benchmark_readers.py FOLDER...

Each folder holds marked XML or PDF. The floor for XML is lxml's parse and a split of its text into words; ours is from
each stored day to its Sitting, as in `run`. The floor for PDF is pdfium's bare text; ours is from its bytes to its
Paragraphs, as in `load`. Floor and reader take turns, and each figure is the least CPU time of several rounds.
"""

import argparse
import gc
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

import pypdfium2
from lxml import etree

from hansard.readers.files import local_sources
from hansard.readers.format import DocumentFormat, MarkedFormat
from hansard.readers.registry import format_of

Work = tuple[int, Callable[[], object], Callable[[], object]]  # bytes, the floor, and ours


def words_of_xml(xml: bytes) -> int:
    return len(" ".join(etree.fromstring(xml).itertext()).split())


def text_of_pdf(content: bytes) -> int:
    with pypdfium2.PdfDocument(content) as document:
        return sum(len(page.get_textpage().get_text_range()) for page in document)


def work_in(folder: Path) -> list[Work]:
    work: list[Work] = []
    for source in local_sources(folder):
        content = Path(source.name).read_bytes()
        format = format_of(content[: 1 << 13])
        if isinstance(format, MarkedFormat):
            for xml in (day.xml for day in format.days(BytesIO(content), source.beside)):
                work.append((len(xml), partial(words_of_xml, xml), partial(format.sitting, xml.decode())))
        elif isinstance(format, DocumentFormat) and content.startswith(b"%PDF"):
            work.append((len(content), partial(text_of_pdf, content), partial(format.paragraphs, content)))
    return work


def seconds(step: Callable[[], object]) -> float:
    start = time.process_time()
    step()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    gc.set_threshold(100_000)  # as the command does
    print(f"{'MB':>6} {'floor s':>8} {'ours s':>8} {'times':>6}  folder")
    for folder in options.folders:
        if not (work := work_in(folder)):
            parser.error(f"{folder} holds no marked XML or PDF")
        floor = ours = 0.0
        for _, bare, read in work:
            rounds = [(seconds(bare), seconds(read)) for _ in range(options.rounds)]
            floor, ours = floor + min(one for one, _ in rounds), ours + min(one for _, one in rounds)
        print(f"{sum(one[0] for one in work) / 1e6:6.1f} {floor:8.3f} {ours:8.3f} {ours / floor:6.1f}  {folder}")


if __name__ == "__main__":
    main()
