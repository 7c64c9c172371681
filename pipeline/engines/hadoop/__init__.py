"""The engine for a cluster: a job becomes a Hadoop Streaming job on YARN, and its files travel over WebHDFS."""

from typing import TYPE_CHECKING, Any

from pipeline.engines.hadoop.settings import SCHEME, Cluster

if TYPE_CHECKING:
    from pipeline.engines.hadoop.engine import HadoopEngine

__all__ = ["SCHEME", "Cluster", "HadoopEngine"]


def __getattr__(name: str) -> Any:
    # The engine brings an HTTP client, which neither a task nor a run on one machine should wait for.
    if name != "HadoopEngine":
        raise AttributeError(name)
    from pipeline.engines.hadoop.engine import HadoopEngine

    return HadoopEngine
