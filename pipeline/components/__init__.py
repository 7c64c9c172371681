"""Steps as configuration: a record flows through a list of components, and leaves the last as a key and a value."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from pipeline.context import Context

Record = dict[str, Any]


class Component(ABC):
    """A component that keeps state. `__init__` takes its settings, and is also called to check them.

    One that keeps none can be a generator function of a record and its settings.
    """

    context: Context

    def setup(self) -> None:  # noqa: B027
        """Runs before the first record, once `self.context` is there."""

    @abstractmethod
    def process(self, record: Record, /) -> Iterable[Record] | None:
        """Yield the records that go on to the next component: none, this one, or many."""

    def cleanup(self) -> Iterable[Record]:
        """Runs after the last record, and may yield the records that were held back."""
        return ()
