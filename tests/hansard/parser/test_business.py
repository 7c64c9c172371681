"""Bills and what divisions were on, in invented reports."""

from hansard.api import parse
from tests.sittings import debate, page

MET = "<p>The House met at 0900.</p><h2>Orders of the Day</h2>"
FERRIES = "<h3>Ferries Act, 2020 / Loi de 2020 sur les bacs</h3>"
BILL = "<p>Bill 4, An Act to regulate ferries / Projet de loi 4, Loi sur les bacs.</p>"
LISTS = "<h4>Ayes</h4><p>Pell, Nora</p><p>Quill, Tom</p><h4>Nays</h4><p>Reed, Ida</p>"


def turn(label, words):
    return f"<p><strong>{label}:</strong> {words}</p>"


def chair(words):
    return turn("The Speaker (Hon. Sam Vane)", words)


def count(ayes=2, nays=1):
    return turn("The Clerk of the Assembly (Ms. Una Webb)", f"The ayes are {ayes}; the nays are {nays}.")


def moved(reading):
    return f"<p>Ms. Pell moved {reading} reading of the following bill:</p>"


def decided(sitting):
    return [(one.proposition, one.kind, one.result, len(one.votes)) for one in sitting.divisions]


def test_closure_is_no_vote_on_the_bill_and_the_same_vote_takes_its_list():
    sitting = parse(
        MET + FERRIES + moved("second") + BILL + turn("Ms. Nora Pell", "Boats are slow, as Bill 9 admits.")
        + chair("Mr. Quill has moved that the question be now put. All those in favour, please rise.")
        + LISTS + count() + chair("I declare the motion carried.")
        + chair("Ms. Pell has moved second reading of Bill 4. Same vote? Same vote.")
        + count() + chair("I declare the motion carried.") + "<p>Second reading agreed to.</p>",
        "ontario",
    )  # fmt: skip
    assert decided(sitting) == [("Bill 4", "closure", "carried", 3), ("Bill 4", "second reading", "carried", 3)]
    assert sitting.divisions[0].motion == "that the question be now put"
    assert {speech.proposition for speech in sitting.speeches} == {"Bill 4"}
    assert [(one.kind, one.mover, one.result, one.division) for one in sitting.stages] == [
        ("second reading", "Pell", "carried", 1),
        ("closure", "", "carried", 0),
    ]
    assert sitting.stages[0].long_title == "An Act to regulate ferries"


def test_the_same_vote_is_not_taken_where_the_totals_differ_and_can_be_reversed():
    first = MET + FERRIES + chair("Mr. Quill has moved adjournment of the debate.") + LISTS + count()
    assert parse(first + chair("Same vote?") + count(3, 1), "ontario").divisions[1].votes == []
    votes = parse(first + chair("Same vote, reversed?") + count(1, 2), "ontario").divisions[1].votes
    assert [vote for _, vote in votes] == ["against", "against", "for"]


def test_a_time_allocation_and_its_amendment_belong_to_their_bill():
    sitting = parse(
        MET + "<h3>Time allocation</h3>"
        + chair("We have a deferred vote on the amendment to the motion for allocation of time on Bill 4.")
        + LISTS + count() + chair("I declare the amendment carried.")
        + chair("Ms. Pell has moved government notice of motion number 7. All those in favour, please rise.")
        + LISTS + count() + chair("Order.") + chair("I declare the motion carried."),
        "ontario",
    )  # fmt: skip
    assert decided(sitting) == [("Bill 4", "amendment", "carried", 3), ("Bill 4", "time allocation", "carried", 3)]


def test_a_motion_about_a_reading_is_not_that_reading():
    motion = turn("Hon. Tom Quill", "I move that the order for second reading of Bill 4 be discharged.")
    sitting = parse(MET + "<h3>Order of business</h3>" + motion + "<p>Motion agreed to.</p>", "ontario")
    assert not [stage for stage in sitting.stages if stage.kind]


def test_a_bill_without_a_number_goes_by_its_title():
    sitting = parse(
        MET + "<h3>Ferries (Amendment) Bill</h3>"
        + turn("Mr. Tom Quill", "I beg to move, That the Bill be now read a Second time.")
        + "<p>Question put, and agreed to.</p>",
        "generic",
    )  # fmt: skip
    (stage,) = sitting.stages
    assert sitting.speeches[0].proposition == stage.proposition == "Ferries (Amendment) Bill"
    assert (stage.kind, stage.mover, stage.result) == ("second reading", "Tom Quill", "carried")


def test_jersey_declares_a_result_before_its_list():
    lines = debate(("The Bailiff", "The appel is called for on the amendment. The amendment has been rejected."))
    votes = "<table><tr><td>POUR: 0</td><td>CONTRE: 1</td></tr><tr><td></td><td>Senator A. Pell</td></tr></table>"
    (division,) = parse(page(lines) + votes, "jersey").divisions
    assert (division.kind, division.motion, division.result) == ("amendment", "the amendment", "lost")


def test_interruptions_are_counted_once_each():
    sitting = parse(
        MET + turn("Ms. Nora Pell", "Boats are slow.") + "<p>Interjection.</p><p>And dear.</p><p>Interjections.</p>"
        + chair("Order.") + turn("Ms. Nora Pell", "That is all.") + turn("Mr. Tom Quill", "I agree."),
        "ontario",
    )  # fmt: skip
    assert [speech.interruptions for speech in sitting.speeches] == [2, 0, 0, 0]
