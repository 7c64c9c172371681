import pytest

ID = 'id="uk.org.publicwhip/debate/2013-05-14a.1.0"'
VOTE = f'<division {ID}><divisioncount ayes="2" noes="1"/></division>'


def day(*lines):
    """`#` is a heading, `>` a member, and anything else the reporter."""
    forms = {
        "#": f"<major-heading {ID}>{{}}</major-heading>",
        ">": f'<speech {ID} speakername="Ada Pell"><p>{{}}</p></speech>',
        "<": "<{}",
    }
    told = (
        forms[one[0]].format(one[1:]) if one[0] in forms else f"<speech {ID}><p>{one}</p></speech>" for one in lines
    )
    return f"<publicwhip>{''.join(told)}<speech {ID}/></publicwhip>"


@pytest.mark.parametrize(
    ("heading", "stages"),
    [
        ("Ports Bill [HL] - Committee (2nd Day)", [("Ports Bill", "committee stage")]),
        ("Other Business — Ports (Report) Bill: Stage 1", [("Ports (Report) Bill", "second reading")]),
        ("Ports Bill 2013: Report and Final Stages", [("Ports Bill 2013", "report stage")]),
        ("Ports Bill (Programme) (No. 2)", [("Ports Bill", "time allocation")]),
        ("Ports Bill 2013, Dues Bill (No. 2) 2013", [("Ports Bill 2013", ""), ("Dues Bill (No. 2) 2013", "")]),
        ("Public Bill Committee", []),
        ("Water Bill Relief Scheme", []),
    ],
)
def test_headings_name_bills_and_stages(read, heading, stages):
    assert [(one.proposition, one.kind) for one in read(day(f"#{heading}"))[1].stages] == stages


@pytest.mark.parametrize(
    ("lines", "stages"),
    [
        (
            ["Bill presented by Mr Orr, and read the First time; to be read a Second time tomorrow."],
            [("first reading", "Orr", "carried", None)],
        ),
        (
            [
                ">I beg to move, That the Bill be now read a Second time.",
                "Question put, That the Bill be now read a Second time.",
                VOTE,
                "Question accordingly agreed to.",
            ],
            [("second reading", "Ada Pell", "carried", 0)],
        ),
        (
            [
                "Brought up, and read the First time.",
                ">I beg to move, That the clause be read a Second time.",
                "Question put, That the clause be read a Second time.",
                VOTE,
            ],
            [("amendment", "", "", 0)],
        ),
        (["Consideration of Bill, not amended in the Public Bill Committee"], [("report stage", "", "", None)]),
    ],
)
def test_formulas_motions_and_votes_tell_how_a_stage_went(read, lines, stages):
    _, sitting = read(day("#Ports Bill", *lines))
    assert [(one.kind, one.mover, one.result, one.division) for one in sitting.stages] == stages


def test_listed_bills_share_the_note_that_follows(read):
    _, sitting = read(day("#PORTS BILL", "DUES BILL. [H.L.]", "Read 3a.", "TIDES BILL.", "Read 1a."))
    told = [(one.title[:-5], one.kind[:-8]) for one in sitting.stages]
    assert told == [("PORTS", "third"), ("DUES", "third"), ("TIDES", "first")]


def test_a_bill_committees_sitting_is_all_of_one_stage(read):
    _, sitting = read(day("<bill>Ports Bill</bill>", "#Public Bill Committee", ">Yes.", "#Clause 1"))
    assert [(one.proposition, one.kind) for one in sitting.stages] == [("Ports Bill", "committee stage")]
    assert sitting.speeches[0].proposition == "Ports Bill"
