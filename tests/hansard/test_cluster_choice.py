"""Naming a cluster, as far as that goes without one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from hansard.cli.cluster_options import cluster_from
from hansard.record.errors import UsageError
from pipeline.engines.hadoop import Cluster
from tests.cluster import closed_port
from tests.pipeline.command import LOCAL, hansard

SAMPLE = str(Path(__file__).parents[2] / "data/sample/hansard.json")
REMEMBERED = Cluster(address="http://namenode:9870", queue="night", user="ann", properties={"a": "1", "b": "2"})


def test_options_are_laid_over_what_is_remembered_and_an_empty_one_is_forgotten():
    chosen = cluster_from(None, remembered=REMEMBERED, memory=4096, queue="", properties=["a=", "c=x=y"])
    assert chosen == Cluster(address=REMEMBERED.address, user="ann", memory=4096, properties={"b": "2", "c": "x=y"})


def test_there_is_no_cluster_unless_one_is_named_or_remembered():
    assert cluster_from(None) is None
    assert cluster_from("None", remembered=REMEMBERED) is None
    assert cluster_from(None, remembered=REMEMBERED) == REMEMBERED


def test_a_property_needs_a_value_and_a_cluster():
    with pytest.raises(UsageError, match="NAME=VALUE"):
        cluster_from("alias", properties=["mapreduce.task.timeout"])
    with pytest.raises(UsageError, match="--hdfs"):
        cluster_from(None, properties=["a=1"])


def test_an_unreachable_namenode_is_one_message_and_is_not_remembered(tmp_path):
    hansard("load", SAMPLE, cwd=tmp_path)
    with closed_port() as address:
        refused = hansard("run", "--hdfs", address, cwd=tmp_path)
    assert refused.returncode == 1
    assert re.fullmatch(r"Error: Cannot .* the namenode at 127\.0\.0\.1:\d+ does not answer\..*\n", refused.stderr)
    assert hansard("run", cwd=tmp_path).returncode == 0


def test_what_is_loaded_while_the_cluster_is_down_can_be_run_here(tmp_path):
    (tmp_path / ".hansard").mkdir()
    with closed_port() as address:
        (tmp_path / ".hansard/cluster.json").write_text(f'{{"mark": "0", "cluster": {{"address": "{address}"}}}}')
        loading = hansard("load", SAMPLE, cwd=tmp_path)
    assert loading.returncode == 1 and "safe in the workspace" in loading.stderr
    assert "now runs on this machine" in hansard("run", "--hdfs", "none", cwd=tmp_path).stderr
    assert hansard("export", cwd=tmp_path).stdout.count("\n") > 100


def test_a_path_on_a_cluster_needs_one(tmp_path):
    refused = hansard("load", "hdfs:///data/hansard.json", cwd=tmp_path)
    assert refused.returncode == 2 and "--hdfs URL" in refused.stderr


def test_one_machine_does_not_wait_for_an_http_client():
    code = "import sys, hansard.cli.main_job, hansard.job.runner; print({'hdfs', 'requests'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], env=LOCAL, text=True) == "set()\n"
