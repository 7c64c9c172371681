"""A step that starts processes in every usual way, and a way to see which of them still run."""

import time
from contextlib import suppress

import psutil

SPAWNING = """
    import subprocess

    def spawning(line):
        child, apart = (subprocess.Popen(["sleep", "600"], start_new_session=new) for new in (False, True))
        orphan = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True, process_group=0)
        for pid in (os.getpid(), child.pid, apart.pid, int(orphan)):
            open(f"in/_{pid}", "w").close()
        time.sleep(600)
"""


def living(bench):
    """Those of the processes that left their mark in the input folder which have not ended."""
    found = []
    for mark in bench.folder.glob("in/_*"):
        with suppress(psutil.NoSuchProcess):
            found += [mark] if psutil.Process(int(mark.name[1:])).status() != psutil.STATUS_ZOMBIE else []
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
