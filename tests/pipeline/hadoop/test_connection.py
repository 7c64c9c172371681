import json
import sys
import threading
from contextlib import contextmanager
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


FILE = (200, {"FileStatus": {"length": 7, "type": "FILE"}})
STANDBY = (403, {"RemoteException": {"exception": "StandbyException", "message": "in state standby"}})


@contextmanager
def answering(*answers):
    """A server that gives these answers in turn, and then the last for ever."""
    waiting = list(answers)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = waiting.pop(0) if waiting[1:] else waiting[0]
            self.send_response(status)
            self.send_header("Location", body)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("status", [502, 503, 504])
def test_a_gateways_fault_is_tried_again_and_named_if_it_lasts(status):
    with answering((status, "busy"), FILE) as address:
        assert Hdfs(address).status("/a").size == 7
    with answering((status, "busy")) as address, pytest.raises(HdfsFailure, match=f"answers {status}"):
        Hdfs(address).status("/a")


def test_a_failover_is_waited_for_but_a_lone_standby_is_not():
    with answering(*[STANDBY] * 9, FILE) as slow, answering(STANDBY) as other:
        assert Hdfs(f"{slow};{other}").status("/a").size == 7
        with pytest.raises(HdfsFailure, match=r"is on standby\. Give every namenode"):
            Hdfs(other).status("/a")


def test_a_dead_datanode_is_not_reported_as_the_standby_namenode():
    with closed_port() as datanode, answering((307, datanode)) as active, answering(STANDBY) as standby:
        hdfs = Hdfs(f"{active};{standby}")
        with pytest.raises(HdfsFailure, match=f"the datanode at {datanode.removeprefix('http://')}"):
            hdfs.first_bytes("/a", 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[global]\nautoload.modules = hdfs.ext.kerberos", r"pip install 'hdfs\[kerberos\]'"),
        ("client = KerberosClient", r"pip install 'hdfs\[kerberos\]'"),
        ("[global]\nautoload.modules = absent", "autoload.*No module named 'absent'"),
    ],
)
def test_a_client_that_is_not_installed_is_named(tmp_path, monkeypatch, settings, message):
    monkeypatch.delitem(sys.modules, "hdfs.ext.kerberos", raising=False)
    monkeypatch.setitem(sys.modules, "requests_kerberos", None)
    (tmp_path / "aliases").write_text(f"[a.alias]\nurl = http://namenode:9870\n{settings}")
    with pytest.raises(HdfsFailure, match=message):
        Hdfs("a")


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


@pytest.mark.parametrize("folder", ["lib/hadoop", "lib/hadoop-mapreduce"])
def test_the_jar_is_found_where_a_script_on_the_path_stands_for_hadoop(tmp_path, monkeypatch, folder):
    script, jar = tmp_path / "usr/bin/hadoop", tmp_path / "usr" / folder / "hadoop-streaming.jar"
    for file in (script, jar):
        file.parent.mkdir(parents=True)
        file.touch(0o755)
    monkeypatch.setenv("PATH", str(script.parent))
    assert find_installation().streaming_jar == jar
