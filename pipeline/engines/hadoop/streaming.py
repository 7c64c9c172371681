"""A job as the properties and arguments of Hadoop Streaming."""

import re
import uuid
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from pipeline.binding import holds_back
from pipeline.engines.hadoop.launcher import CODE, escape_glob
from pipeline.engines.hadoop.settings import SCHEME, Cluster
from pipeline.errors import InvalidJob
from pipeline.spec import Job, Stage

TASK_SIZE_PROPERTY = "mapreduce.input.fileinputformat.split.maxsize"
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


def reducers_for(job: Job, input_bytes: int) -> int:
    if job.reducers or job.map_only:
        return job.reducers or 0
    # What a reducer yields at its end, such as a top ten, must not depend on the input's size.
    return 1 if holds_back(job, "reduce") else min(MOST_REDUCERS, 1 + input_bytes // REDUCER_BYTES)


def key_end_for(job: Job) -> str | None:
    """A mark for the end of a key, where counting tabs cannot find it.

    Streaming cuts the combiner's and the reducer's lines by one rule, but a reducer's key may have fewer parts.
    """
    return f"<{uuid.uuid4().hex}>" if job.combiner is not None and job.keys > 1 else None


def properties(
    job: Job, cluster: Cluster, archives: dict[str, str], large_files: list[str], key_end: str | None
) -> dict[str, str]:
    heap = int(cluster.memory * JAVAS_SHARE_OF_MEMORY)
    ours = {
        "mapreduce.framework.name": "yarn",
        "mapreduce.job.name": job.name,
        "mapreduce.job.queuename": cluster.queue,
        "mapreduce.job.cache.archives": ",".join(f"{SCHEME}{quote(path)}#{name}" for name, path in archives.items()),
        "mapreduce.input.fileinputformat.inputdir": ",".join(_listed(SCHEME + path) for path in large_files),
        "mapreduce.map.memory.mb": cluster.memory,
        "mapreduce.map.java.opts": f"-Xmx{heap}m",
        "mapreduce.reduce.memory.mb": cluster.memory,
        "mapreduce.reduce.java.opts": f"-Xmx{heap}m",
        "mapreduce.task.io.sort.mb": min(heap // 4, 1024),
        "stream.num.map.output.key.fields": 1 if job.map_only else job.keys,
        "stream.reduce.output.field.separator": key_end,
        # Every property becomes a variable of the task's, and a long list of inputs would stop it from starting.
        "stream.jobconf.truncate.limit": 20_000,
        # A cluster's own defaults must not change the output, nor pass off part of it as the whole.
        "mapreduce.output.fileoutputformat.compress": "false",
        "mapreduce.fileoutputcommitter.marksuccessfuljobs": "true",
        "mapreduce.map.failures.maxpercent": "0",
        "mapreduce.reduce.failures.maxpercent": "0",
    }
    return {name: str(value) for name, value in ours.items() if value} | cluster.properties


def write_properties(values: dict[str, str], path: Path) -> None:
    root = ElementTree.Element("configuration")
    for name, value in values.items():
        entry = ElementTree.SubElement(root, "property")
        ElementTree.SubElement(entry, "name").text = name
        ElementTree.SubElement(entry, "value").text = value
    ElementTree.ElementTree(root).write(path, encoding="utf-8")


def arguments(job: Job, cluster: Cluster, packs: str, output: str, reducers: int) -> list[str]:
    def command(stage: Stage) -> str:
        launch = f"-I {CODE}/pipeline/engines/hadoop/launcher.py {stage}"
        return f'"{cluster.python}" {launch}' if cluster.python else f"python3 {launch} --any-python"

    # Streaming cuts this argument at each comma that is not within braces.
    words = ["-input", escape_glob(SCHEME + packs).replace(",", "{\\,}"), "-output", SCHEME + output]
    words += ["-mapper", command("map"), "-numReduceTasks", str(reducers)]
    words += ["-combiner", command("combine")] if job.combiner is not None else []
    return words + (["-reducer", command("reduce")] if reducers else [])


def _listed(path: str) -> str:
    return re.sub(r"([\\,])", r"\\\1", escape_glob(path))
