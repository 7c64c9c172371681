import re

import pytest

from hansard.record.errors import HansardError
from hansard.warehouse.findings import findings
from tests.sittings import debate


@pytest.fixture
def loaded(desk):
    first = debate(("Deputy A.B. Le Vesk", "One."), ("The Bailiff", "Two."), ("The Deputy of Trinity", "Three more."))
    second = debate(("Senator A. Le Vesk", "Four."), ("The Bailiff", "Five."), ("Deputy A.B. Le Vesk", "Six."))
    desk.load({"date": "2012-06-05", "html": first}, {"date": "2014-06-05", "html": second})
    desk.run()
    return desk


def correct(desk, text):
    desk.write(".hansard/corrections.toml", text)
    assert desk.run().days == 0
    return desk.speakers()


def test_merge(loaded):
    said = correct(loaded, '[[merge]]\nmembers = ["jersey-ab-le-vesk", "A. Le Vesk"]\nname = "Ann Le Vesk"')
    assert said["One."] == said["Four."] == ("Ann Le Vesk", "jersey-ab-le-vesk")
    assert [row["words"] for row in loaded.table("contributions") if row["member"] == "Ann Le Vesk"] == [1, 2]


def test_split(loaded):
    said = correct(loaded, '[[split]]\nmember = "A.B. Le Vesk"\nname = "A.B. Le Vesk"\nfrom = 2014-01-01')
    assert (said["One."][1], said["Six."][1]) == ("jersey-ab-le-vesk", "jersey-ab-le-vesk-2")


def test_an_offices_holder_for_a_period(loaded):
    said = correct(loaded, '\ufeff[[holder]]\r\noffice = "the bailiff"\r\nmember = "T.U. Rell"\r\nuntil = "2013-01-01"')
    assert (said["Two."][0], said["Five."][0]) == ("T.U. Rell", "The Bailiff")


def test_columns_of_ones_own(loaded):
    entries = '[[member]]\nmember = "A.B. Le Vesk"\nparty = "{}"\n{}\n'
    correct(loaded, entries.format("Oak", "until = 2013-01-01") + entries.format("Ash", "from = 2013-01-02"))
    assert [row["party"] for row in loaded.table("contributions") if row["party"]] == ["Oak", "Ash"]
    assert {row["member"]: row["party"] for row in loaded.table("members")}["A.B. Le Vesk"] == "Ash"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[merge]]\n\nmembers = [A, B]", "line 3: "),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "X"\nform = 2012-01-01', "line 4: .*form"),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "X"\nfrom = "soon"', "line 4: `from`"),
        ('[[member]]\nmember = "A. Le Vesk"\nwords = 3', "line 3: 'words' cannot be a column"),
        ('[[split]]\nmember = "A. Le Vesk"\nname = "X"', "line 1: a split needs"),
        ("\n[[join]]", "line 2: each correction starts with"),
        ('[[join]]\n[[merge]]\n[[split]]\nmember = "X"', "line 1: .*\n.*line 2: .*members.*\n.*line 3: .*name"),
    ],
)
def test_each_mistake_is_named_by_its_line(loaded, text, message):
    with pytest.raises(HansardError, match=f"corrections.toml, {message}"):
        correct(loaded, text)


def found(desk, kind):
    return [finding for finding in findings(desk.warehouse()) if finding.kind == kind]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('# note\n[[merge]]\nmembers = ["A. Le Vesk", "A.B. Le Vask"]', "line 2: no member .* mean 'A.B. Le Vesk'"),
        ('[[member]]\nmember = "jersey-ab-le-vask"\nparty = "Oak"', "line 1: no member"),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "Le Vesk"', "line 1: 'Le Vesk' could be"),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "A.N. Other"', "line 1: `member` is still to be filled in"),
        ('[[holder]]\noffice = "A. Le Vesk"\nmember = "X"', "line 1: A. Le Vesk is a person"),
    ],
)
def test_a_correction_that_fits_nobody_is_a_finding_and_changes_nothing(loaded, text, message):
    before = loaded.speakers()
    assert correct(loaded, text) == before
    (finding,) = found(loaded, "correction")
    assert re.search(message, finding.detail)
    assert "Le Vesk" in loaded.hansard("top").out


def test_of_two_holders_at_once_the_first_stands(loaded):
    said = correct(loaded, "".join(f'[[holder]]\noffice = "The Bailiff"\nmember = "{one}"\n' for one in ("Ash", "Oak")))
    assert said["Two."][0] == "Ash"
    assert "line 4: this period overlaps the one on line 1" in found(loaded, "correction")[0].detail


def test_a_name_matches_as_it_does_on_the_command_line(loaded):
    said = correct(loaded, '[[holder]]\noffice = "Deputy of Trinity"\nmember = "senator le vesk"')
    assert said["Three more."] == said["Four."]


def test_the_corrections_that_check_prints_can_be_pasted(loaded):
    offered = [finding for finding in findings(loaded.warehouse()) if finding.correction]
    assert [(finding.kind, finding.words) for finding in offered] == [("unresolved label", 2), ("likely duplicate", 1)]
    text = "\n".join(finding.correction for finding in offered)
    assert correct(loaded, text)["Three more."][0] == "The Deputy of Trinity"
    assert correct(loaded, text.replace('""', '"T.U. Rell"'))["Three more."][0] == "T.U. Rell"
    assert findings(loaded.warehouse()) == []


def test_an_offered_merge_can_be_dismissed(loaded):
    said = correct(loaded, found(loaded, "likely duplicate")[0].correction.replace("[[merge]]", "[[distinct]]"))
    assert said["One."] != said["Four."]
    assert found(loaded, "likely duplicate") == []


def test_check_fails_only_when_asked_to(loaded):
    loaded.hansard("check")
    loaded.hansard("check", "--fail-on", "doubtful")
    loaded.hansard("check", "--fail-on", "doubtful", "--fail-on", "unresolved", status=3)
    loaded.hansard("check", "--fail-on", "any", "--format", "json", status=3)
    assert "likely duplicate" in loaded.hansard("check", "--fail-on", "weather", status=2).err
