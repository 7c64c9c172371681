import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pipeline.engines.hadoop import webhdfs
from pipeline.engines.hadoop.connection import HdfsFailure
from pipeline.engines.hadoop.installation import find_installation
from pipeline.engines.hadoop.webhdfs import Hdfs
from pipeline.errors import InvalidJob, PipelineError
from tests.cluster import closed_port


@pytest.fixture(autouse=True)
def no_hadoop_and_no_waiting(tmp_path, monkeypatch):
    for name in ("HOME", "CONF_DIR", "MAPRED_HOME", "STREAMING_JAR", "USER_NAME"):
        monkeypatch.delenv(f"HADOOP_{name}", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "on path"))
    monkeypatch.setenv("HDFSCLI_CONFIG", str(tmp_path / "aliases"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(webhdfs, "SECONDS_BEFORE_RETRIES", (0, 0))


@pytest.mark.parametrize("typed", ["namenode:9870", " http://namenode:9870/ ", "http://namenode:9870/webhdfs/v1/"])
def test_an_address_is_understood_as_people_type_it(typed):
    assert Hdfs(typed).address == "http://namenode:9870"


@pytest.mark.parametrize("typed", ["hdfs://namenode:8020", "http://namenode:port", "namenode", "http://"])
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(InvalidJob, match="such as http://namenode:9870"):
        Hdfs(typed)


@pytest.mark.parametrize("typed", ["http://ann:SECRET@namenode:9870", "http://namenode:9870?delegation=SECRET"])
def test_an_address_cannot_carry_a_secret_into_the_workspace(typed):
    with pytest.raises(InvalidJob, match="alias") as refusal:
        Hdfs(typed)
    assert "SECRET" not in str(refusal.value)


@pytest.mark.parametrize("more", ["", "no_such_option = 1"])
def test_no_message_shows_an_aliases_token(tmp_path, more):
    with closed_port() as address, pytest.raises(HdfsFailure) as failure:
        (tmp_path / "aliases").write_text(f"[a.alias]\nurl = {address}\nclient = TokenClient\ntoken = SECRET\n{more}")
        Hdfs("a").status("/")
    assert "SECRET" not in str(failure.value)


def test_a_web_server_that_is_not_webhdfs_is_named_as_such():
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(HdfsFailure, match="does not answer as WebHDFS"):
            Hdfs(f"127.0.0.1:{server.server_port}").status("/")


def test_a_path_on_another_cluster_is_not_taken_for_one_on_this():
    hdfs = Hdfs("http://namenode:9870")
    assert hdfs.resolve("hdfs:///data/a") == hdfs.resolve("hdfs://namenode:8020/data/a") == "/data/a"
    with pytest.raises(InvalidJob, match="three slashes"):
        hdfs.resolve("hdfs://data/a")


def test_hadoop_is_found_through_a_link_on_the_path_or_by_its_home(tmp_path, monkeypatch):
    with pytest.raises(PipelineError, match="set HADOOP_HOME"):
        find_installation()
    hadoop, jar = tmp_path / "home/bin/hadoop", tmp_path / "home/share/hadoop/tools/lib/hadoop-streaming-3.4.2.jar"
    for file in (hadoop, jar):
        file.parent.mkdir(parents=True)
        file.touch(0o755)
    (tmp_path / "on path").mkdir()
    (tmp_path / "on path/hadoop").symlink_to(hadoop)
    assert find_installation().streaming_jar == jar
    monkeypatch.setenv("HADOOP_HOME", str(tmp_path / "home"))
    assert find_installation().hadoop == hadoop
    jar.unlink()
    with pytest.raises(PipelineError, match="HADOOP_STREAMING_JAR"):
        find_installation()
