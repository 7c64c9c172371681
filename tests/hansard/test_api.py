import re
import subprocess
import sys

import pytest

import hansard
from hansard.warehouse.schema import TABLES
from tests.hansard import asked
from tests.hansard.asked import ANSWERS, ROOT, SAMPLE, speech

sample = asked.sample


def test_load_run_and_read(tmp_path):
    workspace = hansard.open_workspace(tmp_path / "w")
    assert workspace.load(SAMPLE).outcomes == {"new": 11}
    with pytest.raises(hansard.HansardError, match="hansard run"):
        workspace.table()
    assert (workspace.run().days, workspace.run().days) == (10, 0)
    words = workspace.table().groupby("member").words.sum()
    assert words[words > 0].to_dict() == ANSWERS["words"]
    assert "unresolved label" in set(workspace.check().kind)


def test_a_refusal_is_warned_of_and_the_rest_is_kept(tmp_path):
    (tmp_path / "bad.json").write_text('{"date": "2013-02-30", "html": "<p>Order.</p>"}')
    with pytest.warns(UserWarning, match="bad.json"):
        loaded = hansard.open_workspace(tmp_path / "w").load(tmp_path / "bad.json", str(SAMPLE))
    assert len(loaded.refusals) == 1 and loaded.outcomes.total() == 11


def test_the_default_workspace_is_the_commands(sample, monkeypatch, tmp_path):
    monkeypatch.delenv("HANSARD_WORKSPACE", raising=False)
    monkeypatch.chdir(tmp_path)
    assert hansard.open_workspace().path == sample.path
    monkeypatch.setenv("HANSARD_WORKSPACE", "other")
    assert hansard.open_workspace().path == tmp_path / "other"


@pytest.mark.parametrize("table", TABLES)
def test_a_table_has_the_same_types_with_rows_or_without(sample, table):
    full, empty = sample.table(table), sample.table(table, until=1999)
    assert tuple(full.columns) == TABLES[table]._fields and len(empty) == 0
    assert len(full) or table in ("bills", "stages")  # the sample debates no bill
    assert full.dtypes.equals(empty.dtypes) and "object" not in set(map(str, full.dtypes))


def test_parse_needs_no_workspace():
    (said,) = hansard.parse(speech("Deputy Z.Z. Éprouvé of Trinity", "Three plain words.")).speeches
    assert (said.label.name, said.words, said.text) == ("Z.Z. Éprouvé", 3, "Three plain words.")


def test_importing_the_package_does_not_import_the_api():
    code = "import sys, hansard; print({'hansard.api', 'pandas', 'lxml', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_manuals_examples_run_and_it_names_every_method(tmp_path):
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    (tmp_path / "data").symlink_to(ROOT / "data")
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.S))
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "G.H. Quesnard" in done.stdout, done.stderr
    assert [name for name in vars(hansard.Hansard) if name[0] != "_" and f"`{name}(" not in manual] == []


def test_one_transcript_is_read_by_the_rules_of_its_own_parliament():
    turns = [("The Speaker", "Order."), ("Ms. Nora Pell", "Boats are slow."), ("Mr. Ivo Reese", "They are not.")] * 2
    sitting = hansard.parse("".join(f"<p><b>{label}:</b> {text}</p>" for label, text in turns))
    assert [one.label.role for one in sitting.speeches] == ["chair", "member", "member"] * 2
