"""What tests on the cluster of scripts/cluster share."""

import os
import socket
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import requests
from requests.adapters import HTTPAdapter

RESOURCE_MANAGER = "http://localhost:8088/ws/v1/cluster"
TASK_SIZE = "mapreduce.input.fileinputformat.split.maxsize"
ONE_ATTEMPT = {"mapreduce.map.maxattempts": "1", "mapreduce.reduce.maxattempts": "1"}


def address():
    """These tests write and delete, so they run on no cluster but the script's."""
    if "hansard-cluster-" not in os.environ.get("HADOOP_HOME", ""):
        pytest.fail("Run the cluster tests with: scripts/cluster -- pytest -m cluster")
    return os.environ["HANSARD_HDFS"]


def has(setting):
    """Whether this cluster's configuration mentions it."""
    return any(setting in site.read_text() for site in Path(os.environ["HADOOP_CONF_DIR"]).glob("*-site.xml"))


def new_folder():
    return f"/tmp/test-{uuid.uuid4().hex[:8]}"


def applications():
    """YARN's applications, oldest first."""
    found = requests.get(f"{RESOURCE_MANAGER}/apps", timeout=60).json()["apps"] or {}
    return sorted(found.get("app", []), key=lambda application: application["id"])


def finished_job(application):
    """What the history server knows of an application's job, such as how many tasks it had."""
    job = application["id"].replace("application", "job")
    for _ in range(120):
        if answer := requests.get(f"http://localhost:19888/ws/v1/history/mapreduce/jobs/{job}", timeout=60):
            return answer.json()["job"]
        time.sleep(0.5)
    pytest.fail(f"The history server never heard of {job}")


@contextmanager
def closed_port():
    """An address of ours at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@contextmanager
def spoiling(wanted, spoil, times=1):
    """Pass requests on to the real servers, but let `spoil(send)` handle the first few whose URL holds `wanted`."""
    left, send = [times], HTTPAdapter.send

    def spoiled(adapter, request, **options):
        if wanted not in request.url or left[0] <= 0:
            return send(adapter, request, **options)
        left[0] -= 1
        return spoil(lambda: send(adapter, request, **options))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(HTTPAdapter, "send", spoiled)
        yield
    assert left[0] < times, f"No request held {wanted}"


def unreachable(send):
    raise requests.ConnectionError


def lose_the_answer(send):
    send().close()
    raise requests.ReadTimeout


@contextmanager
def breaking_uploads(times, after_bytes=1000):
    """Send uploads to the real datanode through a relay, which cuts the first few connections short."""
    left = [times]

    def pump(source, target, limit):
        with suppress(OSError):
            while limit > 0 and (data := source.recv(min(limit, 1 << 16))):
                target.sendall(data)
                limit -= len(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def relay(listener):
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("localhost", 9864))
                limit = after_bytes if left[0] > 0 else 1 << 40
                left[0] -= 1
                for ends in ((near, far, limit), (far, near, 1 << 40)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as patch:
        threading.Thread(target=relay, args=(listener,), daemon=True).start()
        request = requests.Session.request

        def rerouted(session, method, url, **options):
            if method == "PUT":
                url = url.replace("localhost:9864", f"127.0.0.1:{listener.getsockname()[1]}")
            return request(session, method, url, **options)

        patch.setattr(requests.Session, "request", rerouted)
        yield
        listener.shutdown(socket.SHUT_RDWR)
