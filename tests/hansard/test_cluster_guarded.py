"""Kerberos and high availability: scripts/cluster --kerberos --ha -- pytest -m cluster THIS_FILE"""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hansard.job import cluster as glue
from hansard.workspace import Workspace
from pipeline.engines.hadoop.connection import HdfsFailure
from tests import cluster
from tests.hansard.terminal import SAMPLE, User, spoil_a_pack

pytestmark = pytest.mark.cluster
LARGE = bytes(range(256)) * 20_000


@pytest.fixture
def kerberos():
    if not cluster.address() or not cluster.has("kerberos"):
        pytest.skip("needs scripts/cluster --kerberos")


@pytest.fixture
def pair():
    if not cluster.address() or not cluster.has("dfs.ha.namenodes"):
        pytest.skip("needs scripts/cluster --ha")


def haadmin(*words):
    done = subprocess.run(["hdfs", "haadmin", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_without_a_ticket_or_a_trusted_certificate_the_remedy_is_named(kerberos, hdfs, tmp_path):
    user = User(tmp_path / "workspace")
    load = ("load", SAMPLE, "--hdfs")
    assert "kinit and use a ~/.hdfscli.cfg alias" in user.types(*load, hdfs.address, status=1)
    user.environment["KRB5CCNAME"] = f"FILE:{tmp_path}/no ticket"
    assert "run kinit" in user.types(*load, cluster.address(), status=1)
    del user.environment["REQUESTS_CA_BUNDLE"]
    assert "REQUESTS_CA_BUNDLE" in user.types(*load, cluster.address(), status=1)


def test_under_kerberos_a_failed_task_still_reports_its_traceback(kerberos, hdfs, folder, tmp_path):
    user = User(tmp_path / "workspace")
    user.loads("2020-01-01", "Order.", "--hdfs", cluster.address(), "--hdfs-folder", folder)
    spoil_a_pack(hdfs, folder)
    assert "KeyError: 'lost'" in user.types("run", "-D", "mapreduce.map.maxattempts=1", status=1)


def test_a_dead_datanode_is_not_reported_as_the_standby_namenode(pair, hdfs, folder):
    hdfs.upload(b"text", f"{folder}/file")
    with cluster.spoiling("namenoderpcaddress", cluster.unreachable, 99), pytest.raises(HdfsFailure, match="datanode"):
        hdfs.read(f"{folder}/file")


def test_a_failover_in_the_middle_of_a_file_loses_nothing(pair, hdfs, folder):
    failovers = [("-failover", "nn1", "nn2")]
    hdfs.upload(LARGE, f"{folder}/file", lambda sent: failovers and haadmin(*failovers.pop()))
    assert not failovers and hdfs.read(f"{folder}/file") == LARGE


def test_the_main_job_outlasts_the_death_of_the_active_namenode_during_its_upload(pair, folder, tmp_path):
    """Last in this file, since that namenode stays dead."""
    here, there = User(tmp_path / "here"), User(tmp_path / "there")
    for user in (here, there):
        user.types("load", SAMPLE)
    here.types("run")
    workspace, small_packs = Workspace(there.workspace), {cluster.TASK_SIZE: str(SAMPLE.stat().st_size // 2)}
    glue.remember(workspace, glue.Cluster(address=cluster.address(), folder=folder, properties=small_packs))
    active, standby = ("nn1", "nn2") if haadmin("-getServiceState", "nn1") == "active" else ("nn2", "nn1")
    promotions = []

    with ThreadPoolExecutor(1) as operator:

        def crash(stage, done):
            if not promotions:
                assert done < 1
                os.kill(int(Path(os.environ["HADOOP_HOME"], f"logs/{active}.pid").read_text()), signal.SIGKILL)
                promotions.append(operator.submit(haadmin, "-transitionToActive", "--forceactive", standby))

        assert glue.upload(workspace, print, crash).endswith("; 0 were there.")
        promotions[0].result()

    assert "Track the job" in there.types("run", "--reducers", 2)
    assert there.tables() == here.tables()
