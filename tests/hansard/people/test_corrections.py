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
        ('# note\n[[merge]]\nmembers = ["A. Le Vesk", "A.B. Le Vask"]', "line 2: no member .* mean 'A.B. Le Vesk'"),
        ("[[merge]]\n\nmembers = [A, B]", "line 3: "),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "X"\nform = 2012-01-01', "line 4: .*form"),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "X"\nfrom = "soon"', "line 4: `from`"),
        ('[[holder]]\noffice = "The Bailiff"\nmember = "X"\n' * 2, "line 4: this period overlaps the one on line 1"),
        ('[[member]]\nmember = "A. Le Vesk"\nwords = 3', "line 3: 'words' cannot be a column"),
        ('[[split]]\nmember = "A. Le Vesk"\nname = "X"', "line 1: a split needs"),
        ("\n[[join]]", "line 2: each correction starts with"),
    ],
)
def test_a_mistake_is_named_by_its_line(loaded, text, message):
    with pytest.raises(HansardError, match=f"corrections.toml, {message}"):
        correct(loaded, text)


def test_the_corrections_that_check_prints_settle_its_findings(loaded):
    found = [finding for finding in findings(loaded.warehouse()) if finding.correction]
    assert [(finding.kind, finding.words) for finding in found] == [("unresolved label", 2), ("likely duplicate", 1)]
    correct(loaded, "\n".join(finding.correction for finding in found))
    assert {finding.kind for finding in findings(loaded.warehouse())} == {"attribution"}
