from tests.hansard.parser.test_business import BILL, FERRIES, LISTS, MET, chair, count, moved, turn

SPEECH = turn("Ms. Nora Pell", "Boats are slow.")
FIRST = MET + FERRIES + moved("first") + BILL + SPEECH + "<p>First reading agreed to.</p>"
THIRD = (
    MET + "<h3>FERRIES ACT, 2020</h3>" + moved("third") + BILL + SPEECH
    + chair("Ms. Pell has moved third reading of Bill 4.") + LISTS + count() + chair("I declare the motion carried.")
)  # fmt: skip
ASSENT = MET + "<h3>Royal assent</h3>" + turn("The Clerk (Ms. Una Webb)", "An Act to regulate ferries.")


def load(desk, **days):
    desk.load(*({"date": day[1:].replace("_", "-"), "html": html} for day, html in days.items()), parliament="ontario")


def test_a_bill_is_followed_from_first_reading_to_assent(desk):
    load(desk, d2020_02_03=FIRST, d2020_03_04=THIRD, d2020_03_05=ASSENT)
    (bill,), (division,) = desk.table("bills"), desk.table("divisions")
    assert (bill["proposition"], bill["mover"], bill["stage"]) == ("Bill 4", "Nora Pell", "royal assent")
    assert [(row["stage"], row["result"], row["division_id"]) for row in desk.table("stages")] == [
        ("first reading", "carried", None),
        ("third reading", "carried", division["division_id"]),
        ("royal assent", "", None),
    ]
    assert {(row["bill_id"], row["kind"]) for row in desk.table("votes")} == {(bill["bill_id"], "third reading")}


def test_a_number_that_comes_round_again_is_another_bill(desk):
    other = THIRD.replace("FERRIES", "LIBRARY BOOKS").replace("regulate ferries", "fund the lending of library books")
    load(desk, d2020_02_03=FIRST, d2020_09_08=FIRST.replace("slow", "slower"), d2021_03_04=other)
    ids = [row["bill_id"] for row in desk.table("bills")]
    assert len(set(ids)) == 3
    assert list(dict.fromkeys(row["bill_id"] for row in desk.table("speeches"))) == ids
    assert f"{ids[2]}  LIBRARY BOOKS ACT".encode() in desk.hansard("top", "--proposition", "Bill 4").stderr


def test_headings_that_differ_by_case_or_a_french_half_are_one_subject(desk):
    load(desk, d2020_03_04=THIRD)
    (before,) = desk.table("divisions")
    desk.hansard("top")
    load(desk, d2020_02_03=FIRST)
    subject = "Ferries Act, 2020 / Loi de 2020 sur les bacs"
    for table in ("subjects", "speeches", "contributions", "votes"):
        assert {row["subject"] for row in desk.table(table)} == {subject}
    assert desk.table("divisions")[0]["division_id"] == before["division_id"]
    assert b"FERRIES ACT" not in desk.hansard("show", "--member", "Pell", "--date", "2020-03-04").stdout
