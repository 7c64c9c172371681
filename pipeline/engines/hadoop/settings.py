"""What a user says about their cluster."""

import msgspec

SCHEME = "hdfs://"


class Cluster(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    address: str
    """The namenode's WebHDFS address, or an alias in ~/.hdfscli.cfg."""
    folder: str = "hansard"
    """Where our files go in HDFS. A relative one is in the user's home."""
    user: str | None = None
    """Whom to act as, on a cluster without Kerberos."""
    queue: str | None = None
    memory: int = 1536
    """Megabytes for each task, Java and Python together."""
    python: str | None = None
    """The workers' Python."""
    archive: str | None = None
    """Dependencies built for the workers, shipped in place of those installed here."""
    properties: dict[str, str] = {}
    """Hadoop properties, which have the last word."""
