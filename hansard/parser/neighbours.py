"""Things that stand one after another."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

Thing = TypeVar("Thing")


def consecutive(things: Iterable[Thing], number: Callable[[Thing], int]) -> Iterator[list[Thing]]:
    """The things, parted wherever their numbers do not go up by one."""
    for _, pairs in groupby(enumerate(things), lambda pair: number(pair[1]) - pair[0]):
        yield [thing for _, thing in pairs]
