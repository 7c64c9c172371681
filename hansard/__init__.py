"""Who said what in a parliament. docs/python.md describes `open_workspace` and `parse`."""

from importlib import import_module
from typing import TYPE_CHECKING

from hansard.record.errors import HansardError

if TYPE_CHECKING:
    from hansard.api import Hansard, open_workspace, parse

__all__ = ["Hansard", "HansardError", "open_workspace", "parse"]


def __getattr__(name: str) -> object:
    """Every command and every task imports this package, so the API is imported only when it is used."""
    if name in __all__:
        return getattr(import_module("hansard.api"), name)
    raise AttributeError(f"module 'hansard' has no attribute {name!r}")
