"""Starting HDFS and YARN, and knowing when they are ready."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from hadoop.tools import SUPPORT, SYSTEM_PATH

CLASSES = {
    "namenode": "org.apache.hadoop.hdfs.server.namenode.NameNode",
    "datanode": "org.apache.hadoop.hdfs.server.datanode.DataNode",
    "resourcemanager": "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager",
    "nodemanager": "org.apache.hadoop.yarn.server.nodemanager.NodeManager",
    "historyserver": "org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer",
}
SECONDS_TO_START = 300
# As on any shared cluster, every user may make a folder of their own in these.
SHARED_FOLDERS = ("/user", "/tmp", "/tmp/hadoop-yarn", "/tmp/hadoop-yarn/staging")


class Daemons:
    """`hadoop` holds the variables that find Hadoop, and `user` those of a user's, which no daemon or task gets."""

    def __init__(self, home: Path, hadoop: dict[str, str], user: dict[str, str]) -> None:
        self._home = home
        self._environment = hadoop | {"PATH": SYSTEM_PATH, "LANG": "C.UTF-8"}
        self._user = user
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._deadline = time.monotonic() + SECONDS_TO_START

    def start_all(self, python: Path, pair: bool) -> None:
        subprocess.run([python, "-m", "venv", "--without-pip", self._home / "python"], check=True)
        namenodes = {name: [f"-Ddfs.ha.namenode.id={name}"] for name in ("nn1", "nn2")} if pair else {"namenode": []}
        self._start("resourcemanager")
        self._start("nodemanager", prefix=_blindfold(self._home, python))
        self._command(CLASSES["namenode"], *namenodes.get("nn1", ()), "-format", "-nonInteractive")
        if pair:
            shutil.copytree(self._home / "data/nn1", self._home / "data/nn2")
        for name, arguments in namenodes.items():
            self._start("namenode", *arguments, name=name)
        self._start("datanode")
        self._await("datanode", "Successfully sent block report", times=len(namenodes))
        if pair:
            self._command("haadmin", "-transitionToActive", "nn1")
        self._start("historyserver")
        self._command("fs", "-mkdir", "-p", *SHARED_FOLDERS)
        self._command("fs", "-chmod", "1777", *SHARED_FOLDERS)
        self._await("nodemanager", "Registered with ResourceManager")
        self._await("historyserver", "Instantiated HistoryClientService")

    def _start(self, kind: str, *arguments: str, name: str = "", prefix: tuple[str, ...] = ()) -> None:
        name = name or kind
        with self._log(name).open("ab") as log:
            self._running[name] = daemon = subprocess.Popen(
                [*prefix, self._home / "bin/hadoop", CLASSES[kind], *arguments],
                env=self._environment,
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        (self._home / f"logs/{name}.pid").write_text(str(daemon.pid))

    def _command(self, *arguments: str) -> None:
        with self._log("setup").open("ab") as log:
            command, environment = [self._home / "bin/hadoop", *arguments], self._environment | self._user
            if subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log).returncode:
                self._give_up("setup")

    def _await(self, name: str, words: str, times: int = 1) -> None:
        while self._log(name).read_bytes().count(words.encode()) < times:
            for other, daemon in self._running.items():
                if daemon.poll() is not None:
                    self._give_up(other)
            if time.monotonic() > self._deadline:
                self._give_up(name)
            time.sleep(0.3)

    def _log(self, name: str) -> Path:
        return self._home / f"logs/{name}.log"

    def _give_up(self, name: str) -> None:
        ending = self._log(name).read_text(errors="replace").splitlines()[-30:]
        sys.exit("\n".join([f"cluster: the {name} failed. Its log ends:", *ending]))


def _blindfold(home: Path, python: Path) -> tuple[str, ...]:
    """A command prefix under which the checkout and the virtual environment look empty, as on another machine."""
    needed = (home.resolve(), python.resolve(), (home / "share/hadoop/common").resolve())
    folders = {SUPPORT.parents[1], python.parents[1].resolve()}
    hidden = [str(folder) for folder in folders if not any(path.is_relative_to(folder) for path in needed)]
    script = 'while [ "$1" != -- ]; do [ ! -d "$1" ] || mount -t tmpfs none "$1" || exit; shift; done; shift; exec "$@"'
    return ("unshare", "--mount", "sh", "-c", script, "sh", *hidden, "--")
