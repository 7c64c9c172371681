"""How long queries took on each kind of device, three ways. The log in queries.tsv is invented."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from pipeline import Context, Mapper, Reducer


def query_times(line: str, context: Context) -> Iterator[tuple[str, timedelta]]:
    try:
        _client, took, _market, device = line.split("\t")
        hours, minutes, seconds = took.split(":")
        yield device, timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
    except ValueError:
        context.count("lines without a time")


class Extremes(Mapper[str, timedelta]):
    """In-mapper combining: however long the log, only two times for each device cross the shuffle."""

    def setup(self) -> None:
        self.ranges: dict[str, tuple[timedelta, timedelta]] = {}

    def map(self, line: str) -> None:
        for device, time in query_times(line, self.context):
            least, most = self.ranges.get(device, (time, time))
            self.ranges[device] = min(least, time), max(most, time)

    def cleanup(self) -> Iterator[tuple[str, timedelta]]:
        for device, (least, most) in self.ranges.items():
            yield device, least
            yield device, most


def time_range(device: str, times: list[timedelta]) -> Iterator[tuple[str, tuple[timedelta, timedelta]]]:
    yield device, (min(times), max(times))


def minimum(device: str, times: Iterable[timedelta]) -> Iterator[tuple[str, timedelta]]:
    """The least of some minimums is the minimum, so this is both combiner and reducer."""
    yield device, min(times)


@dataclass
class Summary:
    minimum: timedelta
    mean: timedelta
    maximum: timedelta


class Summarise(Reducer[str, timedelta, Summary]):
    """A mean of means is not the mean, so this one has no combiner."""

    def reduce(self, device: str, times: Iterable[timedelta]) -> Iterator[tuple[str, Summary]]:
        least, most, total, count = timedelta.max, timedelta.min, timedelta(), 0
        for time in times:
            least, most, total, count = min(least, time), max(most, time), total + time, count + 1
        yield device, Summary(least, total / count, most)
