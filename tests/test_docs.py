"""The docs are tried against the product."""

import re

import pytest
import typer

from hansard.cli.commands import app_for
from hansard.parliaments.profile import Profile
from hansard.readers import limits
from tests.sittings import ROOT, SAMPLE

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", PAGES[page], re.S)[1]


@pytest.mark.parametrize(("name", "command"), typer.main.get_command(app_for([])).commands.items())
def test_every_command_has_help_and_a_place_in_the_docs(name, command):
    assert command.help
    assert any(f"hansard {name}" in text for text in PAGES.values())


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (ROOT / page).parent.joinpath(target).exists()] == []
    assert page == "README.md" or f"({page})" in PAGES["README.md"]


def test_every_setting_of_a_profile_is_explained():
    assert [name for name in Profile.__struct_fields__ if f"`{name}`" not in PAGES["docs/parliaments.md"]] == []


def test_the_stated_limits_are_the_real_ones():
    stated = (
        f"{limits.RECORD_BYTES // limits.MIB} MiB",
        f"{limits.PDF_PAGES:,}",
        f"{limits.EXPANSION} times",
        f"{limits.MEMBERS:,}",
        f"{limits.JSON_VALUE_BYTES // limits.MIB} MiB",
        f"| {limits.JSON_DEPTH} |",
    )
    assert all(limit in PAGES["docs/loading.md"] for limit in stated)


def test_the_profile_that_the_docs_build(desk):
    profile = desk.write("moot.toml", example("docs/parliaments.md", "toml"))
    page = desk.write("2020-01-31.html", example("docs/parliaments.md", "html"))
    desk.load_file(page, "generic")
    assert "chair" not in {row["role"] for row in desk.table("speeches")}
    desk.load_file(page, profile)
    assert [(row["member"], row["subject"], row["words"]) for row in desk.table("contributions")] == [
        ("The Reeve", "Harbour dues", 3),
        ("Nora Pell", "Harbour dues", 9),
    ]


def test_the_corrections_in_the_docs_apply_to_the_sample(desk):
    desk.load_file(SAMPLE)
    desk.write(".hansard/corrections.toml", example("docs/people.md", "toml"))
    parties = {row["member"]: row["party"] for row in desk.table("members")}
    assert {"J. Le Cordelier", "A.C. Vaudrel senior", "T.U. Rell"} < set(parties)
    assert parties["G.H. Quesnard"] == "Independent"
