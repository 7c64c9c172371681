"""A job as the properties and arguments of Hadoop Streaming."""

import re
import uuid
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from pipeline.binding import holds_back
from pipeline.engines.hadoop.launcher import CODE, LEAN_JAVA, escape_glob
from pipeline.engines.hadoop.settings import Cluster
from pipeline.engines.hadoop.shelf import Shelved
from pipeline.errors import InvalidJob
from pipeline.spec import Job, Stage

TASK_SIZE_PROPERTY = "mapreduce.input.fileinputformat.split.maxsize"
JOINED_FILES = "org.apache.hadoop.mapred.lib.CombineTextInputFormat"
TASK_BYTES = 64 << 20
REDUCER_BYTES = 256 << 20
MOST_REDUCERS = 200
JAVAS_SHARE_OF_MEMORY = 0.4


def task_bytes(cluster: Cluster) -> int:
    """How much input a map task should have."""
    given = cluster.properties.get(TASK_SIZE_PROPERTY, str(TASK_BYTES))
    if not given.isdecimal() or not int(given):
        raise InvalidJob(f"{TASK_SIZE_PROPERTY} is a number of bytes, not {given!r}.")
    return int(given)


@dataclass(frozen=True)
class Layout:
    """How a job is to be run: what it reads, and in how many stages."""

    job: Job
    uri: str
    """What Hadoop needs before a path in HDFS."""
    inputs: list[str]
    size: int
    key_end: str | None
    shelved: Shelved | None = None

    @property
    def reduce_in_map(self) -> bool:
        job = self.job
        unshuffled = job.records_share_no_key and not job.reducers and not job.map_only
        return self.shelved is not None and unshuffled and not holds_back(job, "reduce")

    @property
    def reducers(self) -> int:
        if self.job.reducers or self.job.map_only or self.reduce_in_map:
            return self.job.reducers or 0
        # What a reducer yields at its end, such as a top ten, must not depend on the input's size.
        return 1 if holds_back(self.job, "reduce") else min(MOST_REDUCERS, 1 + self.size // REDUCER_BYTES)


def key_end_for(job: Job) -> str | None:
    """A mark for the end of a key, where counting tabs cannot find it.

    Streaming cuts the combiner's and the reducer's lines by one rule, but a reducer's key may have fewer parts.
    """
    return f"<{uuid.uuid4().hex}>" if job.combiner is not None and job.keys > 1 else None


def properties(layout: Layout, cluster: Cluster, archives: dict[str, str]) -> dict[str, str]:
    job, uri = layout.job, layout.uri
    heap = int(cluster.memory * JAVAS_SHARE_OF_MEMORY)
    java = " ".join([f"-Xmx{heap}m", *LEAN_JAVA])
    ours = {
        "mapreduce.framework.name": "yarn",
        "mapreduce.job.name": job.name,
        "mapreduce.job.queuename": cluster.queue,
        "mapreduce.job.cache.archives": ",".join(f"{uri}{quote(path)}#{name}" for name, path in archives.items()),
        "mapreduce.input.fileinputformat.inputdir": ",".join(_listed(uri + path) for path in layout.inputs[1:]),
        "mapreduce.map.memory.mb": cluster.memory,
        "mapreduce.map.java.opts": java,
        "mapreduce.reduce.memory.mb": cluster.memory,
        "mapreduce.reduce.java.opts": java,
        "mapreduce.task.io.sort.mb": min(heap // 4, 1024),
        "stream.num.map.output.key.fields": job.keys if layout.reducers else 1,
        "stream.reduce.output.field.separator": layout.key_end,
        # Every property becomes a variable of the task's, and a long list of inputs would stop it from starting.
        "stream.jobconf.truncate.limit": 20_000,
        # A cluster's own defaults must not change the output, nor pass off part of it as the whole.
        "mapreduce.output.fileoutputformat.compress": "false",
        "mapreduce.fileoutputcommitter.marksuccessfuljobs": "true",
        "mapreduce.map.failures.maxpercent": "0",
        "mapreduce.reduce.failures.maxpercent": "0",
    }
    values = {name: str(value) for name, value in ours.items() if value} | cluster.properties
    if layout.shelved:
        values[TASK_SIZE_PROPERTY] = str(layout.shelved.share_for(task_bytes(cluster)))
        values["stream.map.input.ignoreKey"] = "true"
    return values


def write_properties(values: dict[str, str], path: Path) -> None:
    root = ElementTree.Element("configuration")
    for name, value in values.items():
        entry = ElementTree.SubElement(root, "property")
        ElementTree.SubElement(entry, "name").text = name
        ElementTree.SubElement(entry, "value").text = value
    ElementTree.ElementTree(root).write(path, encoding="utf-8")


def arguments(layout: Layout, cluster: Cluster, output: str) -> list[str]:
    def command(stage: Stage) -> str:
        launch = f"-I {CODE}/pipeline/engines/hadoop/launcher.py {stage}"
        return f'"{cluster.python}" {launch}' if cluster.python else f"python3 {launch} --any-python"

    # Streaming cuts this argument at each comma that is not within braces.
    words = ["-input", escape_glob(layout.uri + layout.inputs[0]).replace(",", "{\\,}")]
    words += ["-inputformat", JOINED_FILES] if layout.shelved else []
    words += ["-output", layout.uri + output]
    words += ["-mapper", command("map"), "-numReduceTasks", str(layout.reducers)]
    words += ["-combiner", command("combine")] if layout.job.combiner is not None and layout.reducers else []
    return words + (["-reducer", command("reduce")] if layout.reducers else [])


def _listed(path: str) -> str:
    return re.sub(r"([\\,])", r"\\\1", escape_glob(path))
