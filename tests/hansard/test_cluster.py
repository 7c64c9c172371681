"""The three commands on a real cluster, as a user types them."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from hansard.job import cluster as glue
from hansard.record.errors import HansardError
from hansard.workspace import Workspace
from tests import cluster
from tests.hansard.terminal import SAMPLE, User, spoil_a_pack
from tests.pipeline.command import HANSARD

pytestmark = pytest.mark.cluster


@pytest.fixture
def here(tmp_path):
    return User(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return User(tmp_path / "there")


@pytest.fixture
def on_cluster(folder):
    return "--hdfs", cluster.address(), "--hdfs-folder", folder


def packs_in(hdfs, folder):
    return [entry for entry in hdfs.files(folder) if entry.name.endswith(".pack.gz")]


def test_a_corpus_gives_the_same_tables_with_a_shuffle_and_without(corpus, here, there, on_cluster):
    source, parliament = corpus
    here.types("load", source, "--parliament", parliament)
    summary = here.types("run").splitlines()[-1]
    there.types("load", source, "--parliament", parliament)
    a_few_tasks = f"{cluster.TASK_SIZE}={source.stat().st_size // 3}"

    for reducers, options in ((0, ()), (3, ("--reducers", 3))):
        said = there.types("run", "--all", *options, "-D", a_few_tasks, *on_cluster)

        job = cluster.finished_job(cluster.applications()[-1])
        assert 1 < job["mapsTotal"] < 5 and job["reducesTotal"] == reducers
        assert "Track the job at http://" in said
        assert said.splitlines()[-1] == summary and "unattributed words" in summary
        assert there.tables() == here.tables()


@pytest.fixture
def corpus():
    if "HANSARD_CORPORA" not in os.environ:
        return SAMPLE, "jersey"
    return Path(os.environ["HANSARD_CORPORA"], "ontario/hansard.json").resolve(), "ontario"


@pytest.mark.skipif("HANSARD_CORPORA" not in os.environ, reason="it needs real transcripts")
def test_every_format_gives_the_same_tables_on_both_engines(here, there, on_cluster):
    corpora = Path(os.environ["HANSARD_CORPORA"])
    folders = [*corpora.glob("marked/*/files"), *corpora.glob("printed/*/files"), *corpora.glob("unscored/*")]
    for user, options in ((here, ()), (there, on_cluster)):
        user.types("load", *sorted(folders), "--parliament", "mixed")  # one parliament is one job
        said = user.types("run", *options)

    assert "Track the job at http://" in said
    assert there.tables() == here.tables()


def test_only_new_or_revised_days_are_uploaded_and_run(here, there, hdfs, folder, on_cluster):
    first = "The harbour wall was mended last spring at a cost that nobody in this Assembly was told about"
    there.loads("2020-01-01", "A day that never changes.")
    there.loads("2020-01-02", first)
    there.types("run")
    assert "Uploaded 2 new" in there.loads("2020-01-02", first, *on_cluster)
    assert "Uploaded 0 new" in there.loads("2020-01-02", first)
    assert "Uploaded 1 new" in there.loads("2020-01-02", f"{first} until today.")
    assert len(packs_in(hdfs, folder)) == 2

    assert re.search(r"Track the job.*Ran 1 day\(s\), 1 unchanged", there.types("run"), re.DOTALL)

    here.loads("2020-01-01", "A day that never changes.")
    here.loads("2020-01-02", f"{first} until today.")
    here.types("run")
    assert there.tables() == here.tables()


def test_a_failed_or_interrupted_run_leaves_the_last_good_output(there, hdfs, folder, on_cluster):
    there.loads("2020-01-01", "Order.")
    there.types("run")
    good = there.tables()
    there.loads("2020-01-01", "Order.", *on_cluster)
    spoil_a_pack(hdfs, folder)

    said = there.types("run", "--all", "-D", "mapreduce.map.maxattempts=1", status=1)

    assert "The mapper failed on the day 2020-01-01, line 1." in said
    assert re.search(r'File "hansard/job/steps.py", line \d+', said) and "KeyError: 'lost'" in said
    assert "In the transcript of 2020-01-01, from day.json." in said
    assert there.tables() == good

    with subprocess.Popen([*HANSARD, "run", "--all"], env=there.environment, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if "Track the job" in line)
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()

    application = cluster.applications()[-1]
    assert run.returncode and f"Killed {application['id']}" in said and "Traceback" not in said
    assert application["state"] in ("KILLED", "KILLING", "FINAL_SAVING")
    assert there.tables() == good
    assert not [entry for entry in hdfs.entries(folder) if entry.name.startswith("run-")]


def test_an_interrupted_upload_loses_nothing(there, hdfs, folder, on_cluster):
    there.loads("2020-01-01", "Order.", *on_cluster)
    there.loads("2020-01-02", "A long speech. " * 100_000, "--hdfs", "none")
    workspace = Workspace(there.workspace)
    glue.remember(workspace, glue.Cluster(address=cluster.address(), folder=folder))

    with cluster.breaking_uploads(times=99), pytest.raises(HansardError, match=r"broke off.*safe in the workspace"):
        glue.upload(workspace, print, lambda stage, done: None)

    assert len(packs_in(hdfs, folder)) == 1
    assert glue.upload(workspace, print, lambda stage, done: None).startswith("Uploaded 1 new")
    assert len(packs_in(hdfs, folder)) == 2


def test_a_changed_profile_runs_every_day_again_but_sends_none(there, hdfs, folder, on_cluster, tmp_path):
    profile = tmp_path / "own.toml"
    profile.write_text('name = "own"\nextends = "jersey"\n')
    assert "Uploaded 1 new" in there.loads("2020-01-01", "Order.", "--parliament", profile, *on_cluster)
    before = [day.fingerprint for day in Workspace(there.workspace).days()]
    profile.write_text('name = "own"\nextends = "generic"\n')
    assert "Uploaded 0 new" in there.loads("2020-01-01", "Order.", "--parliament", profile)
    assert [day.fingerprint for day in Workspace(there.workspace).days()] != before


def test_a_folder_without_permission_is_one_message_and_is_not_remembered(there, hdfs, folder, on_cluster):
    there.loads("2020-01-01", "Order.")
    hdfs.make_folder(folder)

    said = there.loads("2020-01-02", "Order again.", *on_cluster, "--hdfs-user", "stranger", status=1)

    assert re.fullmatch(r"Error: Cannot make the folder .*Permission denied: user=stranger.*--hdfs-folder.*\n", said)
    assert "Ran 1 day(s)" in there.types("run")


def test_two_workspaces_never_collide_even_if_one_is_a_copy(here, there, hdfs, folder, on_cluster):
    there.loads("2020-01-01", "Order.", *on_cluster)
    shutil.copytree(there.workspace, here.workspace)
    there.loads("2020-01-02", "Said there.")
    here.loads("2020-01-03", "Said here.")
    assert "Uploaded 0 new" in there.loads("2020-01-02", "Said there.")
    assert len(hdfs.entries(folder)) == 2 and len(packs_in(hdfs, folder)) == 3


def test_data_that_lives_on_the_cluster_is_loaded_and_exported_there(here, there, hdfs, folder, on_cluster, tmp_path):
    hdfs.upload(SAMPLE, f"{folder}/scraped é/hansard.json")
    hdfs.upload(b"not a transcript", f"{folder}/scraped é/notes.txt")
    there.types("load", f"hdfs://{folder}/scraped é", *on_cluster)
    there.types("run", "--hdfs", "none")
    here.types("load", SAMPLE)
    here.types("run")
    here.types("export", "--to", tmp_path / "expected.csv")
    hdfs.upload(b"an older export", f"{folder}/out.csv")

    there.types("export", "--to", f"hdfs://{folder}/out.csv", "--hdfs", cluster.address())

    assert hdfs.read(f"{folder}/out.csv") == (tmp_path / "expected.csv").read_bytes()
