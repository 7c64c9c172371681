"""Exports of what has changed. test_export_postgres.py applies them."""

import csv

import pytest

import hansard
from hansard.record.errors import UsageError
from tests.hansard.asked import add_sitting, speech


def days_in(file):
    with file.open(encoding="utf-8", newline="") as stream:
        return {row["date"] for row in csv.DictReader(stream)}


def test_only_the_days_that_differ_are_written(sample, tmp_path):
    said = []
    workspace = hansard.open_workspace(sample.path, said.append)
    workspace.export(tmp_path / "whole", everything=True, exact=True)
    assert not any(workspace.export(tmp_path / "0", changes_since=tmp_path / "whole").values())
    add_sitting(workspace, "2025-01-14", speech("The Bailiff", "Order."))
    assert workspace.export(tmp_path / "1", changes_since=tmp_path / "0")["speeches"] == 1
    assert said[-1].endswith("1 day(s) new, 0 changed and 0 gone.")
    correction = '[[member]]\nmember = "A.C. Vaudrel"\nparty = "Reform"\nfrom = 2016-01-01\nuntil = 2016-12-31\n'
    (workspace.path / "corrections.toml").write_text(correction)
    workspace.export(tmp_path / "2", changes_since=tmp_path / "1/digests.tsv")
    assert days_in(tmp_path / "2/speeches.csv") == {"2016-04-12"} and not days_in(tmp_path / "2/sittings.csv")


def test_digests_may_be_saved_as_a_shell_on_windows_saves_them(sample, tmp_path):
    sample.export(tmp_path / "whole", everything=True, exact=True)
    lines = (tmp_path / "whole/digests.tsv").read_text().splitlines()
    (tmp_path / "held.tsv").write_bytes("\r\n".join(reversed(lines)).encode("utf-16"))
    assert not any(sample.export(tmp_path / "changes", changes_since=tmp_path / "held.tsv").values())


def test_whole_tables_and_changes_never_replace_each_other(sample, tmp_path):
    whole, changes = tmp_path / "whole", tmp_path / "changes"
    sample.export(whole, everything=True, exact=True)
    sample.export(changes, changes_since=whole)
    before = {file: file.read_bytes() for file in (*whole.iterdir(), *changes.iterdir())}
    with pytest.raises(UsageError, match="holds whole tables"):
        sample.export(whole, changes_since=whole)
    with pytest.raises(UsageError, match="holds changes"):
        sample.export(changes, everything=True)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize(
    ("held", "options", "message"),
    [
        (None, {}, "does not say what an earlier export held"),
        ("", {}, "does not say"),
        ('hansard\tschema\t0\nmembers\tcolumn/a";DROP\tcolumn\n', {}, "does not say"),
        ("hansard\tschema\t0\n", {}, "other tables or columns"),
        ("", {"since": 2016}, "for all dates"),
        ("", {"format": "parquet"}, "as CSV"),
    ],
)
def test_what_cannot_be_followed_is_refused(sample, tmp_path, held, options, message):
    if held is not None:
        (tmp_path / "held.tsv").write_text(held)
    with pytest.raises(UsageError, match=message):
        sample.export(tmp_path / "changes", changes_since=tmp_path / "held.tsv", **options)
    assert not (tmp_path / "changes").exists()
