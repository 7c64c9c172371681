import shutil
import signal
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest
import requests

from tests.pipeline.command import HANSARD, LOCAL, lines_of

STEPS = """
    def counted(line, context):
        context.count("lines read")
        yield from words(line)

    def waiting(line, context):
        context.status("waiting for go")
        while not os.path.exists("go"):
            time.sleep(0.05)
        yield from counted(line, context)

    def broken(line):
        raise ValueError("<b>no good</b>")
"""
FORM = {"input": "in", "output": "out", "map": "job.py:counted", "reduce": "job.py:add"}


@pytest.fixture
def address(bench):
    bench.steps(STEPS)
    bench.write("a.txt", "<i>b</i> a <i>b</i>")
    command = [*HANSARD, "submit", "--web", "--input", "in"]
    with subprocess.Popen(command, cwd=bench.folder, env=LOCAL, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.send_signal(signal.SIGTERM)
        assert server.wait(60) == 0


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def outcome(http, response):
    deadline = time.monotonic() + 60
    while "<progress" in response.text and time.monotonic() < deadline:
        time.sleep(0.05)
        response = http.get(response.url)
    return response.text


def test_only_its_own_pages_with_the_token_can_start_a_job(bench, address, http):
    parts = urlsplit(address)
    assert parts.hostname == "127.0.0.1"
    bare = address.partition("?")[0]
    for url, headers in [
        (bare, {}),
        (f"{bare}?token=é", {}),
        (address, {"Origin": "http://example.org"}),
        (address, {"Origin": "http://127.0.0.1:1"}),
        (address, {"Origin": "null"}),
        (address, {"Host": f"example.org:{parts.port}"}),
    ]:
        for response in (http.get(url, headers=headers), http.post(url, FORM, headers=headers)):
            assert response.status_code == 403
            assert parts.query not in response.text
    assert "Job 1" not in http.get(address).text
    page = outcome(http, http.post(address, FORM, headers={"Origin": bare.rstrip("/")}))
    assert "&lt;i&gt;b&lt;/i&gt;" in page
    assert lines_of(bench.output) == ["<i>b</i>\t2", "a\t1"]


def test_a_port_in_use_is_one_message(bench):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*HANSARD, "submit", "--web", "--port", str(taken.getsockname()[1])]
        done = subprocess.run(command, env=LOCAL, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Choose another with --port" in done.stderr


@pytest.fixture
def page(address):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Chromium must be on the PATH"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        page.goto(address)
        page.get_by_label("Output folder").fill("out")
        page.get_by_label("Reducer", exact=True).fill("job.py:add")
        yield page


def submit(page, mapper):
    page.get_by_label("Mapper").fill(mapper)
    page.get_by_role("button", name="Submit").click()


@pytest.mark.browser
def test_the_form_shows_an_error_then_progress_counters_and_rows(bench, page):
    submit(page, "job.py:broken")
    error = page.get_by_role("alert").inner_text()
    assert "a.txt, line 1" in error
    assert "ValueError: <b>no good</b>" in error

    submit(page, "job.py:waiting")
    page.get_by_text("map: waiting for go").wait_for()
    assert page.get_by_role("progressbar").bounding_box()
    (bench.folder / "go").touch()
    page.get_by_role("navigation").get_by_text("Job 2 (done)").wait_for()
    assert page.get_by_role("table", name="Counters").locator("th, td").all_inner_texts() == ["lines read", "1"]
    assert page.get_by_role("table", name="First rows").locator("td").all_inner_texts() == ["<i>b</i>", "2", "a", "1"]

    submit(page, "job.py:counted")
    assert "already exists" in page.get_by_role("alert").inner_text()
    page.get_by_label("Replace an earlier job's output").check()
    submit(page, "job.py:counted")
    page.get_by_role("heading", name="Job 4: done").wait_for()


@pytest.mark.browser
def test_a_running_job_can_be_stopped(bench, page):
    submit(page, "job.py:waiting")
    page.get_by_text("map: waiting for go").wait_for()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("heading", name="Job 1: stopped").wait_for()
    assert {path.name for path in bench.folder.iterdir()} == {"in", "job.py"}
