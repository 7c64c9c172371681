"""Base classes for steps that keep state. A step that keeps none can be a plain generator function."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, BinaryIO, Generic, TypeVar

from pipeline.context import Context

if TYPE_CHECKING:
    from lxml.etree import _Element

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R")


class BaseStep(Generic[K, V]):
    """A step that yields keys of type K and values of type V. Each task makes its own instance."""

    context: Context

    def setup(self) -> None:
        """Runs before the first record, once `self.context` is there."""

    def cleanup(self) -> Iterable[tuple[K, V]]:
        """Runs after the last record, and may yield the pairs that were held back."""
        return ()


class Mapper(BaseStep[K, V], ABC):
    """Maps each line of text, which comes without its line ending."""

    @abstractmethod
    def map(self, line: str, /) -> Iterable[tuple[K, V]] | None: ...


class XmlMapper(BaseStep[K, V], ABC):
    """Maps each element that the job's `node` names."""

    @abstractmethod
    def map(self, element: "_Element", /) -> Iterable[tuple[K, V]] | None: ...


class BinaryMapper(BaseStep[K, V], ABC):
    """Maps each whole file."""

    @abstractmethod
    def map(self, name: str, stream: BinaryIO, /) -> Iterable[tuple[K, V]] | None: ...


class PairsMapper(BaseStep[K, V], ABC):
    """Maps each pair of an earlier job's output, as the types that `map` is annotated with."""

    @abstractmethod
    def map(self, key: Any, value: Any, /) -> Iterable[tuple[K, V]] | None: ...


class Combiner(BaseStep[K, V], ABC):
    """Shrinks some of a key's values before the shuffle. It may run never or many times, and keeps the key."""

    @abstractmethod
    def combine(self, key: K, values: Iterable[V], /) -> Iterable[tuple[K, V]] | None: ...


class Reducer(BaseStep[Any, R], ABC, Generic[K, V, R]):
    """Turns all the values V of a key K, which come in any order, into results R."""

    @abstractmethod
    def reduce(self, key: K, values: Iterable[V], /) -> Iterable[tuple[Any, R]] | None: ...
