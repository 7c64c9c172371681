"""The commands as a user types them, in a process of their own."""

import gzip
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.pipeline.command import HANSARD, LOCAL

SAMPLE = Path(__file__).parents[2] / "data/sample/hansard.json"
SPEECH = "<p><b>Deputy A.B. Invented of St. Mary:</b></p><p>{}</p>"


class User:
    """Someone at a terminal, with a workspace of their own."""

    def __init__(self, workspace):
        self.workspace = workspace
        self.environment = LOCAL | {"HANSARD_WORKSPACE": str(workspace)}

    def types(self, *words, status=0):
        done = subprocess.run([*HANSARD, *map(str, words)], env=self.environment, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done.stderr + done.stdout

    def loads(self, day, text, *options, status=0):
        file = self.workspace.with_name("day.json")
        file.write_text(json.dumps({"date": day, "html": SPEECH.format(text)}))
        return self.types("load", file, *options, status=status)

    def tables(self):
        with TemporaryDirectory() as folder:
            self.types("export", "--all", "--to", f"{folder}/tables")
            return {file.name: file.read_bytes() for file in Path(folder, "tables").iterdir()}


def spoil_a_pack(hdfs, folder):
    """Make the mapper fail on the first pack of days in this folder."""
    pack = next(entry for entry in hdfs.files(folder) if entry.name.endswith(".pack.gz"))
    hdfs.upload(gzip.compress(gzip.decompress(hdfs.read(pack.path)).replace(b'"html"', b'"lost"')), pack.path)
