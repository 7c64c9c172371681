import gzip
import json
import shutil
import threading
from contextlib import contextmanager

import pytest

import hansard
from tests.hansard.asked import awkward, sample  # noqa: F401

ONTARIO_DAYS = ("2017-04-25", "2017-06-01", "2017-09-13", "2017-10-25", "2016-12-07")


@pytest.fixture
def with_parties(awkward):  # noqa: F811
    """Every second member is of an invented party, and every third lives on the north shore."""
    members = awkward.table("members")
    names = sorted(members[members.kind == "person"].member)
    rows = (f"{name},{('Harbour', 'Upland')[at % 2]},{'South' if at % 3 else 'North'}" for at, name in enumerate(names))
    register = awkward.path.parent / "register.csv"
    register.write_text("\n".join(["name,party,shore", *rows]), "utf-8")
    awkward.register(register)
    return awkward


@pytest.fixture(scope="session")
def ontario(real_corpora, tmp_path_factory):
    """Some days of Ontario's, as printed, with its register."""
    folder = tmp_path_factory.mktemp("ontario")
    with gzip.open(real_corpora / "ontario/archive.json.gz", "rt", encoding="utf-8") as lines:
        records = [json.loads(line.rstrip(",\n")) for line in lines if line.startswith("{")]
    (folder / "days.json").write_text("\n".join(json.dumps(one) for one in records if one["date"] in ONTARIO_DAYS))
    workspace = hansard.open_workspace(folder / ".hansard")
    workspace.load(folder / "days.json", parliament="ontario")
    workspace.run()
    workspace.register(real_corpora.parent / "registers/ontario.csv")
    return workspace


@pytest.fixture(scope="session")
def real(ontario, real_corpora, tmp_path_factory):
    """Those beside some of the Commons', as marked up."""
    workspace = hansard.open_workspace(shutil.copytree(ontario.path, tmp_path_factory.mktemp("real") / ".hansard"))
    workspace.load(real_corpora / "marked/uk-commons/files")
    workspace.run()
    workspace.register(real_corpora.parent / "registers/uk-commons-terms.csv", "uk-commons")
    return workspace


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    assert shutil.which("chromium"), "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def browsing(chromium):
    """Opens a page that may show no dialog, break no policy and fetch nothing from outside the address."""

    @contextmanager
    def page_at(address):
        troubles = []
        with chromium.new_context(base_url=address) as context:
            page = context.new_page()
            page.on("console", lambda message: "status of 400" in message.text or troubles.append(message.text))
            page.on("pageerror", lambda error: troubles.append(str(error)))
            page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
            page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
            yield page
        assert troubles == []

    return page_at


@pytest.fixture(scope="module")
def in_background():
    """Runs servers until the module's tests are over."""
    servers = []

    def start(server):
        servers.append(server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_address[1]}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
