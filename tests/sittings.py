"""Small invented transcripts, and a workspace to try them in."""

import csv
import io
import json
import os
import subprocess
import sys
from html import escape
from pathlib import Path

from hansard.job import runner
from hansard.readers.files import local_sources
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace, loading

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "data/sample/hansard.json"
COMMAND = [sys.executable, "-c", "from hansard.cli import main; main()"]
OPENING = "[9:30]\nThe Roll was called and the Dean said prayers.\n"
DEBATE = OPENING + "#PUBLIC BUSINESS\n#4. Pier Lamps (P.7/2012)\n"


def page(lines, bold=True, form="<p>{}</p>"):
    """HTML from one line a paragraph. A line that starts with # is bold, and one that starts with < stays as it is."""

    def markup(line):
        text = escape(line.removeprefix("#"))
        return form.format(f"<b>{text}</b>" if bold and line.startswith("#") else text)

    stripped = (line.strip() for line in lines.strip().splitlines())
    return "\n".join(line if line.startswith("<") else markup(line) for line in stripped if line)


def debate(*turns):
    """A sitting from (label, words) pairs."""
    return page(DEBATE + "\n".join(f"#{label}:\n{words}" for label, words in turns))


def environment(**extra):
    return {**{name: value for name, value in os.environ.items() if not name.startswith("HANSARD_")}, **extra}


class Desk:
    """A folder with a workspace in it."""

    def __init__(self, folder):
        self.folder = folder
        self.path = folder / ".hansard"

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def load_file(self, file, parliament="jersey"):
        return loading.load(Workspace(self.path), local_sources(file), parliament and str(parliament))

    def load(self, *records, parliament="jersey"):
        return self.load_file(self.write("in.json", "\n".join(map(json.dumps, records))), parliament)

    def run(self):
        return runner.run(Workspace(self.path))

    def warehouse(self):
        self.run()
        return Warehouse(Workspace(self.path))

    def table(self, name):
        warehouse = self.warehouse()
        return [dict(zip(warehouse.columns(name), row, strict=True)) for row in warehouse.rows(name)]

    def speakers(self):
        """The member and id of each speech, by its text."""
        return {row["text"]: (row["member"], row["member_id"]) for row in self.table("speeches")}

    def hansard(self, *arguments, status=0, env=None, **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)], cwd=self.folder, env=env or environment(), capture_output=True, **options
        )
        done.out, done.err = done.stdout.decode("utf-8-sig", "replace"), done.stderr.decode(errors="replace")
        assert done.returncode == status, done.err
        assert "Traceback" not in done.err
        return done

    def exported(self, table):
        return list(csv.DictReader(io.StringIO(self.hansard("export", "--table", table).out, newline="")))
