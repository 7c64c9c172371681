"""Finds Hadoop on this machine as its own scripts do: by HADOOP_HOME, HADOOP_CONF_DIR and PATH."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from pipeline.errors import PipelineError

# Apache's layout, then those of Bigtop and its descendants, relative to Hadoop's home.
STREAMING_JARS = (
    "share/hadoop/tools/lib/hadoop-streaming*.jar",
    "libexec/share/hadoop/tools/lib/hadoop-streaming*.jar",
    "hadoop-streaming*.jar",
    "../hadoop-mapreduce/hadoop-streaming*.jar",
    "lib/hadoop-mapreduce/hadoop-streaming*.jar",
)


@dataclass(frozen=True)
class Installation:
    hadoop: Path
    streaming_jar: Path


def find_installation() -> Installation:
    hadoop = _hadoop_command()
    if hadoop is None:
        named = os.environ.get("HADOOP_HOME")
        cause = f"HADOOP_HOME is {named}, which has no bin/hadoop" if named else "There is no `hadoop` on the PATH"
        raise PipelineError(f"{cause}. Starting a job needs Hadoop's client: set HADOOP_HOME to where it is installed.")
    if named := os.environ.get("HADOOP_STREAMING_JAR"):
        if not Path(named).is_file():
            raise PipelineError(f"HADOOP_STREAMING_JAR is {named}, which is not a file.")
        return Installation(hadoop, Path(named))
    homes = _homes(hadoop)
    for home in homes:
        for pattern in STREAMING_JARS:
            if jars := sorted(home.glob(pattern)):
                return Installation(hadoop, jars[0])
    raise PipelineError(f"There is no hadoop-streaming jar under {homes[0]}. Name it in HADOOP_STREAMING_JAR.")


def default_file_system() -> str | None:
    """The fs.defaultFS of this machine's Hadoop, if it has one."""
    hadoop = _hadoop_command()
    folders = [home / "etc/hadoop" for home in _homes(hadoop)] if hadoop else []
    if named := os.environ.get("HADOOP_CONF_DIR"):
        folders = [Path(named)]
    for site in (folder / "core-site.xml" for folder in folders):
        if site.is_file():
            try:
                return ElementTree.parse(site).findtext("property[name='fs.defaultFS']/value", "").strip() or None
            except ElementTree.ParseError as error:
                raise PipelineError(f"{site} is not well-formed XML: {error}.") from None
    return None


def _hadoop_command() -> Path | None:
    home = os.environ.get("HADOOP_HOME")
    found = shutil.which("hadoop", path=Path(home, "bin") if home else None)
    return Path(found).absolute() if found else None


def _homes(hadoop: Path) -> list[Path]:
    named = [Path(home) for name in ("HADOOP_HOME", "HADOOP_MAPRED_HOME") if (home := os.environ.get(name))]
    # Bigtop's /usr/bin/hadoop is a script that runs the one in /usr/lib/hadoop.
    prefixes = [hadoop.resolve().parents[1], hadoop.parents[1]]
    return [*named, *prefixes, *(prefix / "lib/hadoop" for prefix in prefixes)]
