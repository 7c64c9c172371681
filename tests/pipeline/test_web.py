import ast
import re
import shutil
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

import pipeline
from pipeline.web.wording import for_the_form
from tests.pipeline.command import HANSARD, LOCAL, lines_of
from tests.pipeline.processes import SPAWNING, eventually, living

STEPS = """
    def counted(line, context):
        context.count("lines read")
        yield from words(line)

    def waiting(line, context):
        context.status("waiting for go")
        while not os.path.exists("go"):
            time.sleep(0.05)
        yield from counted(line, context)

    def slow(line):
        time.sleep(0.1)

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


def test_a_form_that_is_sent_twice_starts_one_job(bench, address, http):
    def filled():
        return FORM | {"ticket": re.search(r'name="ticket" value="(\w+)"', http.get(address).text)[1]}

    form = filled()
    with ThreadPoolExecutor(2) as clicks:
        first, second = clicks.map(lambda _: http.post(address, form), range(2))
    assert first.url == second.url
    assert "Job 1: done" in outcome(http, second)
    assert "Job 1: done" in http.post(address, form).text
    assert "Job 2: failed" in outcome(http, http.post(address, filled()))


def test_stop_ends_every_process_of_the_job(bench, address, http):
    bench.steps(SPAWNING)
    started = http.post(address, FORM | {"map": "job.py:spawning"})
    eventually(lambda: len(living(bench)) == 4)
    assert "Job 1: stopped" in http.post(started.url.replace("?", "/stop?")).text
    eventually(lambda: not living(bench))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"output": "", "map": ""}, "Fill in “Output folder” and “Mapper”, or name a “Job file”."),
        ({"keys": "2"}, "Set “Parts in a key” to 1"),
        ({"reducers": "-1"}, "“Number of reducers” cannot be -1"),
        ({"keys": "1.5"}, "“Parts in a key” takes a whole number."),
        ({"map": "exec:ls --keys"}, "`ls --keys` ended"),
    ],
)
def test_errors_name_the_forms_fields(address, http, fields, message):
    assert message in outcome(http, http.post(address, FORM | fields))


def test_no_message_names_an_option_that_the_form_has_a_field_for():
    options = re.compile(r"\s--(input|output|mapper|format|node|keys|reducers|file|set|package|hdfs|overwrite)\b(?!-)")
    for path in Path(pipeline.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        formatted = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
        pieces = {piece for node in formatted for piece in node.values}
        texts = ["".join(v.value if isinstance(v, ast.Constant) else "1" for v in node.values) for node in formatted]
        texts += [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in pieces]
        assert path.name == "wording.py" or not list(filter(options.search, map(for_the_form, texts)))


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
    assert "or tick “Replace an earlier job's output”" in page.get_by_role("alert").inner_text()
    page.get_by_label("Replace an earlier job's output").check()
    submit(page, "job.py:counted")
    page.get_by_role("heading", name="Job 4: done").wait_for()


@pytest.mark.browser
def test_a_double_click_starts_one_job_whose_progress_leaves_the_focus_on_stop(bench, page):
    bench.write("a.txt", "line\n" * 600)
    page.get_by_label("Mapper").fill("job.py:slow")
    page.get_by_role("button", name="Submit").dblclick()
    page.get_by_role("button", name="Stop").focus()
    page.get_by_text(re.compile(r"map, \d?[4-9]%")).wait_for()
    assert 0 < float(page.get_by_role("progressbar").get_attribute("value")) < 0.9
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Job 1: stopped").wait_for()
    assert page.get_by_role("navigation").get_by_role("link").all_inner_texts() == ["New job", "Job 1 (stopped)"]
    assert {path.name for path in bench.folder.iterdir()} == {"in", "job.py"}
