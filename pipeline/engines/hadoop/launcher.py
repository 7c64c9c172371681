"""What Hadoop starts on a worker. It checks the Python, runs the task, and leaves word of a failure in HDFS.

Hadoop itself tells the client only "subprocess failed with code 1". A report in HDFS reaches the user whether or not
logs are gathered or the workers can be reached. This file must run on Python 3.6, to say that that is too old.
"""

import collections
import importlib.machinery
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The names under which YARN unpacks the job's archives, in the container's folder.
CODE, JOB, ENVIRONMENT = "code", "job", "environment"
BUILT_FOR, LAUNCH = "built-for.json", "launch.json"
CONTAINER, REPORT = "PIPELINE_CONTAINER", "PIPELINE_REPORT"
OLDEST_PYTHON = [3, 11]
LINES_REPORTED, LONGEST_LINE = 200, 4000
# YARN limits a task's virtual memory, and by default each Java sets aside over a gigabyte for these two.
LEAN_JAVA = ("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=48m")


def escape_glob(path: str) -> str:
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", path)


def start_fs_shell(*arguments: str) -> "subprocess.Popen[bytes]":
    """Run `hadoop fs` with the Java, class path and credentials that every container has."""
    java = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else "java"
    shell = [str(java), "-Xmx96m", *LEAN_JAVA, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
    shell += ["org.apache.hadoop.fs.FsShell"]
    # Without Kerberos, a container runs under YARN's own account, which may not read the user's files.
    user = os.environ["mapreduce_job_user_name"]  # noqa: SIM112
    return subprocess.Popen(
        [argument.encode() for argument in (*shell, "-conf", "job.xml", *arguments)],
        cwd=os.environ[CONTAINER],
        env=dict(os.environ, LC_ALL="C.UTF-8", MALLOC_ARENA_MAX="1", HADOOP_USER_NAME=user),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )


def mismatch(python: "list[int]", platform: "str | None") -> str:
    """Why the shipped code cannot run on this Python, or nothing."""
    here, suffix = list(sys.version_info[:2]), importlib.machinery.EXTENSION_SUFFIXES[0]
    has = f"The worker's Python ({sys.executable}) is {here[0]}.{here[1]} ({suffix.split('.')[1]})"
    if platform not in (None, suffix):
        return (
            f"{has}, but the job's libraries were packed from {python[0]}.{python[1]} ({str(platform).split('.')[1]}). "
            "Name a Python on the workers that matches (--worker-python), or libraries built for theirs (--archive)."
        )
    return f"{has}, but the job needs 3.11 or later. Name one with --worker-python." if here < OLDEST_PYTHON else ""


def run_task(stage: str, files: "list[str]", work: Path) -> str:
    """Run the task in a folder that holds the shipped files. If it fails, give the end of what it said."""
    for number, name in enumerate(files):
        shipped, target = Path(JOB, str(number)).resolve(), work / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.suffix == ".py":
            shutil.copy(shipped, target)  # A link would put a number in its tracebacks.
        else:
            target.symlink_to(shipped)
    code = [str(Path(name).resolve()) for name in (CODE, ENVIRONMENT)]
    command = [sys.executable, "-P", "-s", "-u", "-X", "utf8", "-X", "faulthandler", "-m"]
    command += ["pipeline.engines.hadoop.task", stage]
    environment = dict(os.environ, PYTHONPATH=os.pathsep.join(code))
    last: collections.deque[bytes] = collections.deque(maxlen=LINES_REPORTED)
    with subprocess.Popen(command, cwd=work, env=environment, stderr=subprocess.PIPE) as task:
        for line in task.stderr or ():
            sys.stderr.buffer.write(line)
            sys.stderr.buffer.flush()
            if line.strip() and not line.startswith(b"reporter:"):
                last.append(line[:LONGEST_LINE].rstrip())
    if not task.returncode:
        return ""
    failure = Path(os.environ[REPORT], "message")
    said = (failure.read_bytes() if failure.exists() else b"\n".join(last)).decode(errors="replace")
    if not failure.exists():
        ending = f"signal {-task.returncode}" if task.returncode < 0 else f"status {task.returncode}"
        said = f"The {stage} task's Python ended with {ending}.\n{said}"
    for folder in (str(work), *code):
        said = said.replace(folder + os.sep, "")
    return said


def main() -> None:
    stage, *flags = sys.argv[1:]
    built_for = json.loads(Path(CODE, BUILT_FOR).read_bytes())
    launch = json.loads(Path(JOB, LAUNCH).read_bytes())
    failure = mismatch(**built_for)
    matching = shutil.which("python{}.{}".format(*built_for["python"]))
    if failure and matching and "--any-python" in flags:
        os.execv(matching, [matching, "-I", __file__, stage])
    with tempfile.TemporaryDirectory(dir=".") as report, tempfile.TemporaryDirectory(dir=".") as work:
        os.environ.update({CONTAINER: str(Path.cwd()), REPORT: str(Path(report).resolve())})
        failure = failure or run_task(stage, launch["files"], Path(work).resolve())
        if failure:
            Path(report, "message").write_bytes(failure.encode(errors="replace"))
            name = "{}-{}".format(os.environ["mapreduce_task_attempt_id"], stage)  # noqa: SIM112
            start_fs_shell(
                "-put", Path(report).name, "{}/{}".format(escape_glob(launch["uri"] + launch["reports"]), name)
            ).communicate()
            sys.exit(failure)


if __name__ == "__main__":
    main()
