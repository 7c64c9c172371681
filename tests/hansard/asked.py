"""Workspaces to put questions to."""

import json
import shutil
from pathlib import Path

import pytest

import hansard

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data/sample/hansard.json"
ANSWERS = json.loads((ROOT / "tests/hansard/sample_answers.json").read_text("utf-8"))

SCRIPT = "<script>document.title='taken'</script>"
FORMULA = '=HYPERLINK("http://example.org/","sprocket")'
AWKWARD = (
    "<p><b>PUBLIC BUSINESS</b></p><p><b>1. Cogs &amp; &lt;img src=x onerror=alert(1)&gt; (P.1/2025)</b></p>"
    "<p><b>1.1 Deputy Z.Z. Éprouvé of St. Mary:</b></p>"
    f"<p>A sprocket: {SCRIPT.replace('<', '&lt;')} and a | bar, a \\ and “quotes”.</p>"
    f"<p><b>Senator A.C. Vaudrel:</b></p><p>{FORMULA}</p><p>NULL</p>"
)


def add_sitting(workspace, date, html, url="https://example.org/added", parliament="jersey", run=True):
    file = workspace.path.parent / "added.json"
    file.write_text(json.dumps({"date": date, "url": url, "html": html}))
    workspace.load(file, parliament=parliament)
    if run:
        workspace.run()


def speech(label, text):
    return f"<p><b>{label}:</b></p><p>{text}</p>"


_built = []


@pytest.fixture
def sample(tmp_path, tmp_path_factory):
    """The sample, loaded and run, as `.hansard` in the test's own folder."""
    if not _built:
        original = hansard.open_workspace(tmp_path_factory.mktemp("sample") / ".hansard")
        original.load(SAMPLE)
        original.run()
        _built.append(original.path)
    return hansard.open_workspace(shutil.copytree(_built[0], tmp_path / ".hansard"))


@pytest.fixture
def awkward(sample):
    """The sample and one more sitting, whose words and address would do harm if they were not kept as text."""
    add_sitting(sample, "2025-01-14", AWKWARD, url="javascript:alert(1)")
    return sample
