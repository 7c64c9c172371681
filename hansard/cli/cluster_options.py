"""The options that name a Hadoop cluster, for every command that can use one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hansard.record.errors import UsageError

if TYPE_CHECKING:
    from pipeline.engines.hadoop import Cluster

NO_CLUSTER = "none"


def _option(flag: str, metavar: str, text: str, **more: Any) -> Any:
    variable = "HANSARD_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(flag, metavar=metavar, help=text, envvar=variable, show_envvar=False, **more)


HdfsOption = Annotated[
    str | None, _option("--hdfs", "URL", f"Use Hadoop: a WebHDFS address, a ~/.hdfscli.cfg alias, or '{NO_CLUSTER}'.")
]
FolderOption = Annotated[
    str | None, _option("--hdfs-folder", "PATH", "Where our files go in HDFS. Default: hansard, in your home there.")
]
UserOption = Annotated[str | None, _option("--hdfs-user", "NAME", "Whom to act as, on a cluster without Kerberos.")]
QueueOption = Annotated[str | None, _option("--queue", "NAME", "The YARN queue.")]
MemoryOption = Annotated[int | None, _option("--task-memory", "MB", "Memory for each task on the cluster.", min=256)]
PythonOption = Annotated[str | None, _option("--worker-python", "PATH", "The Python on the cluster's workers.")]
ArchiveOption = Annotated[
    str | None, _option("--archive", "FILE", "Libraries built for the workers, to ship in place of this machine's.")
]
PropertiesOption = Annotated[
    list[str] | None, typer.Option("-D", metavar="NAME=VALUE", help="A Hadoop property. May be repeated.")
]


def cluster_from(
    address: str | None,
    *,
    remembered: "Cluster | None" = None,
    folder: str | None = None,
    user: str | None = None,
    queue: str | None = None,
    memory: int | None = None,
    python: str | None = None,
    archive: str | None = None,
    properties: list[str] | None = None,
) -> "Cluster | None":
    """The cluster that these options make of the remembered one, or None for this machine.

    An option that is not given keeps its remembered value, and an empty one goes back to its default.
    """
    address = address or (remembered.address if remembered else NO_CLUSTER)
    if address.lower() == NO_CLUSTER:
        if properties:
            raise UsageError("-D sets a Hadoop property, but no cluster is in use. Name one with --hdfs URL.")
        return None
    import msgspec

    from pipeline.engines.hadoop import SCHEME, Cluster

    if archive and not archive.startswith(SCHEME):
        archive = str(Path(archive).absolute())
    given = {"folder": folder, "user": user, "queue": queue, "memory": memory, "python": python, "archive": archive}
    settings = msgspec.to_builtins(remembered) or {}
    settings |= {name: value for name, value in given.items() if value is not None} | {"address": address}
    settings["properties"] = _without_empty(settings.get("properties", {}) | dict(map(_property, properties or ())))
    return Cluster(**_without_empty(settings))


def _property(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise UsageError(f"-D takes NAME=VALUE, such as -D mapreduce.task.timeout=0, not {text!r}.")
    return name.strip(), value


def _without_empty(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != ""}
