"""The programs and jars that the cluster is made of."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

SUPPORT = Path(__file__).resolve().parent
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"
# Under Kerberos, tasks refuse to run without libhadoop.so. Apache's jars lack it, and Trino publishes a build.
NATIVE = "io.trino.hadoop:hadoop-apache:3.3.5-3"


def say(message: str) -> None:
    print(f"cluster: {message}", file=sys.stderr, flush=True)


def program(name: str, package: str) -> str:
    found = shutil.which(name) or shutil.which(name, path=SYSTEM_PATH)
    return found or sys.exit(f"cluster: `{name}` is not installed. On Debian it is in the package {package}.")


def jars() -> Path:
    def fetch(aside: Path) -> None:
        shutil.copy(SUPPORT / "pom.xml", aside)
        _maven(aside, "dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=fetched")

    return _cached("hadoop", (SUPPORT / "pom.xml").read_bytes(), fetch)


def native_library() -> Path:
    def fetch(aside: Path) -> None:
        _maven(aside, "dependency:copy", f"-Dartifact={NATIVE}", f"-DoutputDirectory={aside}")
        machine = platform.machine().replace("x86_64", "amd64")
        with zipfile.ZipFile(next(aside.glob("*.jar"))) as jar:
            Path(jar.extract(f"nativelib/Linux-{machine}/libhadoop.so", aside)).parent.rename(aside / "fetched")

    return _cached("native", NATIVE.encode(), fetch)


def _cached(name: str, version: bytes, fetch: Callable[[Path], None]) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hansard"
    folder = cache / f"{name}-{hashlib.sha256(version).hexdigest()[:12]}"
    if not folder.is_dir():
        say(f"fetching {folder}, once")
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as aside:
            fetch(Path(aside))
            if not folder.is_dir():  # Another run may have been quicker.
                Path(aside, "fetched").rename(folder)
    return folder


def _maven(folder: Path, *arguments: str) -> None:
    command = [program("mvn", "maven"), "--batch-mode", "--quiet", *arguments]
    if subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit("cluster: Maven could not fetch Hadoop. Its message is above.")
