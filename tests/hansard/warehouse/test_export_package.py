"""What makes an export fit to cite."""

import hashlib
import json
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

import hansard
from hansard.warehouse.schema import TABLES
from tests.hansard.asked import SAMPLE, add_sitting, speech
from tests.sittings import Desk, environment

pytestmark = pytest.mark.filterwarnings("ignore:.*need a look")

CORRECTIONS = '# A private note.\n[[member]]\nmember = "A.C. Vaudrel"\nbloc = "Reform"\nfrom = 2010-01-01\n'
REGISTER = "name,party,born\nG.H. Quesnard,Harbour,1950\n"


def sha256(content):
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def described(folder):
    return json.loads((folder / "datapackage.json").read_bytes())


def faults(folder):
    """What the Frictionless project's own validator finds."""
    pytest.importorskip("frictionless")
    command = [sys.executable, "-m", "frictionless", "validate", "--json", "datapackage.json"]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    assert report["errors"] == [] and len(report["tasks"]) == len(TABLES)
    return {error["type"] for task in report["tasks"] for error in task["errors"]}


@pytest.fixture
def curated(awkward, tmp_path):
    (awkward.path / "corrections.toml").write_text(CORRECTIONS)
    (tmp_path / "members.csv").write_text(REGISTER)
    awkward.register(tmp_path / "members.csv")
    add_sitting(awkward, "2025-02-04", speech("The Bailiff", "Order, order. " * 12_000), url=f"{tmp_path}/day.html")
    return awkward


@pytest.mark.parametrize("exact", [False, True])
def test_the_package_is_valid_and_its_checksums_and_keys_bite(curated, tmp_path, exact):
    curated.export(tmp_path / "all", everything=True, exact=exact)
    assert faults(tmp_path / "all") == set()
    members = tmp_path / "all/members.csv"
    members.write_bytes(members.read_bytes().replace(b"jersey-ac-vaudrel", b"jersey-ac-vaudrey"))
    assert faults(tmp_path / "all") == {"hash-count", "foreign-key"}


def test_it_names_all_that_it_was_made_from_and_no_local_path(curated, tmp_path):
    page = tmp_path / "2025-03-04.html"
    page.write_text(speech("The Bailiff", "The sitting is adjourned."))
    curated.load(page, address="https://example.org/{path}")
    curated.run()
    curated.export(tmp_path / "all", everything=True, since="2025-02")
    package = described(tmp_path / "all")
    assert [source["title"] for source in package["sources"]] == ["day.html", "https://example.org/2025-03-04.html"]
    assert package["sources"][1]["hash"] == sha256(page.read_bytes())
    made = package["hansard"]
    assert (made["version"], made["from"], made["until"]) == (version("hansard-pipeline"), "2025-02-01", None)
    assert made["parliaments"]["jersey"]["register"] == [sha256((tmp_path / "members.csv").read_bytes())]
    assert made["corrections"]["entries"]["member"][0]["bloc"] == "Reform"
    assert tmp_path.name not in json.dumps(package) and "private" not in json.dumps(package)


def test_each_source_has_its_own_digest_where_a_day_has_several(tmp_path):
    workspace = hansard.open_workspace(tmp_path / "workspace")
    pages = {
        f"2025-03-04-{hour}.html": f"<p>[{hour}:00]</p>{speech('The Bailiff', f'Item {hour}.')}"
        for hour in range(9, 14)
    }
    for name, html in pages.items():
        (tmp_path / name).write_text(html.replace("Item", " ".join(f"{name[-7:-5]}w{n}" for n in range(30))))
    workspace.load(*(tmp_path / name for name in pages), parliament="jersey")
    workspace.run()
    workspace.export(tmp_path / "all", everything=True)
    found = {source["title"]: source["hash"] for source in described(tmp_path / "all")["sources"]}
    assert found == {name: sha256((tmp_path / name).read_bytes()) for name in pages}


def test_what_the_user_adds_is_kept_and_so_is_a_package_of_their_own(sample, tmp_path):
    file = tmp_path / "all/datapackage.json"
    sample.export(file.parent, everything=True)
    file.write_text(json.dumps(described(file.parent) | {"title": "Mine", "licenses": [{"name": "ODC-PDDL-1.0"}]}))
    sample.export(file.parent, everything=True, until=2007)
    package = described(file.parent)
    assert (package["title"], len(package["licenses"]), len(package["sources"])) == ("Mine", 1, 1)
    file.write_text('{"name": "mine"}')
    said = []
    hansard.open_workspace(sample.path, said.append).export(file.parent, everything=True)
    assert described(file.parent) == {"name": "mine"} and "left as it is" in said[0]


def test_the_same_transcripts_give_the_same_bytes_anywhere(tmp_path):
    code = (
        "import hansard; w = hansard.open_workspace(); w.load('hansard.json'); w.run(); w.register('members.csv');"
        "w.export('out/csv', everything=True, exact=True); w.export('out/parquet', everything=True, format='parquet');"
        "w.export('out/w.xlsx'); [w.export(f'out/{one}', format=one) for one in ('parlamint', 'akoma-ntoso')]"
    )
    made = []
    for seed, zone in (("1", "UTC"), ("2", "Pacific/Auckland")):
        desk = Desk(tmp_path / seed)
        desk.write("members.csv", REGISTER)
        shutil.copy(SAMPLE, desk.folder)
        subprocess.run(
            [sys.executable, "-c", code], cwd=desk.folder, env=environment(PYTHONHASHSEED=seed, TZ=zone), check=True
        )
        files = filter(lambda path: path.is_file(), desk.folder.glob("out/**/*"))
        made.append({file.relative_to(desk.folder): sha256(file.read_bytes()) for file in files})
    assert made[0] == made[1] and len(made[0]) > 3 * len(TABLES)
