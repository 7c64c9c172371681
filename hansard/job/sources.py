"""The files that a path stands for, here or on a cluster."""

from pathlib import Path
from typing import TYPE_CHECKING

from hansard.readers.files import Source, local_sources
from hansard.workspace import Workspace

if TYPE_CHECKING:
    from pipeline.engines.hadoop import Cluster


def sources_at(name: str, workspace: Workspace, chosen: "Cluster | None" = None) -> list[Source]:
    """A path that starts `hdfs://` is on the chosen cluster, or else on the workspace's own."""
    if not name.startswith("hdfs://"):
        return local_sources(Path(name))
    from hansard.job import cluster

    return cluster.remote_sources(workspace, name, chosen or cluster.remembered(workspace))
