"""Installs this checkout into `.venv`, for the scripts beside it."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install(extras: str = "") -> Path:
    """Return the folder that holds the environment's programs."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hansard needs Python 3.11 or later.")
    programs = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
    if not any(programs.glob("pip*")):
        venv.create(programs.parent, with_pip=True, symlinks=os.name != "nt")
    print(f"Installing into {programs.parent}", file=sys.stderr)
    call(programs / "python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
    return programs


def call(*command: str | Path, folder: Path = ROOT) -> None:
    """Run a command, and stop with its status if it fails. No workspace or cluster of the user's is touched."""
    unset = ("HANSARD_WORKSPACE", "HANSARD_HDFS")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    if status := subprocess.call(command, cwd=folder, env=environment):
        sys.exit(status)
