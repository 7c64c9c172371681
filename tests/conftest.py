import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from pipeline.engines.hadoop.webhdfs import Hdfs
from tests import cluster
from tests.sittings import Desk

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def hdfs():
    return Hdfs(cluster.address())


@pytest.fixture
def folder():
    """A new name in the cluster's HDFS."""
    return cluster.new_folder()


@pytest.fixture(scope="session")
def real_corpora():
    """The folder of real transcripts, which are not part of the project."""
    if not os.environ.get("HANSARD_CORPORA"):
        pytest.skip("HANSARD_CORPORA does not name a folder of real transcripts")
    return Path(os.environ["HANSARD_CORPORA"]).resolve()
