"""A day's transcripts, of whatever formats, become its Sittings: read together, put in order and named."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from hansard.parliaments.profile import Profile
from hansard.parser.day import parse_day
from hansard.readers.overlaps import drop_overlaps
from hansard.readers.registry import Content, read
from hansard.record.paragraph import Paragraph
from hansard.record.sitting import Sitting


def read_day(contents: Sequence[Content], profile: Profile, day: date | None) -> list[tuple[int, Sitting]]:
    """Each sitting, with the position of its content. The order of the contents makes no other difference."""
    marked: list[tuple[int, Sitting]] = []
    printed: dict[int, list[Paragraph]] = {}
    for position, content in enumerate(contents):
        found = read(content)
        if isinstance(found, Sitting):
            marked.append((position, found))
        else:
            printed[position] = list(found)
    marked.sort(key=lambda pair: (pair[1].starts, contents[pair[0]].text))
    sittings = [*marked, *parse_day(printed, profile, day)]
    drop_overlaps([sitting for _, sitting in sittings])
    named = Counter[str]()
    for _, sitting in sittings:
        name = "-".join(filter(None, (profile.name, str(day or ""), sitting.starts.replace(":", ""))))
        named[name] += 1
        sitting.sitting_id = name if named[name] == 1 else f"{name}.{named[name]}"
    return sittings
