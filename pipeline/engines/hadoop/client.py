"""Runs Hadoop's own client, follows what it prints, and sees that the job does not outlive us."""

import os
import re
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pipeline.driver import COUNTER_GROUP
from pipeline.engines import Progress
from pipeline.engines.hadoop.installation import Installation
from pipeline.errors import PipelineError

JOB_ID = re.compile(r"\bjob_(\d+_\d+)\b")
TRACKING = re.compile(r"The url to track the job: (\S+)")
PROGRESS = re.compile(r" map (?P<map>\d+)% reduce (?P<reduce>\d+)%")
FAILED_ATTEMPT = re.compile(r"Task Id : (\S+), Status : FAILED")
ENDED = re.compile(r"Job job_\S+ (completed successfully|failed with state)")
NO_ANSWER = re.compile(r"Retrying connect to server: (\S+?)\.? |Failing over to (\S+)")
# Hadoop would try for a quarter of an hour.
MOST_TRIES_TO_CONNECT = 10
SECONDS_TO_KILL = 60
# What the `yarn` script runs. Distributions keep that script in different places, and `hadoop` runs any class.
YARN_COMMAND = "org.apache.hadoop.yarn.client.cli.ApplicationCLI"

Tell = Callable[[str], None]


class Client:
    """One job's `hadoop jar`."""

    def __init__(self, installation: Installation, user: str | None, progress: Progress, tell: Tell) -> None:
        self.lines: list[str] = []
        self.application: str | None = None
        self.tracking: str | None = None
        self._installation = installation
        self._progress = progress
        self._tell = tell
        self._ended = False
        self._tries = 0
        # What it prints is all that we learn, so neither the log level nor the locale is left to chance.
        self._environment = os.environ | {"HADOOP_ROOT_LOGGER": "INFO,console", "LC_ALL": "C.UTF-8"}
        self._environment |= {"HADOOP_USER_NAME": user} if user else {}

    def run(self, configuration: Path, arguments: list[str]) -> bool:
        """Run the job to its end, and say whether it succeeded."""
        hadoop, jar = self._installation.hadoop, self._installation.streaming_jar
        self._progress("submit", 0)
        with subprocess.Popen(
            [hadoop, "jar", jar, "-conf", configuration, *(argument.encode() for argument in arguments)],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process:
            assert process.stdout
            try:
                for line in process.stdout:
                    self._hear(line.rstrip("\n"))
                process.wait()
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    if submitted := JOB_ID.search(process.stdout.read()):
                        self.application = f"application_{submitted[1]}"
                if self.application and process.returncode != 0 and not self._ended:
                    self._kill(configuration)
        return process.returncode == 0

    def counters(self) -> dict[str, int]:
        """The job's own counters, which Hadoop totals over the attempts that succeeded."""
        counters, group = {}, None
        for line in self.lines:
            if not line.startswith("\t\t"):
                group = line.removeprefix("\t")
            elif group == COUNTER_GROUP:
                name, _, amount = line.strip().rpartition("=")
                counters[name] = int(amount)
        return dict(sorted(counters.items()))

    def _hear(self, line: str) -> None:
        self.lines.append(line)
        if not self.application and (job := JOB_ID.search(line)):
            self.application = f"application_{job[1]}"
        if found := TRACKING.search(line):
            self.tracking = found[1]
            self._tell(f"Submitted to YARN. Track the job at {self.tracking}")
        elif found := PROGRESS.search(line):
            stage = "reduce" if int(found["reduce"]) and found["map"] == "100" else "map"
            self._progress(stage, int(found[stage]) / 100)
        elif found := FAILED_ATTEMPT.search(line):
            self._tell(f"A task failed, and Hadoop is trying it again: {found[1]}")
        elif ENDED.search(line):
            self._ended = True
        elif not self.tracking and (found := NO_ANSWER.search(line)):
            self._tries += 1
            if self._tries >= MOST_TRIES_TO_CONNECT:
                raise PipelineError(
                    f"Hadoop's client gets no answer from {found[1] or found[2]}. "
                    "Check that YARN is running, and that HADOOP_CONF_DIR holds this cluster's configuration."
                )

    def _kill(self, configuration: Path) -> None:
        """The job belongs to YARN by now, and would run on without its client."""
        hadoop = str(self._installation.hadoop)
        command = [hadoop, YARN_COMMAND, "application", "-conf", str(configuration), "-kill", str(self.application)]
        outcome = f"The job may still be running. Stop it with: yarn application -kill {self.application}"
        try:
            with suppress(OSError, subprocess.TimeoutExpired):
                done = subprocess.run(command, env=self._environment, capture_output=True, timeout=SECONDS_TO_KILL)
                if b"doesn't exist" in done.stdout + done.stderr or b"already finished" in done.stdout:
                    outcome = ""
                elif done.returncode == 0:
                    outcome = f"Killed {self.application} on YARN."
        finally:
            if outcome:
                self._tell(outcome)
