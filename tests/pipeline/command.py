"""Running the `hansard` command as a user would. It is on this machine unless a test gives --hdfs."""

import os
import subprocess
import sys

HANSARD = (sys.executable, "-P", "-c", "from hansard.cli import main; main()")
LOCAL = {name: value for name, value in os.environ.items() if name != "HANSARD_HDFS"}


def hansard(*arguments, cwd):
    return subprocess.run([*HANSARD, *arguments], cwd=cwd, env=LOCAL, capture_output=True, encoding="utf-8")


def lines_of(output):
    assert (output / "_SUCCESS").exists()
    return [line.decode() for part in sorted(output.glob("part-*")) for line in part.read_bytes().splitlines()]
