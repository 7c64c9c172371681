"""Says why a job failed: in the task's own words if it left any, else in Hadoop's, without the Java."""

import re
import shlex
import sys
import uuid
from pathlib import Path

import msgspec

from pipeline import replay
from pipeline.driver import INPUT_NAME
from pipeline.engines.hadoop.client import Client
from pipeline.engines.hadoop.webhdfs import Entry, Hdfs
from pipeline.errors import PipelineError, TaskFailed
from pipeline.spec import Job

FAILED_TASK = re.compile(r"Task failed task_(\w+)")
LOG_PREFIX = re.compile(r"^\S+ \S+ (TRACE|DEBUG|INFO|WARN|ERROR|FATAL) \S+: ")
TROUBLE = re.compile(r"Error|ERROR|Exception|Container .*(beyond|killed)|Timed out")
NOISE = re.compile(r" INFO |Error in configuring object|configuration exception|Exception$")
JAVA_CLASS = re.compile(r"\b(?:[a-z]\w*\.){2,}\w+(?:Exception|Error)(?:\([\w.]+\))?: ?")
MOST_LINES, LONGEST_LINE = 6, 400
MORE_MEMORY = "A task needs more memory than it has. Raise --task-memory."
REMEDIES = {
    r"Cannot run program": "The workers have no Python under that name. Give its path with --worker-python.",
    r"No module named|ImportError": (
        "The workers lack a library, or cannot load this machine's build of it. "
        "Name it in the job's packages, or ship libraries built for the workers with --archive."
    ),
    r"beyond .*memory limit|Java heap space|MemoryError|ended with signal 9": MORE_MEMORY,
    r"max ?ContainerCapability|maximum allowed allocation": "The cluster has no room that large. Lower --task-memory.",
    r"Timed out after": "A task was silent for too long. Call context.status(), or raise -D mapreduce.task.timeout.",
    r"unknown queue|non-leaf queue|to queue": "Name a queue that you may use with --queue.",
    r"Incomplete HDFS URI|Input path does not exist|File does not exist: hdfs:|No appenders": (
        "Hadoop's client may be set up for another cluster, or none. Point HADOOP_CONF_DIR at this one's configuration."
    ),
    r"Permission denied: user=": "Act as a user who may, with --hdfs-user, or ask for the permission.",
    r"GSS initiate failed|No valid credentials": "Get a Kerberos ticket with kinit.",
}


def explain_failure(client: Client, hdfs: Hdfs, reports: str, job: Job, debug_beside: Path) -> PipelineError:
    tracking = f"\nThe job is at {client.tracking}" if client.tracking else ""
    report = _report_of_failed_task(client, hdfs, reports)
    if report is None:
        cause = hadoops_words(client.lines)
        logs = f"\nIts logs: yarn logs -applicationId {client.application}" if client.tracking else ""
        return PipelineError(f"Hadoop could not run the job.\n{cause}{remedy(cause)}{tracking}{logs}")
    cause = hdfs.read(f"{report.path}/message").decode(errors="replace")
    replaying = _keep_for_replay(hdfs, report, job, debug_beside) if job.debug else ""
    return TaskFailed(f"{cause}{remedy(cause)}{tracking}{replaying}")


def hadoops_words(lines: list[str]) -> str:
    """The last distinct troubles that the client printed, and its verdict."""
    spoken = [line for line in lines if line.strip() and not line.startswith("\t")]  # Those are frames and counters.
    verdict = next((number for number, line in enumerate(spoken) if "failed with state" in line), len(spoken))
    troubles = [line for line in spoken[:verdict] if TROUBLE.search(line) and not NOISE.search(line)]
    telling = troubles + spoken[verdict : verdict + 1] or spoken
    plain = dict.fromkeys(JAVA_CLASS.sub("", LOG_PREFIX.sub("", line)).strip()[:LONGEST_LINE] for line in telling)
    return "\n".join(f"  {line}" for line in list(plain)[-MOST_LINES:])


def remedy(cause: str) -> str:
    return next((f"\n{advice}" for pattern, advice in REMEDIES.items() if re.search(pattern, cause)), "")


def _report_of_failed_task(client: Client, hdfs: Hdfs, reports: str) -> Entry | None:
    """Other tasks may have failed and then succeeded. Of a task's steps, a failed combiner brings down the others."""
    failed = FAILED_TASK.search("\n".join(client.lines))
    found = [entry for entry in hdfs.entries(reports) if failed and entry.name.startswith(f"attempt_{failed[1]}_")]
    found.sort(key=lambda entry: entry.name.endswith("-combine"))
    return next((entry for entry in reversed(found) if hdfs.status(f"{entry.path}/message")), None)


def _keep_for_replay(hdfs: Hdfs, report: Entry, job: Job, beside: Path) -> str:
    if not hdfs.status(f"{report.path}/input"):
        return ""
    stage = report.name.rpartition("-")[2]
    folder = beside.with_name(f"{beside.name}.debug-{uuid.uuid4().hex[:8]}") / stage
    folder.mkdir(parents=True)
    for name in ("input", "output"):
        with (folder / name).open("wb") as kept:
            hdfs.download(f"{report.path}/{name}", kept)
    here = job.relocated(lambda path: str(Path(path).absolute()))
    (folder / "job.json").write_bytes(msgspec.json.format(msgspec.json.encode(here)))
    source = hdfs.read(f"{report.path}/source").decode()
    naming = f"{INPUT_NAME}={shlex.quote(source)} " if source else ""
    command = shlex.join([sys.executable, "-m", "pipeline.driver", stage, str(folder / "job.json")])
    (folder / "replay").write_text(f"{naming}{command} < {shlex.quote(str(folder / 'input'))}\n", encoding="utf-8")
    return replay.advice(folder.parent, [stage])
