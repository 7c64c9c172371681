"""A job as plain data, so that it can travel to a task as JSON."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, Literal

from msgspec import Struct, structs

from pipeline.errors import InvalidJob

Format = Literal["text", "xml", "binary", "pairs"]
Stage = Literal["map", "combine", "reduce"]
ROLES: dict[Stage, str] = {"map": "mapper", "combine": "combiner", "reduce": "reducer"}


class Program(Struct, frozen=True, forbid_unknown_fields=True):
    """A foreign streaming program, as its words: no shell reads them."""

    command: tuple[str, ...]


# Each component is a table: `use` names it, and the other entries are its settings.
Components = tuple[dict[str, Any], ...]
Step = str | Components | Program


class Job(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What to run. A step is "module:name", "file.py:name", a list of components or a foreign program."""

    name: str
    mapper: Step
    combiner: Step | None = None
    reducer: Step | None = None
    format: Format = "text"
    node: str | None = None
    codec: Literal["json", "fields"] = "json"
    keys: int = 1
    reducers: int | None = None  # None lets the engine choose; 0 writes the mapper's pairs unsorted.
    files: tuple[str, ...] = ()
    settings: dict[str, Any] = {}
    packages: tuple[str, ...] = ()  # Further import names that tasks need on a cluster.
    hdfs: str | None = None  # The WebHDFS address behind `context.filesystem`; None is the local disk.
    debug: bool = False
    lone_values_stand: bool = False  # With the fields codec: a key's only value is its result, so skip the reducer.
    records_share_no_key: bool = False  # So an engine can reduce where it maps, with no shuffle.

    def __post_init__(self) -> None:
        if self.reducer is None:
            # A combiner may run any number of times, so only a last pass over each key makes its result certain.
            structs.force_setattr(self, "reducer", self.combiner)
        if self.keys < 1 or (self.codec == "fields" and self.keys != 1):
            raise InvalidJob(f"keys cannot be {self.keys}: it is 1 or more, and always 1 with the fields codec.")
        if self.reducers is not None and self.reducers < (0 if self.reducer is None else 1):
            raise InvalidJob(f"reducers cannot be {self.reducers}: it is 1 or more, or 0 for a mapper alone.")
        if (self.format == "xml") != bool(self.node):
            raise InvalidJob("XML input needs both the format and the element to map: --format xml --node NAME.")

    @property
    def map_only(self) -> bool:
        """Whether the mapper's pairs are the output as they come, with no sort and no reduce stage."""
        return self.reducer is None and not self.reducers

    def step(self, stage: Stage) -> Step | None:
        return {"map": self.mapper, "combine": self.combiner, "reduce": self.reducer}[stage]

    def references(self) -> list[str]:
        """Every "module:name" and "file.py:name" among the steps and their components."""
        names: list[str] = []
        for step in (self.mapper, self.combiner, self.reducer):
            if isinstance(step, str):
                names.append(step)
            elif isinstance(step, tuple):
                names.extend(str(component.get("use")) for component in step)
        return [name for name in dict.fromkeys(names) if ":" in name]

    def local_files(self) -> list[str]:
        """The files that must go wherever the job runs: `files`, and those that hold its steps."""
        sources = (name.rpartition(":")[0] for name in self.references())
        return list(dict.fromkeys([*self.files, *(source for source in sources if source.endswith(".py"))]))

    def relocated(self, move: Callable[[str], str] = lambda path: PurePath(path).name) -> "Job":
        """The same job with each of its local files at `move(path)`: by default, in the task's own folder."""
        steps = {role: relocate(getattr(self, role), move) for role in ROLES.values()}
        return structs.replace(self, files=tuple(map(move, self.files)), **steps)


def relocate(step: Step | None, move: Callable[[str], str]) -> Step | None:
    if isinstance(step, tuple):
        return tuple({**table, "use": relocate(str(table.get("use", "")), move)} for table in step)
    if isinstance(step, str) and (source := step.rpartition(":")[0]).endswith(".py"):
        return move(source) + step.removeprefix(source)
    return step
